"""What a public site does with no further set-up."""

import logging
import re

import pytest
from django.core.exceptions import BadRequest, ImproperlyConfigured, PermissionDenied
from django.db import IntegrityError, OperationalError
from django.urls import URLResolver, get_resolver

from core.pages.responses import Gone
from escouade.environment import read_environment
from escouade.log import RedactingFormatter
from tests.server import escouade


def test_djangos_deployment_check_is_clean(tmp_path):
    run = escouade(tmp_path, "check", "--deploy", "--fail-level=DEBUG", ESCOUADE_URL="https://escouade.test")
    assert (run.stdout, run.stderr) == ("System check identified no issues (2 silenced).\n", "")


def test_an_https_site_redirects_only_what_its_proxy_calls_plain(client, db, settings):
    settings.SECURE_SSL_REDIRECT, settings.SECURE_SSL_HOST, settings.SECURE_HSTS_SECONDS = True, "escouade.test", 60
    for headers in ({}, {"X-Forwarded-Proto": "https"}):
        assert client.get("/packs", headers=headers)["Strict-Transport-Security"] == "max-age=60"  # and no subdomain
    plain = client.get("/packs?a=b", headers={"X-Forwarded-Proto": "http"})
    assert (plain.status_code, plain["Location"]) == (301, "https://escouade.test/packs?a=b")


def test_only_the_api_which_reads_no_cookie_is_spared_the_csrf_check():
    def exempt(patterns, prefix=""):
        for pattern in patterns:
            if isinstance(pattern, URLResolver):
                yield from exempt(pattern.url_patterns, prefix + str(pattern.pattern))
            elif getattr(pattern.callback, "csrf_exempt", False):
                yield prefix

    assert set(exempt(get_resolver().url_patterns)) == {"api/v1/"}


@pytest.mark.parametrize(
    ("error", "status", "english", "french"),
    [
        (BadRequest(), 400, "This request cannot be read", "Cette requête est illisible"),
        (PermissionDenied(), 403, "You may not do this", "Action non autorisée"),
        (Gone("<Removed>"), 410, "&lt;Removed&gt;", "&lt;Removed&gt;"),
        (KeyError("hush"), 500, "Something went wrong", "Une erreur s’est produite"),
        (IntegrityError("hush"), 500, "Something went wrong", "Une erreur s’est produite"),
        (OperationalError("hush"), 503, "The site is unavailable for now", "Le site est indisponible pour le moment"),
    ],
)
def test_an_error_has_a_page_of_the_site_which_needs_no_database(client, monkeypatch, error, status, english, french):
    def fail(request):
        raise error

    monkeypatch.setattr("teambuilder.common.views.team_list.device_of", fail)
    client.raise_request_exception = False
    for language, heading in (("en", english), ("fr", french)):
        response = client.get("/warbands", {"lang": language})
        page = response.content.decode()
        assert (response.status_code, re.search("<h1>(.*)</h1>", page)[1]) == (status, heading)
        assert ('class="button" href="/warbands"' in page, "hush" in page) == (True, False)
        assert "default-src 'self'" in response["Content-Security-Policy"]
        assert "unsafe" not in response["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("text", "logged"),
    [
        ("Internal Server Error: /teams/abcdefg234567z/delete", "Internal Server Error: /teams/***/delete"),
        ("Forbidden: /W/ABCDEFG234567Z.txt", "Forbidden: /W/***.txt"),
        ("/packs/my-league-abcdefg234567z@0123456789ab", "/packs/my-league-***@0123456789ab"),
        ("Key (code)=(abcdefg234567z) already exists", "Key (code)=(***) already exists"),
        (f"device={'0a' * 20};", "device=***;"),
        ("at postgres://me:hu@sh@db/escouade", "at postgres://***@db/escouade"),
        ("Failing row contains (1, abcdefg234567z, Notes).", "Failing row contains ***"),
        ("password authentication failed", "password authentication failed"),
    ],
)
def test_the_log_holds_nothing_that_opens_anything(text, logged, settings):
    record = logging.makeLogRecord(
        {"name": "django.request", "msg": "%s", "args": (text,), "exc_info": (OSError, OSError(text), None)}
    )
    [formatter] = (handler.formatter for handler in logging.getLogger().handlers if handler.name == "console")
    assert isinstance(formatter, RedactingFormatter)
    assert formatter.format(record) == f"{logged}\nOSError: {logged}"


@pytest.mark.parametrize(("name", "text"), [("ESCOUADE_HSTS_DAYS", "-1"), ("ESCOUADE_SITE_MB", "5 GB")])
def test_a_setting_that_is_not_a_whole_number_is_named(monkeypatch, name, text):
    monkeypatch.setenv(name, text)
    with pytest.raises(ImproperlyConfigured, match=f"{name} must be a number of (days|megabytes), not {text!r}"):
        read_environment()
