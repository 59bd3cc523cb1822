"""Pastes as other tools and other people word them: nothing is misread or lost in silence."""

import pytest

from tests.teambuilder.pastes import faults, read
from tests.teambuilder.player import PACK, Tab


def points(team):
    return {stat: figure for stat, figure in team.members[0].points.items() if figure}


@pytest.mark.parametrize(
    ("name", "taken"),
    [("Spd", "speed"), ("Spd.", "speed"), ("spd", "sp_defense"), ("SPD", "sp_defense"), ("Spé", "speed")],
)
def test_a_name_of_several_stats_gets_a_warning(name, taken):
    team = read(f"Recruit\nPoints: 30 Atk / 20 {name}")
    assert (points(team), faults(team.warnings)) == ({"attack": 30, taken: 20}, [(2, "stat_ambiguous", taken)])


def test_the_api_gives_the_warning_with_each_reading(post):
    answer = post("/teams/import", {"pack": PACK, "text": "Recruit\nPoints: 30 Atk / 30 Spd"}).json()
    [warning] = answer["warnings"]
    assert (warning["line"], warning["code"], warning["suggestions"]) == (2, "stat_ambiguous", ["speed", "sp_defense"])
    assert warning["message"] == "“Spd” can mean more than one stat. It was read as Spe."


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("30 SpD", {"sp_defense": 30}),
        ("30 Spd / 1 Spe", {"sp_defense": 30, "speed": 1}),
        ("1 SDef / 30 Spd", {"sp_defense": 1, "speed": 30}),
        ("30 spd / 1 vit", {"sp_defense": 30, "speed": 1}),
        ("1 SAtk / 2 Sp. Def / 3 Speed / 4 PdV", {"sp_attack": 1, "sp_defense": 2, "speed": 3, "hp": 4}),
        ("1 Att. Sp. / 2 Déf. Spéciale / 3 Attaque physique", {"sp_attack": 1, "sp_defense": 2, "attack": 3}),
    ],
)
def test_a_name_that_is_certain_gets_no_warning(line, expected):
    team = read(f"Recruit\nEVs: {line}")
    assert (points(team), team.errors, team.warnings) == (expected, [], [])


def test_another_hero_is_no_evidence_as_it_may_come_from_another_source():
    assert faults(read("Braise\nEVs: 1 Spe\nRecruit\nEVs: 30 Spd").warnings) == [(4, "stat_ambiguous", "speed")]


@pytest.mark.parametrize(
    ("line", "trait", "warnings"),
    [
        ("Trait: Swift (+Spd, -Atk)", "swift", []),
        ("Trait: Serene (+Spd, -Def)", "serene", []),
        ("Trait: +Spd -Atk", "swift", [(2, "stat_ambiguous", "speed")]),
        ("Nature Féroce", "fierce", []),
        ("nature\xa0feroce (+ATQ, -ATQ SPÉ)", "fierce", []),
        ("Trait Vif", "swift", []),
        ("Swift Nature (+Spd, -Atk)", "swift", []),
    ],
)
def test_a_trait_is_read_in_any_wording(line, trait, warnings):
    team = read(f"Recruit\n{line}\n- Jab")
    assert (team.members[0].trait.slug, team.errors, faults(team.warnings)) == (trait, [], warnings)


@pytest.mark.parametrize("lines", ["Points 30 HP / 1 Spe\nObjet Rations", "30 PV / 1 VIT\nItem Rations"])
def test_a_label_may_lack_its_colon(lines):
    assert read(f"Recruit\n{lines}") == read("Recruit @ Rations\nPoints: 30 HP / 1 Spe")


@pytest.mark.parametrize(
    "rest", [" @ (No Item)", " @ None", " @ Aucun objet", " @ —", "\nObjet : aucun", "\nTrait: none", "\n- (No Move)"]
)
def test_an_empty_place_is_no_fault(rest):
    assert read(f"Bob (Recruit){rest}\n- Jab") == read("Bob (Recruit)\n- Jab")


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("Ponts : 30 PV", ("unknown_label", "Points")),
        ("Ponts 30 PV", ("unknown_label", "Points")),
        ("Répartition : 30 PV / 1 VIT", ("unknown_label", "Points")),
        ("Natur: Swift", ("unknown_label", "Nature")),
        ("Itme: Rations", ("unknown_label", "Item")),
        ("Surnon : Bob", ("unknown_label", "Surnom")),
        ("Nature Féroc", ("unknown", "fierce")),
    ],
)
def test_a_mistyped_line_is_an_error_with_a_suggestion_and_the_hero_goes_on(line, error):
    team = read(f"Recruit\n\n{line}\n- Jab")
    assert (team.members, faults(team.errors)) == (read("Recruit\n- Jab").members, [(3, *error)])


@pytest.mark.parametrize("above", ["", "Braise\n- Hex\n\n"])
@pytest.mark.parametrize("hero", ["Pikachu", "Pikachu @ (No Item)"])
def test_any_skill_under_an_unknown_hero_is_blamed_on_that_hero(above, hero):
    errors = [fault for _, fault in read(f"{above}{hero}\n- Thunderbolt\n- Jab\n- Galets\nStrke").errors]
    assert [fault.code for fault in errors] == ["unknown", *["line_without_hero"] * 4]
    assert errors[0].details == {"kind": "heroes", "given": "Pikachu"}


@pytest.mark.parametrize(
    ("lang", "line", "button", "mended"),
    [
        ("en", "Points: 30 Atk / 30 Spd", "fix 0 0", "Points: 30 Atk / 30 Speed"),
        ("en", "Points: 30 Atk / 30 Spd", "fix 0 1", "Points: 30 Atk / 30 Special defense"),
        ("fr", "Points : 1 Atq. Spé / 30 Spé", "fix 0 0", "Points : 1 Atq. Spé / 30 Vitesse"),
        ("fr", "Points : 30 Spé", "fix 0 1", "Points : 30 Attaque spéciale"),
        ("fr", "Points : 30 Spé", "fix 0 2", "Points : 30 Défense spéciale"),
        ("fr", "Ponts : 30 PV", "fix 0 0", "Points : 30 PV"),
    ],
)
def test_one_press_settles_a_stat_or_a_label(owner, lang, line, button, mended):
    tab = Tab(owner, "/teams/import", {"pack": PACK, "lang": lang})
    assert f'value="{button}"' in tab.change(text=f"Recruit\n{line}").response.text
    page = tab.change(do=button)
    assert (page.fields["text"], page.text("faults")) == (f"Recruit\n{mended}", "")
