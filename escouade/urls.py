from django.apps import apps
from django.contrib import admin
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import include, path

from escouade import errors
from escouade.api import api
from escouade.health import healthz

admin.site.site_header = admin.site.site_title = "Escouade admin"
admin.site.enable_nav_sidebar = False  # the admin's lists need the room

handler400, handler403 = errors.bad_request, errors.forbidden
handler404, handler500 = errors.not_found, errors.server_error

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include("calculator.urls")),
    path("", include("battles.urls")),
    path("", include("teambuilder.urls")),
    path("", include("roster.urls")),
    path("", include("core.owners.urls")),
    path("", include("rules.urls")),
    path("admin", lambda request: redirect("admin:index")),
    path("admin/", admin.site.urls),
    # Browsers ask for this icon when a response is not a page, as in the API.
    path("favicon.ico", lambda request: redirect(static("img/icon.svg"))),
    path("healthz", healthz),
]
if apps.is_installed("skirmish"):
    urlpatterns.append(path("", include("skirmish.urls")))
