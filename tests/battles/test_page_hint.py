"""The hint, on the battle page and in the API."""

import pytest

from packs.publish import publish
from tests.battles.table import FAST, SLOW, SPARE, hp, opened, pressed
from tests.battles.test_page_buffs import FOES, RUN, RUNNERS, record
from tests.conftest import read_pack
from tests.teambuilder.player import PACK, Player

pytestmark = pytest.mark.django_db


def hinted(page):
    return Player().fill_in(page, "arena")


def test_it_comes_on_request_and_marks_each_button():
    page = opened(ours=[SLOW, SPARE])
    assert page.text("hint") is None
    page = pressed(page, "ask-hint")
    hint = hinted(page)
    assert hint.text("hint-reply") == "Likely reply: Strike"
    assert hint.text("hint-caption") == "Chance to win"
    assert all("≈" in hint.text(f"hint-0-{choice}") for choice in (0, 1, 2, 5))
    starred = [hint.text(f"hint-0-{n}") for n in (0, 1, 2, 5) if "★" in hint.text(f"hint-0-{n}")]
    assert starred == [f"★ {hint.text('win-chance')}"]
    page = pressed(hint, "choice-0-1")
    assert (hp(page), page.text("hint")) == ([158, 184], None)


def test_without_javascript_its_link_gives_the_whole_page():
    later = opened(query={"hint": "0"}, ours=[FAST], theirs=[SLOW], choices=[(0, 0)] * 4).attributes["arena"]
    page = Player().see(later["data-later"])
    assert (page.text("turn"), page.text("hint-0-0")) == ("Turn 5", "★ ✓ Sure win")


def test_it_ranks_replacements():
    hint = hinted(opened(query={"hint": "0"}, ours=[SLOW, SLOW, SPARE], choices=[(0, 0)] * 5))
    assert ["≈" in hint.text(f"hint-0-{choice}") for choice in (5, 6)] == [True, True]


def test_with_both_sides_it_passes_to_the_side_that_has_still_to_choose():
    page = opened(query={"both": "1", "hint": "0"})
    assert pressed(page, "other-hint").fields["hint"] == "1"
    assert "hint-1-0" in hinted(pressed(page, "choice-0-0")).attributes


def test_there_is_none_for_the_computers_side_or_after_the_end():
    assert opened(query={"hint": "1"}).fields["hint"] == "0"
    assert opened("/hint", {"hint": "0"}, choices=[(0, 0)] * 5).text("hint") is None


def test_in_a_paused_turn_it_shows_neither_the_foes_choice_nor_the_seed():
    publish(read_pack("arsenal.yaml"))
    paused = [record(RUNNERS, FOES, (RUN, secret))._replace(seed=secret) for secret in (0, 2)]
    first, second = (hinted(Player().see("/battle", {"b": each.token, "hint": "0"})) for each in paused)
    assert (first.text("arena"), "≈" in first.text("hint-0-5")) == (second.text("arena"), True)


def test_the_route_ranks_either_sides_choices(post):
    body = {"pack": PACK, "teams": [[SLOW], [FAST]], "choices": [[{"skill": "strike"}] * 2] * 4}
    ours, theirs = (post("/battles/hint", body | {"side": side}).json() for side in (0, 1))
    assert [(each["outcome"], each["high"]) for each in ours["choices"]] == [("loss", 0)] * 3
    assert ours["replies"] == [{"choice": {"skill": "strike"}, "share": 1}]
    assert [(each["choice"], each["outcome"]) for each in theirs["choices"]] == [({"skill": "strike"}, "win")]
    assert post("/battles/hint", body | {"choices": body["choices"][:1] * 5}).json()["choices"] == []
    assert post("/battles/hint", body | {"side": 2}).status_code == 422
