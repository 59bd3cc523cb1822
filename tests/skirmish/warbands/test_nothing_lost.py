"""Neither a patch nor a failure halfway through a save costs a player a version, or caps."""

import pytest
from django.core.exceptions import ValidationError
from django.db import DatabaseError

from skirmish.models.warbands import WarbandUnit
from teambuilder.common.store import Store
from teambuilder.models import Team
from tests.skirmish.warbands.bands import CREW, DOG
from tests.skirmish.warbands.recruiter import Recruiter, patch, saved
from tests.teambuilder.player import entry

BUOY = {"unit": "watch-buoy", "weapons": [{"card": "rivet-repeater", "mod": "sextant-sight"}]}


@pytest.fixture
def owner(db):
    return Recruiter("a" * 40)


def gives(unit, *weapons):
    return lambda pack: entry(pack, "units", unit).update(weapons=list(weapons))


def test_a_patch_does_not_make_a_unit_buy_what_was_its_own(owner):
    band = owner.make(BUOY)
    before, total = saved(band), owner.edit(band).page.text("total")
    patch(gives("watch-buoy", "lens-rifle"))
    tab = owner.edit(band)
    assert tab.page.text("total") == total
    assert "would lose Rivet Repeater and any mod on it: its card no longer gives it" in tab.page.text("patch")
    assert tab.press("repair").text("patch") is None
    assert saved(band)["units"] == [{"unit": "watch-buoy"}]
    assert saved(Team.objects.exclude(deleted_at=None).get()) == before


def test_a_shared_warband_leaves_out_what_its_card_no_longer_gives(owner, post):
    code = post("/skirmish/warbands/shares", {"units": [BUOY]}).json()["code"]
    patch(gives("watch-buoy", "lens-rifle"))
    assert "Rivet Repeater" in owner.see(f"/w/{code}", {"revision": "current"}).text("earlier-revision")


def test_a_patch_that_gives_a_bought_weapon_is_offered(owner):
    band = owner.make(CREW)
    patch(gives("rope-hand", "gull-gun"))
    tab = owner.edit(band)
    assert "would no longer pay for Gull Gun" in tab.change(name="Ebb").text("patch")
    assert "from 192 to 150 caps" in tab.page.text("patch")
    assert tab.press("repair").text("patch") is None
    assert (saved(band)["name"], saved(band)["units"]) == ("Ebb", [{"unit": "rope-hand", "models": 3}])


def test_another_own_weapon_with_no_mod_is_followed(owner):
    band = owner.make({"unit": "watch-buoy"})
    patch(gives("watch-buoy", "lens-rifle"))
    page = owner.edit(band).page
    assert page.text("patch") is None
    assert "Lens Rifle" in page.html


@pytest.mark.parametrize("action", ["keep_mine", "repair"])
def test_nothing_is_overwritten_if_the_bin_cannot_take_the_other_version(owner, monkeypatch, action):
    def fail(*arguments):
        raise DatabaseError

    band = owner.make(BUOY, DOG)
    tab = owner.edit(band)
    if action == "repair":
        patch(gives("watch-buoy", "lens-rifle"))
    else:
        owner.edit(band).change(name="Theirs")
        tab.change(name="Mine")
    before, owner.raise_request_exception = saved(band), False
    with monkeypatch.context() as broken:
        broken.setattr(Store, "keep_in_bin", fail)
        assert tab.send(do=action).status_code >= 500
    assert saved(band) == before
    tab.change(do=action)
    assert saved(Team.objects.exclude(deleted_at=None).get()) == before != saved(band)


@pytest.mark.parametrize(
    "wrong", [{"unit": "kraken"}, {"armor": "gull-gun"}, {"weapons": [{"card": "gull-gun", "mod": "x"}]}, {"items": 3}]
)
def test_a_units_row_is_clean_only_with_cards_that_exist(owner, wrong):
    owner.make(CREW, budget=1)  # a draft
    row = WarbandUnit.objects.get()
    row.full_clean()
    vars(row).update(wrong)
    with pytest.raises(ValidationError):
        row.clean()
