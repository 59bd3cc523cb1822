import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.skirmish.warbands.bands import CHIEF, DOG, HAULERS, lineup
from tests.skirmish.warbands.recruiter import Recruiter, saved
from tests.teambuilder.player import Player, Screen


@pytest.fixture
def owner(db):
    return Recruiter("a" * 40)


def test_a_new_warband_takes_its_budget_and_is_made_once(owner):
    form = owner.see("/warbands").fields | {"budget": "750"}
    pages = [Screen(owner.post("/warbands/new", form, follow=True)) for _ in range(2)]
    assert [page.fields["budget"] for page in pages] == ["750", "750"]
    assert saved(owner.teams.get()) == {"pack": "frontier", "budget": 750, "units": []}


@pytest.mark.parametrize(("form", "words"), [({"budget": "abc"}, "Enter a budget"), ({"pack": "starter"}, "hero")])
def test_a_bad_pack_or_budget_makes_nothing(owner, form, words):
    assert words in Screen(owner.post("/warbands/new", form, follow=True)).text("messages")
    assert not owner.teams


def test_rows_show_cost_units_and_drafts(owner):
    sound, draft = owner.make(*HAULERS), owner.make(CHIEF | {"nickname": "Ada"}, budget=200)
    Player(owner.token).make({"hero": "galet"}, name="Of the other game")
    page = owner.see("/warbands")
    assert page.text(f"total-{sound.key}") == "488 / 500 caps 12 to spend"
    assert page.text(f"units-{sound.key}").endswith("×3")
    assert (page.text(f"units-{draft.key}"), page.text(f"total-{draft.key}")) == ("★ Ada", "246 / 200 caps 46 over")
    assert (page.text(f"draft-{sound.key}"), page.text(f"draft-{draft.key}")) == (None, "draft")
    assert len(page["rows"]) == 2


def test_search_and_pages_in_a_fixed_number_of_queries(owner):
    def queries():
        with CaptureQueriesContext(connection) as made:
            owner.get("/warbands")
        return len(made)

    owner.make(*HAULERS, name="Tide")
    queries()
    few = queries()
    owner.make_many(*[lineup(DOG)] * 31)
    assert queries() == few
    assert len(owner.see("/warbands", {"page": 2})["rows"]) == 2
    assert [row["team"].name for row in owner.see("/warbands", {"q": "lobster"})["rows"]] == ["Tide"]


def test_duplicate_delete_and_restore(owner):
    path = f"/warbands/{owner.make(*HAULERS, name='Tide').key}"
    owner.post(f"{path}/duplicate")
    page = Screen(owner.post(f"{path}/delete", follow=True))
    assert ("“Tide” was deleted." in page.text("deleted"), "Tide" in page.text("bin")) == (True, True)
    assert owner.names == ["Tide (copy)"]
    assert Screen(owner.post(f"{path}/restore", follow=True)).text("messages") == "The warband is back."
    assert sorted(owner.names) == ["Tide", "Tide (copy)"]
