"""The environment variables that configure a site, and the settings that are built from them."""

import os
import secrets
import tempfile
from difflib import get_close_matches
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.http.request import split_domain_port
from limits import RateLimitItem, parse_many
from platformdirs import user_data_path
from pydantic import Field, PlainValidator, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

DEFAULT_RATE_LIMITS = {"read": "3000/minute", "write": "600/minute", "heavy": "120/minute", "login": "10/15 minutes"}
LOCK_SECONDS = 10  # the longest wait for a database lock; the 503 then arrives before a page's script gives up

_SQLITE, _POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
_SQLITE_OPTIONS: dict[str, Any] = {
    # Overwrite deleted rows, and shrink the write-ahead log again after a large write.
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; PRAGMA journal_size_limit=8388608",
    # Otherwise a transaction that reads and then writes fails as "locked" instead of waiting its turn.
    "transaction_mode": "IMMEDIATE",
    "timeout": LOCK_SECONDS,
}
_POSTGRESQL_OPTIONS: dict[str, Any] = {
    "connect_timeout": 5,
    "options": f"-c lock_timeout={LOCK_SECONDS}s",
    "tcp_user_timeout": LOCK_SECONDS * 1000,  # a host that vanishes closes no connection
    "keepalives_idle": LOCK_SECONDS,
}
_INSTALL_EXTRA = 'install Escouade with its "hosting" extra, or'
_ESCAPES = "In a password, write @ / # ? % as %40 %2F %23 %3F %25"


def _parse_public_url(text: str) -> str:
    url = text.strip().lower().rstrip("/")
    scheme, _, authority = url.partition("://")
    host, port = split_domain_port(authority)  # Django's parser of the Host header, which must match this host
    if scheme not in ("http", "https") or not host or len(port) > 5 or not 0 < int(port or 1) < 65536:
        raise ValueError
    return url


def _parse_networks(text: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(part, strict=False) for part in text.replace(",", " ").split()]


def _parse_rate_limits(text: str) -> dict[str, RateLimitItem]:
    """Return the limit for each kind of request, or no limits for `off`."""
    text = text.strip().lower()
    if text == "off":
        return {}
    changes = [part.partition("=") for part in text.split(",") if part.strip() and text != "on"]
    limits = {}
    for kind, rate in (DEFAULT_RATE_LIMITS | {kind.strip(): rate for kind, _, rate in changes}).items():
        [limits[kind]] = parse_many(rate)
        if kind not in DEFAULT_RATE_LIMITS or not limits[kind].amount:
            raise ValueError
    return limits


def _parse_database_url(text: str) -> dict[str, Any]:
    config: dict[str, Any] = dict(dj_database_url.parse(_check_password_is_escaped(text.strip())))
    # A database in memory would be a different one in each worker.
    if config.get("ENGINE") not in (_SQLITE, _POSTGRESQL) or config.get("NAME") in ("", ":memory:"):
        raise ValueError
    if config["ENGINE"] == _POSTGRESQL and not (find_spec("psycopg") or find_spec("psycopg2")):
        raise ImproperlyConfigured(f'DATABASE_URL needs a driver: {_INSTALL_EXTRA} pip install "psycopg[binary]"')
    return config


def _parse_redis_url(text: str) -> str:
    if not find_spec("redis"):
        raise ImproperlyConfigured(f"REDIS_URL needs a driver: {_INSTALL_EXTRA} pip install redis")
    from redis import ConnectionPool, RedisError

    url = _check_password_is_escaped(text.strip())
    try:
        ConnectionPool.from_url(url).make_connection()  # checks the options, and does not connect
    except (TypeError, RedisError):
        raise ValueError from None
    return url


def _check_password_is_escaped(url: str) -> str:
    """With a bare / or # in a password, pieces of it would be taken for the host and the name, and be logged."""
    parts = urlsplit(url)
    if parts.netloc and "@" in parts.path + parts.fragment:
        raise ValueError
    return url


class Environment(BaseSettings):
    """One field for each variable. A description completes the error "NAME must …"; `repr=False` marks a secret."""

    model_config = SettingsConfigDict(case_sensitive=True, enable_decoding=False, validate_default=False)

    ESCOUADE_HOME: Path = Field(default_factory=lambda: user_data_path("escouade", appauthor=False))
    ESCOUADE_SECRET_KEY: str = Field("", repr=False)
    ESCOUADE_URL: Annotated[str | None, PlainValidator(_parse_public_url)] = Field(
        None, description="be like https://example.org, with no path"
    )
    ESCOUADE_PROXIES: Annotated[list[IPv4Network | IPv6Network], PlainValidator(_parse_networks)] = Field(
        [], description="list addresses or networks, like 127.0.0.1,10.0.0.0/8"
    )
    ESCOUADE_RATE_LIMIT: Annotated[dict[str, RateLimitItem], PlainValidator(_parse_rate_limits)] = Field(
        _parse_rate_limits("on"),
        description=f"be off, or like write=100/minute,heavy=500/hour (the kinds are {', '.join(DEFAULT_RATE_LIMITS)})",
    )
    ESCOUADE_HSTS_DAYS: int = Field(30, ge=0, lt=10**9, description="be a number of days")
    ESCOUADE_SITE_MB: int = Field(5000, ge=0, lt=10**9, description="be a number of megabytes")
    ESCOUADE_ADDRESS_MB: int = Field(100, ge=0, lt=10**9, description="be a number of megabytes")
    DATABASE_URL: Annotated[dict[str, Any] | None, PlainValidator(_parse_database_url)] = Field(
        None,
        description=f"be like sqlite:////path/to/file or postgres://user:password@host/name. {_ESCAPES}",
        repr=False,
    )
    REDIS_URL: Annotated[str | None, PlainValidator(_parse_redis_url)] = Field(
        None, description=f"be like redis://:password@host:6379/0. {_ESCAPES}", repr=False
    )

    @model_validator(mode="before")
    @classmethod
    def _ignore_blank_values(cls, values: dict[str, str]) -> dict[str, str]:
        return {name: text for name, text in values.items() if text.strip()}


def read_environment() -> Environment:
    """Read the variables, or raise `ImproperlyConfigured` with one line that names the first bad one."""
    try:
        return Environment()
    except ValidationError as error:  # its own text would quote passwords
        name = str(error.errors()[0]["loc"][0])
        field = Environment.model_fields[name]
        given = f", not {os.environ[name]!r}" if field.repr else ""
        raise ImproperlyConfigured(f"{name} must {field.description}{given}.") from None


def misspelt_variables() -> dict[str, str]:
    """Map each near miss to the name that was probably meant. Container platforms set others, like ESCOUADE_PORT."""
    known = [*Environment.model_fields, "ESCOUADE_COMPILED"]  # `core.compiled` reads the last one
    by_suffix = {name.removeprefix("ESCOUADE_"): name for name in known}
    return {
        given: by_suffix[meant]
        for given in os.environ
        if given.startswith("ESCOUADE_") and given not in known
        for meant in get_close_matches(given.removeprefix("ESCOUADE_"), by_suffix, n=1, cutoff=0.65)
    }


def make_home(folder: Path) -> Path:
    """Create the data folder if it is missing, check that it is writable, and return its absolute path."""
    try:
        home = folder.expanduser().resolve()
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except (OSError, RuntimeError) as error:  # `~unknown` raises RuntimeError
        reason = getattr(error, "strerror", "no such folder")
        raise ImproperlyConfigured(f"Cannot keep data in {folder} ({reason}): set ESCOUADE_HOME to a folder.") from None
    return home


def stored_secret_key(home: Path) -> str:
    """Return the key kept in the data folder, which the first start generates."""
    path = home / "secret-key"
    try:
        with open(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+", encoding="utf-8", errors="replace") as file:
            locks.lock(file, locks.LOCK_EX)  # two first starts must agree on one key
            if not (key := file.read().strip()):
                file.write(key := secrets.token_urlsafe(50))
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep a key in {path} ({error.strerror}).") from None
    return key


def database_settings(from_url: dict[str, Any] | None, home: Path) -> dict[str, Any]:
    """Return the entry for `DATABASES`. With no `DATABASE_URL`, it is a SQLite file in the data folder."""
    config = from_url or {"ENGINE": _SQLITE, "NAME": home / "escouade.sqlite3"}
    options = _SQLITE_OPTIONS if config["ENGINE"] == _SQLITE else _POSTGRESQL_OPTIONS | config.get("OPTIONS", {})
    return config | {"OPTIONS": options, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
