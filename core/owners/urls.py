from django.urls import path

from core.owners.views import devices, recover

urlpatterns = [
    path("devices", devices, name="devices"),
    path("recover", recover, name="recover"),
]
