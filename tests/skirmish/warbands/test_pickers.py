import re

from tests.skirmish.warbands.bands import CHIEF
from tests.skirmish.warbands.recruiter import Recruiter, patch, units
from tests.teambuilder.player import entry


def offered(page, field):
    return re.findall('value="([^"]*)"', re.search(f'<select id="{field}".*?</select>', page.html)[0])


def test_choices_tell_cost_figures_and_what_they_suit(client, db):
    choices = client.get("/assets/frontier/recruits.en.json").json()
    bosun, mod = (
        next(c for c in choices[k] if c["value"] == s) for k, s in [("units", "bosun"), ("mods", "narwhal-tip")]
    )
    assert (bosun["cost"], bosun["tags"], "Haulers" in bosun["heading"]) == ("85 caps", ["haulers"], True)
    assert "health" in bosun["facts"]
    assert (mod["tags"], "melee weapons" in mod["effects"]) == (["melee", "heavy"], True)
    for address in ("starter/recruits.en.json", "frontier/find.en.json?kind=dice"):
        assert client.get(f"/assets/{address}").status_code == 404


def test_what_fits_comes_first(db):
    owner = Recruiter("a" * 40)
    page = owner.edit(owner.make(CHIEF)).page
    assert offered(page, "u-weapon1-mod")[:3] == ["", "narwhal-tip", "jellyfish-glaze"]
    assert offered(page, "u-leader")[-3:] == ["keeper-of-the-timetable", "cool-head", "first-to-the-wreck"]
    assert page.attributes["u-suit_mod-picker"]["data-suits"] == "power_armor"


def test_a_large_pack_is_searched(db):
    def crowd(pack):
        card = entry(pack, "units", "mail-guard")
        pack["units"][:0] = [card | {"slug": f"extra-{n}", "name": f"Extra {n}"} for n in range(400)]

    patch(crowd)
    owner = Recruiter("a" * 40)
    choices = owner.get("/assets/frontier/recruits.en.json").json()
    assert ("units" in choices, "weapons" in choices) == (False, True)
    found = owner.get(choices["search"], {"kind": "units", "suits": "haulers *"}).json()
    assert (len(found), found[0]["value"]) == (50, "rope-hand")
    assert owner.get(choices["search"], {"kind": "units", "q": "extra 39"}).json()[0]["value"] == "extra-39"
    tab = owner.edit(band := owner.make(CHIEF))
    assert len(offered(tab.page, "u-unit")) == 50
    tab.add("extra-399")
    assert units(band) == ["bosun", "extra-399"]
