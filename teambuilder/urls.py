from django.urls import path

from teambuilder.heroes import urls as heroes
from teambuilder.page.erasure import delete_my_data
from teambuilder.page.links import my_links, withdraw_links
from teambuilder.page.mine import mine
from teambuilder.skirmish import urls as skirmish

urlpatterns = [
    *heroes.urlpatterns,
    *skirmish.urlpatterns,
    path("mine", mine, name="mine"),
    path("links", my_links, name="links"),
    path("links/withdraw", withdraw_links, name="withdraw_links"),
    path("delete-my-data", delete_my_data, name="delete_my_data"),
]
