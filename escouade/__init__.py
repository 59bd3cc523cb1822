"""The project's wiring: settings, URLs, middleware, the server, backups and the `escouade` command."""

import sys
from pathlib import Path

# A wheel keeps the apps, templates and static files in `_site`, so that it adds one top-level package only.
_SITE = Path(__file__).resolve().parent / "_site"
BASE_DIR = _SITE if _SITE.is_dir() else _SITE.parent.parent

if _SITE.is_dir():
    sys.path.insert(0, str(_SITE))
