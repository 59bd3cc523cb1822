from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def absolute_url(request: HttpRequest, view: str, *arguments: str) -> str:
    """Under the site's public address if it has one: behind a proxy, the request's own may be of no use to others."""
    return f"{settings.ESCOUADE_URL or f'{request.scheme}://{request.get_host()}'}{reverse(view, args=arguments)}"


def own_hosts(request: HttpRequest) -> set[str]:
    return {request.get_host().lower(), urlsplit(settings.ESCOUADE_URL or "").netloc.lower()}
