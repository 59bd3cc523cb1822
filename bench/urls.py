"""The product's addresses, and an API route that does nothing, as a baseline for the others."""

from importlib import import_module

from django.http import HttpRequest

from escouade.api import api


@api.post("/empty")
def empty(request: HttpRequest) -> dict[str, str]:
    request.body  # noqa: B018  (the server closes a connection whose body is left unread)
    return {}


urlpatterns = import_module("escouade.urls").urlpatterns  # imported last, since it freezes the API's routes
