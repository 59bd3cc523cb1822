import random

import pytest

from packs.repository import PackRepository
from rules.catalogue import Catalogue
from tests.api.problems import codes
from tests.teambuilder.members import random_member

RECRUIT = {"hero": "recrue", "skills": ["strike", "jab"]}


def body(ours, theirs, **more):
    return {"pack": "proving-ground", "ours": ours, "theirs": theirs, **more}


@pytest.mark.parametrize(
    ("pack", "field"),
    [("proving-ground", None), ("proving-ground", {"terrain": "Gaz toxique", "terrain_turns": 2}), ("starter", None)],
)
def test_cells_come_in_order_and_equal_the_calculators(post, pack, field):
    rng, catalogue = random.Random(f"{pack} {field}"), PackRepository().require(Catalogue, pack)
    teams = {key: [random_member(rng, catalogue) for _ in range(size)] for key, size in (("ours", 6), ("theirs", 3))}
    answer = post("/matchups", {"pack": pack, "field": field, **teams}).json()
    assert (answer["pack"], answer["revision"]) == (pack, catalogue.revision)
    for key, other in (("ours", "theirs"), ("theirs", "ours")):
        expected = []
        for a, attacker in enumerate(teams[key]):
            for skill in attacker["skills"]:
                for d, defender in enumerate(teams[other]):
                    asked = {"pack": pack, "field": field, "attacker": attacker, "defender": defender, "skill": skill}
                    calc = post("/calc", asked).json()
                    figures = {name: calc[name] for name in ("damage", "ko", "faster")}
                    expected.append({"attacker": a, "defender": d, "skill": skill, **figures})
        assert expected
        assert answer[key] == expected


def test_an_empty_side_has_no_cells(post):
    answer = post("/matchups", body([RECRUIT], [])).json()
    assert (answer["ours"], answer["theirs"]) == ([], [])


def test_every_broken_rule_is_refused_at_once(post):
    theirs = [{"hero": "zzz"}, {"hero": "galet", "points": {"hp": 31}, "skills": ["ram"] * 5}]
    assert codes(post("/matchups", body([RECRUIT] * 7, theirs, field={"terrain": "bloom", "terrain_turns": 6}))) == [
        ("field.terrain_turns", "out_of_range"),
        ("ours", "team_size"),
        ("theirs.0.hero", "unknown"),
        ("theirs.1.points.hp", "points_stat"),
        ("theirs.1.skills", "skill_count"),
    ]


def test_a_member_cannot_enter(post):
    assert codes(post("/matchups", body([RECRUIT | {"entering": True}], []))) == [("ours.0.entering", "unknown_field")]


def test_each_warning_is_given_once_at_its_place(post):
    ours = [{"hero": "recrue", "item": "coal", "skills": ["jab", "torrent"]}]
    answer = post("/matchups", body(ours, [RECRUIT, RECRUIT | {"item": "mirror"}])).json()
    assert len(answer["ours"]) == 4
    assert [(row["path"], row["code"]) for row in answer["warnings"]] == [
        ("ours.0.item", "item_restricted"),
        ("ours.0.skills.1", "skill_not_learned"),
        ("theirs.1.item", "unmodelled"),
    ]
