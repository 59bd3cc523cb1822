"""The WSGI application."""

import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from escouade.cli import tune_garbage_collector


def without_charset(application: WSGIApplication) -> WSGIApplication:
    """Drop every Content-Type parameter but `boundary`: an odd one crashes Django before any middleware runs."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        kind, *parameters = environ.get("CONTENT_TYPE", "").split(";")
        if parameters:
            boundary = [part for part in parameters if part.strip().lower().startswith("boundary=")]
            environ["CONTENT_TYPE"] = ";".join([kind, *boundary])
        return application(environ, start_response)

    return wrapped


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "escouade.settings")
application = without_charset(get_wsgi_application())

# Import every view now, so that the first visitor does not wait for it.
get_resolver().url_patterns  # noqa: B018
tune_garbage_collector()
