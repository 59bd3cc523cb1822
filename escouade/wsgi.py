import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from escouade.collector import calm_the_collector
from escouade.content_type import without_charset

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "escouade.settings")
application = without_charset(get_wsgi_application())

# Import every view now, so that the first visitor does not wait for it.
get_resolver().url_patterns  # noqa: B018
calm_the_collector()
