from django.urls import path

from teambuilder.skirmish.page.table import table

urlpatterns = [
    path("warbands/<str:key>/table", table, name="warband_table"),
]
