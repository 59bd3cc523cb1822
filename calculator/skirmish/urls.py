from django.urls import path, re_path

from calculator.skirmish.page.choices import skirmish_choices
from calculator.skirmish.page.versus import warband_attack, warband_versus
from calculator.skirmish.page.views import skirmish

urlpatterns = [
    path("skirmish", skirmish, name="skirmish"),
    path("skirmish/versus", warband_versus, name="warband_versus"),
    path("skirmish/versus/attack", warband_attack, name="warband_attack"),
    re_path(r"^assets/(?P<pack>[^/]+)/cards\.(?P<language>en|fr)\.json$", skirmish_choices, name="skirmish_choices"),
]
