"""The product's settings, with a throw-away home and static files served straight from their folders."""

import atexit
import os
import shutil
import tempfile

os.environ["ESCOUADE_HOME"] = _home = tempfile.mkdtemp(prefix="escouade-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
for _name in ("DATABASE_URL", "ESCOUADE_URL"):
    os.environ.pop(_name, None)

from escouade.settings import *  # noqa: E402, F403

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = True
