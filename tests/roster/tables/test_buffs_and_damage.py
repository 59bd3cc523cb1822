"""Tables of buffs, fixed damage and decimal percents."""

import pytest

from tests.roster.tables.sheets import loaded, refused, upload

NEW_SKILLS = "Name,Type,Category,Uses"


@pytest.mark.parametrize(
    ("typed", "percent"), [("6,25", 6.25), ("12.5 %", 12.5), ("12,5\u202f%", 12.5), ("6, chance: 50", 6)]
)
def test_a_percent_as_people_type_it(typed, percent):
    table = f"État;Tours;Portée;Effets\nCalme;3 tours;camp;when: turn_end, do: heal, percent: {typed}"
    (buff,) = loaded(table)["buffs"]
    assert (buff["turns"], buff["scope"], buff["effects"][0]["percent"]) == (3, "side", percent)


@pytest.mark.parametrize("typed", ["6,255", "6.255", "1,000"])
def test_a_third_decimal_is_refused_at_its_cell(typed):
    (where,) = refused(f"Buff;Effects\nCalm;when: turn_end, do: heal, percent: {typed}")
    assert "Effects" in where


def test_a_buff_named_as_a_figure_and_a_flag_in_words():
    (buff,) = loaded("Buff;Effects\n7;do: endure, only_if: {not_buff: 7, has_item: no}")["buffs"]
    assert buff["effects"][0]["only_if"] == {"not_buff": ["7"], "has_item": False}


def test_a_table_that_fits_terrains_and_buffs_is_asked_about():
    table = "Name,Turns\nFog,3"
    assert refused(table) == {"": "What does this table hold?"}
    assert [terrain["slug"] for terrain in loaded(table, sheet="terrains")["terrains"]] == ["bloom", "fog"]
    assert [buff["slug"] for buff in loaded(table, "buffs.csv")["buffs"]] == ["fog"]


@pytest.mark.parametrize("header", ["Damage", "Dégâts"])
def test_damage_with_no_power_is_a_power_until_it_is_said_to_be_fixed(header):
    table = f"{NEW_SKILLS},{header}\nToss,Fire,Physical,5,50\nNap,Fire,Effect,5,0"
    assert loaded(table)["skills"][-2]["power"] == 50
    assert [note.message for note in upload(table).notes] == ["This column is read as Power."]
    toss, nap = loaded(table, column={header: "Fixed damage"})["skills"][-2:]
    assert (toss["damage"], "power" in toss, "damage" in nap) == (50, False, False)


def test_each_row_has_its_power_or_its_damage():
    table = f"{NEW_SKILLS},Power,Fixed damage\nToss,Fire,Physical,5,0,50\nJab,Fire,Physical,5,40,-"
    toss, jab = loaded(table)["skills"][-2:]
    assert [(skill.get("power"), skill.get("damage")) for skill in (toss, jab)] == [(None, 50), (40, None)]


def test_a_column_of_damage_beside_the_powers_is_still_the_authors_own():
    skill = loaded("Name,Power,Damage\nFlame Jet,95,about 40")["skills"][0]
    assert (skill["power"], "damage" in skill) == (95, False)
    assert list(refused("Name,Power,Fixed damage\nFlame Jet,95,40").values()) == ["Give either “power” or “damage”."]


def test_an_unreadable_damage_does_not_also_ask_for_a_power():
    (where,) = refused(f"{NEW_SKILLS},Power,Fixed damage\nToss,Fire,Physical,5,,1.500")
    assert "Fixed damage" in where


def test_a_row_of_totals_is_no_buff():
    assert [buff["slug"] for buff in loaded("Buff,Turns\nCalm,3\nTotal,3")["buffs"]] == ["calm"]


def test_a_patch_turns_a_power_into_a_fixed_damage():
    skill = loaded("Name,Fixed damage\nFlame Jet,40")["skills"][0]
    assert (skill["damage"], "power" in skill) == (40, False)
