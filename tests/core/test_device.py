import re

import pytest

from core.owners.device import COOKIE, Device
from core.owners.models import Owner
from tests.teambuilder.player import Player

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("is_https", [False, True])
def test_the_cookies_flags(settings, is_https):
    settings.SESSION_COOKIE_SECURE = is_https
    cookie = Player().get("/teams").cookies[COOKIE]
    assert (cookie["httponly"], cookie["samesite"], bool(cookie["secure"])) == (True, "Lax", is_https)


@pytest.mark.parametrize("path", ["/", "/teams"])
def test_each_page_opened_renews_the_cookie_for_400_days(owner, team, path):
    cookie = owner.get(path).cookies[COOKIE]
    assert (cookie.value, cookie["max-age"]) == ("a" * 40, 400 * 86400)


def test_updates_and_the_api_set_no_cookie(owner, team):
    assert COOKIE not in owner.get("/teams", headers={"HX-Request": "true"}).cookies
    assert COOKIE not in owner.get("/api/v1/packs").cookies


def test_the_calculator_alone_gives_no_cookie():
    assert COOKIE not in Player().get("/").cookies


@pytest.mark.parametrize("junk", ["short", "A" * 40, "a" * 41, "é" * 40])
def test_a_malformed_cookie_is_replaced(team, junk):
    visitor = Player(junk)
    assert visitor.see("/teams")["rows"] == []
    assert re.fullmatch("[0-9a-f]{40}", visitor.token)


def test_two_first_writes_at_once_make_one_owner():
    first, second = Device("c" * 40), Device("c" * 40)
    assert (first.owner, second.owner) == (None, None)
    assert first.get_or_create_owner() == second.get_or_create_owner() == Owner.objects.get()
