from django.urls import path, re_path

from rules.page.heroes.choices import choices, search_choices, type_colours
from rules.page.skirmish.choices import recruits, search_recruits

urlpatterns = [
    path("assets/<pack>/types.css", type_colours, name="type_colours"),
    re_path(r"^assets/(?P<pack>[^/]+)/choices\.(?P<language>en|fr)\.json$", choices, name="choices"),
    re_path(r"^assets/(?P<pack>[^/]+)/search\.(?P<language>en|fr)\.json$", search_choices, name="search_choices"),
    re_path(r"^assets/(?P<pack>[^/]+)/recruits\.(?P<language>en|fr)\.json$", recruits, name="recruits"),
    re_path(r"^assets/(?P<pack>[^/]+)/find\.(?P<language>en|fr)\.json$", search_recruits, name="search_recruits"),
]
