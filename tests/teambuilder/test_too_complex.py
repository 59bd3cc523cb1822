"""Teams of a pack whose effects pass the work limit."""

import pytest

from calculator import matchups
from core.odds import Budget
from tests import hard_requests as hard
from tests.api.problems import codes
from tests.teambuilder.player import PACK, entry, patch

OURS = [{"hero": "recrue", "skills": ["strike", "flurry"]}]


@pytest.fixture(autouse=True)
def _small_limit(monkeypatch):
    """The whole limit takes seconds to spend."""
    monkeypatch.setattr(matchups, "Budget", lambda: Budget(200_000))


def publish_hard(request):
    """Flurry becomes the request's skill, and Galet and the Tonic its defender."""

    def change(pack):
        entry(pack, "skills", "flurry").update(request["skill"])
        entry(pack, "heroes", "galet").update(request["defender"]["hero"])
        entry(pack, "items", "tonic").update(request["defender"].get("item", {"effects": []}))

    patch(change)
    return [{"hero": "galet", "item": "tonic"}, {"hero": "recrue", "skills": ["strike"]}]


def test_a_count_without_end_is_cut_with_a_warning_and_the_others_are_whole(post):
    answer = post("/matchups", {"pack": PACK, "ours": OURS, "theirs": publish_hard(hard.endless_turns())}).json()
    cells = {(cell["skill"], cell["defender"]): cell["ko"] for cell in answer["ours"]}
    assert (cells["flurry", 0]["stopped"], cells["flurry", 0]["guaranteed"]) == ("work_limit", None)
    assert cells["strike", 1]["guaranteed"] == answer["theirs"][0]["ko"]["guaranteed"] == 5
    assert [(row["path"], row["code"]) for row in answer["warnings"]].count(("ours.0.skills.1", "too_complex")) == 1


def test_a_first_use_without_end_is_refused_at_its_skill(post):
    attacker = {"hero": "recrue", "skills": ["mend", "flurry"]}
    response = post("/matchups", {"pack": PACK, "ours": publish_hard(hard.endless_first_use()), "theirs": [attacker]})
    assert codes(response) == [("theirs.0.skills.1", "too_complex")]


@pytest.mark.parametrize("make", [hard.endless_turns, hard.endless_first_use])
def test_the_pages_answer_and_claim_no_more_than_the_api(owner, post, make):
    foes, members = publish_hard(make()), [{"hero": "recrue", "skills": ["flurry"]}]
    theirs, ours = owner.make(*foes), owner.make(*members)
    page = owner.see("/versus", {"ours": ours.key, "theirs": theirs.key, "duels": "1"})
    cell = post("/duel/grid", {"pack": PACK, "ours": members, "theirs": foes}).json()["cells"][0][0]
    assert page["rows"][0]["cells"][0]["bounds"] == (cell["low"], cell["high"], cell["estimate"])
    assert page.text("duel-1-1-cell").startswith("≈") == (cell["high"] - cell["low"] > 0.02)
    assert "so far" not in owner.fill_in(owner.edit(ours).page, "threats").text("threats-summary")
