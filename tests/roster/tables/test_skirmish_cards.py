"""Cards, as a player types them into a table."""

import pytest

from core.faults import InvalidInput
from packs.canonical import pack_as_dict
from packs.check import check_pack
from roster.tables.read import Options
from roster.upload import read_upload
from skirmish.packs.phrases import BonusesCell, FacesCell, SpecialsCell
from tests.packs.skirmish_samples import outpost
from tests.roster.tables.sheets import said, workbook

BONUSES, SPECIALS, FACES = BonusesCell(), SpecialsCell(), FacesCell()


def upload(content, **options):
    name, data = ("table.csv", content.encode()) if isinstance(content, str) else ("cards.xlsx", content)
    return read_upload(name, data, pack_as_dict(check_pack(outpost())), Options(**options))


def entries(content, kind, **options):
    read = upload(content, **options)
    assert said(read) == {}
    return {entry.pop("slug"): entry for entry in pack_as_dict(read.candidate.catalogue.pack)[kind]}


def refused(content):
    return said(upload(content))


@pytest.mark.parametrize(
    ("cell", "text", "item"),
    [
        (BONUSES, "+1 strength", {"do": "attribute", "attribute": "strength", "by": 1}),
        (BONUSES, "Chance -2", {"do": "attribute", "attribute": "luck", "by": -2}),
        (BONUSES, "+ 2 luck tokens", {"do": "luck", "by": 2}),
        (BONUSES, "+1 dé vert (fusil)", {"do": "die", "die": "green", "by": 1, "weapons": ["rifle"]}),
        (BONUSES, "+1 ARMOR against energy (aura)", {"do": "armor", "by": 1, "against": ["energy"], "reach": "aura"}),
        (BONUSES, "do: immune, to: falls", {"do": "immune", "to": "falls"}),
        (SPECIALS, "bottle bottle: on fire", {"do": "condition", "condition": "on_fire", "bottles": 2}),
        (SPECIALS, "1 etoile et 1 explosion : +2 degats", {"do": "damage", "by": 2, "stars": 1, "blasts": 1}),
        (SPECIALS, "Ignores armor", {"do": "ignore_armor"}),
        (FACES, "1 critical (x3)", {"number": 1, "critical": True, "count": 3}),
        (FACES, "-1, bouteille", {"minus": 1, "bottles": 1}),
        (FACES, "x", {"x": True}),
        (FACES, "Blank (2×)", {"count": 2}),
    ],
)
def test_a_line_is_read_in_either_language(cell, text, item):
    assert cell.read(text) == [item]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        *((BONUSES, text) for text in ("Strength 7", "Strength", "+10% damage", "+1.5 damage", "+1 dé de dégâts")),
        *((BONUSES, text) for text in ("+1 damage when charging", "+1 Strength, +1 Agility", "+1 energy damage")),
        *((SPECIALS, text) for text in ("2 bottles", "1 bottle or 1 star: slow", "2 on fire", "not stunned")),
        *((FACES, text) for text in ("2 × 1", "1, 2, 3", "-1 bottle", "+1", "blank, 1 star", "(×2)")),
    ],
)
def test_a_line_that_may_say_something_else_is_refused(cell, text):
    with pytest.raises(InvalidInput) as refusal:
        cell.read(text)
    assert [(fault.code, fault.details["given"]) for fault in refusal.value.faults] == [(cell.unreadable, text)]


def test_a_unit_is_copied_from_its_card():
    table = "Nom;Faction;Capsules;PV;FOR;Fusil;Physique;Énergie;Mouvement;Armes\nBrute;Neutre;90;7;6;PER;3+1;2;6;Knife"
    assert entries(table, "units")["brute"] == {
        "name": "Brute",
        "cost": 90,
        "health": 7,
        "attributes": {"strength": 6},
        "skills": {"rifle": "perception"},
        "armor": {"physical": 3, "energy": 2},
        "strong_armor": {"physical": 1},
        "move": "red",
        "weapons": ["knife"],
    }


def test_strong_armor_written_twice_must_agree():
    table = "Armor,Armor: physical,Strong armor: physical\nVest,3+1,"
    assert [entries(table + end, "armors")["vest"]["strong_armor"] for end in ("", "1")] == [{"physical": 1}] * 2
    assert refused(table + "2") == {
        "row 2, column B (Armor: physical)": "“3+1” gives another strong armor than column C; keep one."
    }


def test_a_degraded_suit_takes_its_own_strong_armor():
    suit = entries("Name,Degraded armor: energy\nRig,2+1", "power_armors")["rig"]
    assert suit["degraded"] == {"armor": {"physical": 1, "energy": 2}, "strong_armor": {"energy": 1}}
    assert "strong_armor" not in suit


def test_noughts_do_not_give_a_weapon_a_long_range_or_a_critical():
    table = "Name,Class,Damage,Damage type,Long black,Meter,Critical damage,Primed\nGun,pistol,2,energy,0,0,0,0"
    assert entries(table, "weapons")["gun"] == {"name": "Gun", "skill": "pistol", "damage": 2, "damage_type": "energy"}


def test_headers_may_stand_under_their_groups():
    rows = [["", "Long range", "", "Critical attack", ""], ["Name", "Ruler", "Black", "Meter", "Damage"]]
    rows.append(["44", "blue", "2", "5", "6"])
    for content in ("\n".join(map(",".join, rows)), workbook(["B1:C1", "D1:E1"], Weapons=rows)):
        gun = entries(content, "weapons")["revolver"]
        assert (gun["damage"], gun["critical"]) == (2, {"meter": 5, "damage": 6})
        assert gun["long"] == {"range": "blue", "dice": {"black": 2}}


def test_a_die_takes_new_faces():
    assert entries('Die,Faces\ngreen,"-1 (x4); blank"', "dice")["green"]["faces"] == [{"count": 4, "minus": 1}, {}]


def test_each_fault_has_its_sheet_row_and_column():
    units = [["Name", "Faction", "Health", "Movement"], ["Ace", "Gardins", 31, 1.2]]
    weapons = [["Name", "Long range", "Meter"], ["Knife", "red", None], ["44", None, "soon"]]
    found = refused(workbook(Units=units, Weapons=weapons, Dice=[["Name", "Faces"], ["Black", "blank\n3"]]))
    assert set(found) == {
        "Units, row 2, column B (Faction)",
        "Units, row 2, column C (Health)",
        "Units, row 2, column D (Movement)",
        "Weapons, row 2, column B (Long range)",
        "Weapons, row 3, column C (Meter)",
        "Dice, row 2, column B (Faces, line 2)",
    }
    assert "Did you mean Wardens?" in found["Units, row 2, column B (Faction)"]


def test_factions_are_made_only_when_asked():
    table = "Name,Faction,Health\nAce,Tinkers,4"
    assert list(refused(table)) == ["row 2, column B (Faction)"]
    assert list(entries(table, "factions", makes_types=True)) == ["wardens", "drifters", "tinkers"]


def test_a_row_of_totals_is_not_a_card():
    table = "Armor,Cost\nVest,5\nTotal,5"
    assert list(entries(table, "armors")) == ["vest"]
    assert [(note.where, note.message) for note in upload(table).notes] == [("", "Rows left out: 3.")]
