import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from escouade.content_type import without_charset

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "escouade.settings")
application = without_charset(get_wsgi_application())

# Import every view now, so that the first visitor does not wait for it.
get_resolver().url_patterns  # noqa: B018
# A heavy count makes many small objects and no cycles: the collector's default pace would double its time.
gc.freeze()
gc.set_threshold(50_000)
