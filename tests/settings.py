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
if os.environ.get("TEST_DATABASE") == "postgresql":
    from tests.services import PostgreSQL

    atexit.register((_server := PostgreSQL()).remove)
    os.environ["DATABASE_URL"] = _server.url()

from escouade.settings import *  # noqa: E402, F403

os.environ.pop("DATABASE_URL", None)  # a server that a test starts has a database of its own

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True  # or each test's client lists them all first
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # the real one is slow on purpose
