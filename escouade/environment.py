"""Reading the settings that come from the environment."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def home() -> Path:
    path = Path(os.environ.get("ESCOUADE_HOME") or user_data_path("escouade", appauthor=False)).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep data in {path} ({error.strerror}): set ESCOUADE_HOME.") from None
    return path


def secret_key(folder: Path) -> str:
    if key := os.environ.get("ESCOUADE_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    if not path.exists():
        # Written aside and then moved, so that no other process reads half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        os.replace(draft.name, path)
    return path.read_text().strip()


def public_url() -> SplitResult | None:
    if not (text := os.environ.get("ESCOUADE_URL", "").strip().rstrip("/")):
        return None
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.path or url.query:
        raise ImproperlyConfigured(f"ESCOUADE_URL must be like https://example.org, with no path, not {text}.")
    return url


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "escouade.sqlite3"}
    if url := os.environ.get("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError as error:
            raise ImproperlyConfigured(f"DATABASE_URL cannot be read: {error}") from None
    if config["ENGINE"].endswith("sqlite3"):
        # Without IMMEDIATE, a transaction that reads and then writes fails as "locked" instead of waiting its turn.
        config["OPTIONS"] = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20}
    return config | {"CONN_MAX_AGE": 600}
