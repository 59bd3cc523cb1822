"""Reading the settings that come from the environment."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from difflib import get_close_matches
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.http.request import split_domain_port
from limits import RateLimitItem, parse_many
from platformdirs import user_data_path

RATE_LIMITS = {"read": "3000/minute", "write": "600/minute", "heavy": "120/minute", "login": "10/15 minutes"}

_SQLITE, _POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
LOCK_SECONDS = 10  # then a 503, which comes before a page gives up
# Without IMMEDIATE, a transaction that reads and then writes fails as "locked" instead of waiting its turn.
_SQLITE_OPTIONS: dict[str, Any] = {
    # Deleted rows are overwritten, and the log shrinks again after a large write.
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; PRAGMA journal_size_limit=8388608",
    "transaction_mode": "IMMEDIATE",
    "timeout": LOCK_SECONDS,
}
_POSTGRESQL_OPTIONS: dict[str, Any] = {
    "connect_timeout": 5,
    "options": f"-c lock_timeout={LOCK_SECONDS}s",
    "tcp_user_timeout": LOCK_SECONDS * 1000,  # for a host that vanishes, and so closes no connection
    "keepalives_idle": LOCK_SECONDS,
}
_EXTRA = 'install Escouade with its "hosting" extra, or'
_ESCAPES = "In a password, write @ / # ? % as %40 %2F %23 %3F %25."
_KEY_LENGTH = 50
_OUR_NAMES = ("URL", "HOME", "PROXIES", "RATE_LIMIT", "HSTS_DAYS", "SITE_MB", "ADDRESS_MB", "SECRET_KEY", "COMPILED")


def warnings() -> Iterator[str]:
    """Of settings that work, and are probably not meant."""
    for name, meant in misspelt_settings().items():
        yield f"{name} is not a setting, and is ignored. Did you mean {meant}?"
    if 0 < len(os.environ.get("ESCOUADE_SECRET_KEY", "")) < _KEY_LENGTH:
        yield f"ESCOUADE_SECRET_KEY should have {_KEY_LENGTH} characters or more: `openssl rand -hex 32` makes one."


def misspelt_settings() -> dict[str, str]:
    """Each with the likely name. Others are left alone: container platforms set ESCOUADE_PORT and the like."""
    names = {name: f"ESCOUADE_{name}" for name in _OUR_NAMES} | {name: name for name in ("DATABASE_URL", "REDIS_URL")}
    return {
        given: names[meant]
        for given in os.environ
        if given.startswith("ESCOUADE_") and given not in names.values()
        for meant in get_close_matches(given.removeprefix("ESCOUADE_"), names, n=1, cutoff=0.65)
    }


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
    config: dict[str, Any] = _database_at(url) if url else {"ENGINE": _SQLITE, "NAME": folder / "escouade.sqlite3"}
    options = _SQLITE_OPTIONS if config["ENGINE"] == _SQLITE else _POSTGRESQL_OPTIONS | config.get("OPTIONS", {})
    return config | {"OPTIONS": options, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _database_at(url: str) -> dict[str, Any]:
    """No message quotes the URL, which may hold a password."""
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(_unambiguous(url)))
    except ValueError:
        config = {}
    # A database in memory would be a different one in each worker.
    if config.get("ENGINE") not in (_SQLITE, _POSTGRESQL) or config.get("NAME") in ("", ":memory:"):
        raise ImproperlyConfigured(
            f"DATABASE_URL must be like sqlite:////path/to/file or postgres://user:password@host/name. {_ESCAPES}"
        )
    if config["ENGINE"] == _POSTGRESQL and not (find_spec("psycopg") or find_spec("psycopg2")):
        raise ImproperlyConfigured(f'DATABASE_URL needs a driver: {_EXTRA} pip install "psycopg[binary]"')
    return config


def _unambiguous(url: str) -> str:
    """With a bare / or # in a password, pieces of it would be taken for the host and the name, and be logged."""
    parts = urlsplit(url)
    if parts.netloc and "@" in parts.path + parts.fragment:
        raise ValueError
    return url


def redis_url() -> str | None:
    if not (url := os.environ.get("REDIS_URL", "").strip()):
        return None
    if not find_spec("redis"):
        raise ImproperlyConfigured(f"REDIS_URL needs a driver: {_EXTRA} pip install redis")
    from redis import ConnectionPool, RedisError

    try:
        ConnectionPool.from_url(_unambiguous(url)).make_connection()  # checks the options, and does not connect
    except (ValueError, TypeError, RedisError):
        raise ImproperlyConfigured(f"REDIS_URL must be like redis://:password@host:6379/0. {_ESCAPES}") from None
    return url


def rate_limits() -> dict[str, RateLimitItem]:
    """By kind of request; none if they are off."""
    text = os.environ.get("ESCOUADE_RATE_LIMIT", "").strip().lower()
    if text == "off":
        return {}
    pairs = [part.partition("=") for part in text.split(",") if part.strip() and text != "on"]
    limits = {}
    for kind, rate in (RATE_LIMITS | {kind.strip(): rate for kind, _, rate in pairs}).items():
        try:
            [limits[kind]] = parse_many(rate)
        except ValueError:
            limits.pop(kind, None)
        if kind not in RATE_LIMITS or kind not in limits or not limits[kind].amount:
            raise ImproperlyConfigured(
                f"ESCOUADE_RATE_LIMIT must be off, or like write=100/minute,heavy=500/hour, not {text!r}. "
                f"The kinds are {', '.join(RATE_LIMITS)}."
            )
    return limits


def proxies() -> list[IPv4Network | IPv6Network]:
    text = os.environ.get("ESCOUADE_PROXIES", "")
    try:
        return [ip_network(part, strict=False) for part in text.replace(",", " ").split()]
    except ValueError:
        raise ImproperlyConfigured(
            f"ESCOUADE_PROXIES must list addresses or networks, like 127.0.0.1,10.0.0.0/8, not {text!r}."
        ) from None


def whole_number(name: str, default: int, unit: str) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise ImproperlyConfigured(f"{name} must be a number of {unit}, not {text!r}.")
    return int(text)
