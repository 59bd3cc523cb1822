from django.urls import path

from teambuilder.heroes import urls as heroes
from teambuilder.page.erasure import delete_my_data
from teambuilder.page.mine import mine
from teambuilder.skirmish import urls as skirmish

urlpatterns = [
    *heroes.urlpatterns,
    *skirmish.urlpatterns,
    path("mine", mine, name="mine"),
    path("delete-my-data", delete_my_data, name="delete_my_data"),
]
