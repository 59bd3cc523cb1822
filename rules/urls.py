from django.urls import path, re_path

from rules.views import choices, search_choices, set_choices, type_colours

urlpatterns = [
    path("assets/<pack>/types.css", type_colours, name="type_colours"),
    re_path(r"^assets/(?P<pack>[^/]+)/choices\.(?P<language>en|fr)\.json$", choices, name="choices"),
    re_path(r"^assets/(?P<pack>[^/]+)/search\.(?P<language>en|fr)\.json$", search_choices, name="search_choices"),
    re_path(r"^assets/(?P<pack>[^/]+)/sets\.(?P<language>en|fr)\.json$", set_choices, name="set_choices"),
]
