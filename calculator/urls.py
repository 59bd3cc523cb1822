from django.urls import path, re_path

from calculator.heroes.page.choices import choices, type_colours
from calculator.heroes.page.roster import roster
from calculator.heroes.page.views import calculator

urlpatterns = [
    path("", calculator, name="calculator"),
    path("roster", roster, name="roster"),
    path("assets/<pack>/types.css", type_colours, name="type_colours"),
    re_path(r"^assets/(?P<pack>[^/]+)/choices\.(?P<language>en|fr)\.json$", choices, name="choices"),
]
