"""The product's settings, with a throw-away home and static files served straight from their folders."""

import atexit
import os
import shutil
import tempfile

os.environ["ESCOUADE_HOME"] = _home = tempfile.mkdtemp(prefix="escouade-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL", "ESCOUADE_URL", "ESCOUADE_PROXIES", "ESCOUADE_SECRET_KEY"):
    os.environ.pop(_name, None)
os.environ["ESCOUADE_RATE_LIMIT"] = "off"  # the servers that tests start inherit it

from escouade.settings import *  # noqa: E402, F403

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = True
