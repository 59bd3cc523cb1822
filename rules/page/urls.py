from django.urls import path, re_path

from rules.page.choices import choices, type_colours

urlpatterns = [
    path("assets/<pack>/types.css", type_colours, name="type_colours"),
    re_path(r"^assets/(?P<pack>[^/]+)/choices\.(?P<language>en|fr)\.json$", choices, name="choices"),
]
