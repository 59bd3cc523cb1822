"""Reading the settings that come from the environment."""

import os
import secrets
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.http.request import split_domain_port
from platformdirs import user_data_path

_SQLITE, _POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"


def home() -> Path:
    given = os.environ.get("ESCOUADE_HOME") or user_data_path("escouade", appauthor=False)
    try:
        path = Path(given).expanduser().resolve()
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except (OSError, RuntimeError) as error:  # the latter for `~unknown`
        reason = getattr(error, "strerror", "no such folder")
        raise ImproperlyConfigured(f"Cannot keep data in {given} ({reason}): set ESCOUADE_HOME to a folder.") from None
    return path


def secret_key(folder: Path) -> str:
    if key := os.environ.get("ESCOUADE_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    try:
        with open(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+", encoding="utf-8", errors="replace") as file:
            locks.lock(file, locks.LOCK_EX)  # two first starts must agree on one key
            if not (key := file.read().strip()):
                file.write(key := secrets.token_urlsafe(50))
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep a key in {path} ({error.strerror}).") from None
    return key


def public_url() -> tuple[str, str] | tuple[None, None]:
    """The site's address and its host, if it has one."""
    if not (text := os.environ.get("ESCOUADE_URL", "").strip()):
        return None, None
    url = text.lower().rstrip("/")
    scheme, _, authority = url.partition("://")
    host, port = split_domain_port(authority)  # as Django reads a Host header, which this must match
    if scheme not in ("http", "https") or not host or len(port) > 5 or not 0 < int(port or 1) < 65536:
        raise ImproperlyConfigured(f"ESCOUADE_URL must be like https://example.org, with no path, not {text!r}.")
    return url, host


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    config = _database_at(url) if url else {"ENGINE": _SQLITE, "NAME": folder / "escouade.sqlite3"}
    if config["ENGINE"] == _SQLITE:
        # Without IMMEDIATE, a transaction that reads and then writes fails as "locked" instead of waiting its turn.
        config["OPTIONS"] = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20}
    return config | {"CONN_MAX_AGE": 600}


def _database_at(url: str) -> dict[str, Any]:
    """No message quotes the URL, which may hold a password."""
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        config = {}
    # A database in memory would be a different one in each worker.
    if config.get("ENGINE") not in (_SQLITE, _POSTGRESQL) or config.get("NAME") in ("", ":memory:"):
        raise ImproperlyConfigured(
            "DATABASE_URL must be like sqlite:////path/to/file or postgres://user:password@host/name."
        )
    if config["ENGINE"] == _POSTGRESQL and not (find_spec("psycopg") or find_spec("psycopg2")):
        raise ImproperlyConfigured('DATABASE_URL names PostgreSQL, which needs: pip install "psycopg[binary]"')
    return config
