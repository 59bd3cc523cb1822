from django.urls import include, path

from escouade.api import api
from escouade.health import healthz

urlpatterns = [
    path("", include("calculator.urls")),
    path("api/v1/", api.urls),
    path("healthz", healthz),
]
