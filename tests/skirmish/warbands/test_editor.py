import pytest
from django.utils import timezone

from packs.models import Access
from skirmish.models.warbands import Warband
from teambuilder.models import Team
from tests.skirmish.warbands.bands import CHIEF, CREW, DOG, HAULERS
from tests.skirmish.warbands.recruiter import Recruiter, patch, saved, units
from tests.teambuilder.player import Screen, entry


@pytest.fixture
def owner(db):
    return Recruiter("a" * 40)


@pytest.fixture
def band(owner):
    return owner.make(*HAULERS, name="Tide")


def test_a_warband_is_built_from_nothing(owner):
    band = owner.make()
    tab = owner.edit(band)
    tab.add("bosun", nickname=" Ada ", heroic="1", leader="shanty-caller", weapon1="gull-gun", item1="spyglass")
    tab.set(armor="oilskins", power_armor="brass-lobster", weapon1_mod="sextant-sight", weapon2="boathook")
    page = tab.set(armor_mod="rope-fenders", suit_mod="barnacle-crust", item2="hot-grog")
    assert page.text("total") == "322 / 500 caps 178 to spend"
    assert page.text("verdict") == "This warband breaks no rule."
    assert page.attributes["odds-0-1"]["href"].startswith("/skirmish?")
    tab.add("rope-hand", models="3")
    assert saved(band)["units"] == [
        {"unit": "bosun", "nickname": "Ada", "heroic": True, "leader": "shanty-caller"}
        | {"armor": "oilskins", "armor_mod": "rope-fenders", "power_armor": "brass-lobster"}
        | {"suit_mod": "barnacle-crust", "items": ["spyglass", "hot-grog"]}
        | {"weapons": [{"card": "gull-gun", "mod": "sextant-sight"}, {"card": "boathook"}]},
        {"unit": "rope-hand", "models": 3},
    ]


def test_rows_close_up_when_a_card_is_taken_away(owner):
    band = owner.make({"unit": "bosun", "weapons": [{"card": "gull-gun", "mod": "sextant-sight"}, "boathook"]})
    page = owner.edit(band).set(weapon1="")
    assert [page.fields.get(f"u.weapon{n}") for n in ("1", "1.mod", "2", "3")] == ["boathook", "", "", None]
    assert saved(band)["units"][0]["weapons"] == [{"card": "boathook"}]


def test_an_own_weapon_is_fixed_and_free_and_takes_a_mod(owner):
    tab = owner.edit(band := owner.make(DOG))
    assert "Free" in tab.page.text("u-own1-row")
    assert tab.set(own1_mod="narwhal-tip").text("total").startswith("57 /")
    # It is not passed on to another card, where it would have to be bought.
    assert "takes the place of" in tab.set(unit="dinghy-crab").text("undo-notice")
    assert saved(band)["units"] == [{"unit": "dinghy-crab"}]
    tab.press("undo")
    assert saved(band)["units"] == [DOG | {"weapons": [{"card": "jaws", "mod": "narwhal-tip"}]}]


def test_sending_a_unit_back_untouched_changes_nothing(owner):
    weapons = ["gull-gun", {"card": "steam-nozzle", "mod": "sextant-sight"}, "steam-nozzle"]
    before = saved(band := owner.make({"unit": "deck-swabber", "weapons": weapons}))
    owner.edit(band).change()
    assert saved(band) == before


def test_a_unit_has_eight_weapons_at_most(owner):
    tab = owner.edit(band := owner.make(DOG | {"weapons": ["boathook"] * 8}))
    assert "u.weapon9" not in tab.page.fields
    assert "8 weapons at most" in tab.set(own1_mod="narwhal-tip").text("save-state")
    tab.set(weapon8="")
    assert len(saved(band)["units"][0]["weapons"]) == 8


def test_units_are_moved_duplicated_removed_and_brought_back(owner, band):
    tab = owner.edit(band, 2)
    tab.press("later")
    tab.send(do="copy_unit", number=1)  # its answer is lost, and it is sent again
    assert tab.change(do="copy_unit", number=2).text("sheet-title") == "Unit 4"
    assert units(band) == ["bosun", "rope-hand", "ships-dog", "ships-dog"]
    tab.press("place-1")
    assert "was removed" in tab.press("remove").text("undo-notice")
    assert units(band) == ["rope-hand", "ships-dog", "ships-dog"]
    tab.press("undo")
    assert units(band)[0] == "bosun"


def test_a_full_warband_takes_no_more(owner):
    tab = owner.edit(band := owner.make(*[DOG] * 30))
    assert "add-unit" not in tab.page.attributes
    tab.change(do="copy_unit")
    assert len(units(band)) == 30


@pytest.mark.parametrize(
    ("unit", "field", "words"),
    [
        (CREW | {"heroic": True}, "u.heroic", "single model can be heroic"),
        (CREW | {"models": 5}, "u.models", "capped at 4"),
        (CHIEF, "u.leader", "has one leader"),
        (DOG | {"power_armor": "sponge-diver"}, "u.power_armor", "a person can wear"),
        (CREW | {"armor_mod": "rope-fenders"}, "u.armor_mod", "needs an armor"),
        (CREW | {"weapons": ["boathook", "jaws"]}, "u.weapon2", "natural weapon"),
        (DOG | {"weapons": ["boathook", {"card": "jaws", "mod": "sextant-sight"}]}, "u.own1.mod", "does not fit"),
        ({"unit": "bosun"}, "u.weapon1", "has no weapon"),
        ({"unit": "mail-guard", "weapons": ["gull-gun"]}, "u.unit", "is an ally"),
    ],
)
def test_a_finding_is_on_its_tile_in_the_summary_and_beside_its_field(owner, unit, field, words):
    tab = owner.edit(owner.make(CHIEF, unit, budget=2000))
    assert words in tab.page.text("place-2")
    assert words not in tab.page.text("place-1")
    assert words in tab.page.text("finding-1")
    assert tab.page.attributes["finding-1"]["data-then-focus"] == field.replace(".", "-")
    assert words in tab.press("finding-1").remark(field)


def test_the_want_of_a_leader_points_to_a_unit_that_can_lead(owner):
    page = owner.edit(owner.make(DOG, CREW, {"unit": "bosun", "weapons": ["boathook"]})).press("finding-1")
    assert (page.text("sheet-title"), "no leader" in page.remark("u.leader")) == ("Unit 3", True)


def test_an_edit_that_breaks_a_rule_is_saved_as_a_draft(owner, band):
    tab = owner.edit(band, 3)
    page = tab.set(models="4")
    assert (page.text("total"), Warband.objects.get().is_draft) == ("552 / 500 caps 52 over", True)
    assert "52 more than its budget" in page.remark("budget")
    assert (page.attributes["finding-1"]["href"], page.text("to-rules")) == ("#budget", "draft · 1")
    assert "data-unsaved" not in page.attributes["save-state"]
    assert tab.press("budget-750").remark("budget") is None
    assert not Warband.objects.get().is_draft


def test_untidy_budgets_are_read(owner, band):
    tab = owner.edit(band)
    for typed, budget in {"1 000": 1000, "2\u202f000": 2000, "1,500": 1500, " 750 caps": 750, "0": 0}.items():
        assert tab.change(budget=typed).fields["budget"] == typed
        assert saved(band)["budget"] == budget


def test_an_unreadable_budget_is_kept_and_loses_no_other_edit(owner, band):
    tab = owner.edit(band)
    for typed in ("", "-5", "1.5", "100000", "abc"):
        page = tab.change(budget=typed)
        assert (page.fields["budget"], "a whole number from 0" in page.remark("budget")) == (typed, True)
    tab.add("dowser")
    assert ("data-unsaved" in tab.page.attributes["save-state"], len(units(band))) == (True, 3)
    tab.change(budget="600")
    assert (saved(band)["budget"], units(band)[-1]) == (600, "dowser")


def test_what_is_typed_stays_text(owner, band):
    markup = '<marquee a="">'
    page = owner.edit(band).change({"name": markup, "notes": markup, "u.nickname": markup, "u.models": "2"})
    assert (page.fields["u.nickname"], saved(band)["notes"]) == (markup, markup)
    assert "marquee" not in page.tags | owner.see("/warbands").tags


def test_deleting_with_a_name_too_long_keeps_the_saved_one(owner, band):
    owner.edit(band).send(name="x" * 61, do="delete")
    assert (owner.names, saved(band)["name"]) == ([], "Tide")


def test_tools(owner, band):
    tab = owner.edit(band)
    assert owner.get(tab.press("share").text("share-url")).status_code == 200
    assert tab.page.attributes["copy-text"]["data-copy"] == owner.get(f"/warbands/{band.key}.txt").text
    for link in ("to-table", "to-print", "to-versus"):
        assert owner.get(tab.page.attributes[link]["href"], follow=True).status_code == 200
    assert tab.press("duplicate").fields["name"] == "Tide (copy)"


@pytest.mark.parametrize(
    ("button", "budgets"), [("keep-both", {"Tide": 750, "Mine (copy)": 500}), ("keep-mine", {"Mine": 500})]
)
def test_two_tabs(owner, band, button, budgets):
    first, second, idle = (owner.edit(band) for _ in range(3))
    first.press("budget-750")
    assert idle.change().fields["budget"] == "750"
    assert "changed in another tab" in second.change(name="Mine").text("conflict")
    assert saved(band)["name"] == "Tide"
    second.press(button)
    assert {team.name: team.warband.budget for team in owner.teams} == budgets


def dearer_dog(by):
    return lambda pack: entry(pack, "units", "ships-dog").update(cost=50 + by)


def without(kind, slug):
    return lambda pack: pack[kind].remove(entry(pack, kind, slug))


def test_a_harmless_patch_is_followed(owner, band):
    tab = owner.edit(band)
    patch(dearer_dog(2))
    assert "See the current figures" in tab.change().text("patch")
    assert "has changed" in owner.see("/warbands").text(f"behind-{band.key}")
    page = owner.edit(band).page
    assert (page.text("patch"), page.text("total")) == (None, "490 / 500 caps 10 to spend")


def test_a_patch_that_brings_a_fault_is_offered(owner, band):
    current = patch(dearer_dog(20))
    tab = owner.edit(band)
    assert "8 more than its budget of 500. Its cost would go from 488 to 508 caps." in tab.page.text("patch")
    assert tab.change(name="Ebb").text("total").startswith("488 /")
    page = tab.press("repair")
    assert (page.text("patch"), page.text("total")) == (None, "508 / 500 caps 8 over")
    assert Team.objects.get().revision.digest == current.revision


def test_moving_on_drops_the_missing_cards_and_keeps_the_earlier_version(owner, band):
    before = saved(band)
    patch(without("units", "ships-dog"), without("power_armors", "brass-lobster"))
    tab = owner.edit(band)
    assert "would lose Brass Lobster" in tab.page.text("patch")
    assert "is no longer in the pack, and would be removed" in tab.page.text("patch")
    tab.press("repair")
    assert (units(band), "power_armor" in saved(band)["units"][0]) == (["bosun", "rope-hand"], False)
    assert saved(Team.objects.exclude(deleted_at=None).get()) == before


def test_a_removed_pack_is_gone(owner, band):
    tab = owner.edit(band)
    Access.objects.filter(pack__slug="frontier").update(removed_at=timezone.now())
    assert (owner.get(tab.path).status_code, tab.send().status_code) == (410, 410)
    assert "Tide" in owner.see("/warbands").text("team-list")


def test_outsiders_and_forged_forms_are_kept_out(owner, band):
    tab, before, outsider = owner.edit(band), saved(band), Recruiter("b" * 40)
    outsider.make(DOG)
    forger = Recruiter(owner.token, enforce_csrf_checks=True)
    assert (outsider.get(tab.path).status_code, owner.get(f"/teams/{band.key}").status_code) == (404, 404)
    for action in ("", "/duplicate", "/delete", "/restore"):
        assert outsider.post(tab.path + action, tab.page.fields | {"name": "Theirs"}).status_code == 404
        assert forger.post(tab.path + action, tab.page.fields | {"csrfmiddlewaretoken": ""}).status_code == 403
    assert (saved(band), owner.names) == (before, ["Tide"])


def test_junk_is_never_a_server_error(owner):
    tab = owner.edit(band := owner.make(DOG | {"weapons": ["boathook"]}))
    for name in [*tab.page.fields, "set", "do", "open", "u.heroic", "u.suit_mod"]:
        if not name.startswith(("was.", "csrf")):
            for junk in ("\0<é>", "-1" if name != "members" else '[{"unit":"nobody"}]', "9" * 5000):
                assert tab.update({name: junk}).status_code in (200, 400), (name, junk[:20])
    assert units(band) == ["ships-dog"]
    assert owner.post(tab.path).status_code == 400


def test_an_unknown_card_is_named_beside_its_field(owner, band):
    page = Screen(owner.edit(band).update({"u.armor": "tin-hat"}))
    assert (page.fields["u.armor"], "tin-hat" in page.remark("u.armor")) == ("tin-hat", True)
    assert "armor" not in saved(band)["units"][0]
