"""`/teams/validate` and `/teams/export`."""

import pytest

from tests.api.problems import codes


@pytest.fixture
def validate(post):
    def ask(*members, pack="proving-ground"):
        response = post("/teams/validate", {"pack": pack, "members": members})
        assert response.status_code == 200, response.content
        return response.json()

    return ask


def placed(rows):
    return sorted((row["path"], row["code"]) for row in rows)


def test_every_fault_has_its_path(validate):
    broken = {"hero": "recrue", "item": "coal", "trait": {"up": "hp", "down": "hp"}, "skills": ["zz", "jab", "Pique"]}
    answer = validate({"hero": "braize", "points": {"hp": 31, "speed": 30, "attack": 1}}, broken)
    assert placed(answer["errors"]) == [
        ("members.0.hero", "unknown"),
        ("members.0.points", "points_total"),
        ("members.0.points.hp", "points_stat"),
        ("members.1.item", "item_restricted"),
        ("members.1.skills.0", "unknown"),
        ("members.1.skills.2", "skill_repeated"),
        ("members.1.trait", "trait"),
    ]
    assert not answer["valid"]
    assert [member["stats"] and member["stats"]["hp"] for member in answer["members"]] == [None, 200]


def test_a_repeated_hero_or_item_is_only_a_warning(validate):
    answer = validate({"hero": "recrue", "item": "vest"}, {"hero": "Recruit", "item": "Gilet"})
    assert answer["valid"]
    assert placed(answer["warnings"]) == [("members.1.hero", "hero_repeated"), ("members.1.item", "item_repeated")]


@pytest.mark.parametrize(
    ("others", "valid", "complete"),
    [
        ([], True, False),
        ([{"hero": "galet", "skills": ["ram"]}], True, True),
        ([{"hero": "galet"}], True, False),
        ([{"hero": "galet", "skills": ["zzz"]}], False, False),
        ([{"hero": "zzz", "skills": ["ram"]}], False, False),
        ([{"hero": "galet", "skills": ["ram"]}] * 2, False, False),
    ],
)
def test_complete_means_six_heroes_each_with_a_skill(validate, others, valid, complete):
    answer = validate(*[{"hero": "recrue", "skills": ["jab"]}] * 5, *others)
    assert (answer["valid"], answer["complete"]) == (valid, complete)


def test_an_unknown_pack_is_an_unknown_name(validate):
    answer = validate({"hero": "recrue"}, pack="nowhere")
    assert (answer["pack"], answer["valid"], placed(answer["errors"])) == (None, False, [("pack", "unknown")])


@pytest.mark.parametrize("route", ["/teams/validate", "/teams/export"])
def test_a_fault_of_shape_is_refused(post, route):
    team = {"name": "a\nb", "members": [{"hero": "tisonne", "nickname": "x" * 61, "moves": [], "points": {"hp": 2.5}}]}
    assert codes(post(route, team)) == [
        ("members.0.moves", "unknown_field"),
        ("members.0.nickname", "too_long"),
        ("members.0.points.hp", "not_integer"),
        ("name", "one_line"),
    ]


def test_a_broken_team_is_not_exported(post):
    team = {"members": [{"hero": "tisonne", "skills": ["zzz"]}]}
    assert codes(post("/teams/export", team)) == [("members.0.skills.0", "unknown")]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_an_imported_team_is_exported_as_it_stands(post, lang):
    team = post("/teams/import", {"text": "=== - ===\nTisonne\nNickname: **Al**\n- Cinder Lance"}).json()["team"]
    assert (team["name"], team["members"][0]["nickname"]) == ("-", "**Al**")
    text = post(f"/teams/export?lang={lang}", team).json()["text"]
    assert post("/teams/import", {"text": text}).json()["team"] == team
