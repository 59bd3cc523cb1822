from django.urls import path

from owners.views import devices, recover

urlpatterns = [
    path("devices", devices, name="devices"),
    path("recover", recover, name="recover"),
]
