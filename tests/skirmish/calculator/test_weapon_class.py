"""A weapon's class, and the bonuses that `changes` lists for it."""

import pytest

from tests.skirmish.calculator.asking import ask

pytestmark = pytest.mark.django_db


def changes(answer):
    return [(row["kind"], row["text"]) for row in answer["changes"]]


@pytest.mark.parametrize(
    ("weapon", "colour"),
    [
        ({}, "black"),
        ({"kind": "pistol"}, "green"),
        ({"kind": "heavy"}, None),
        ({"kind": "pistol", "melee": True}, None),
        ({"kind": "pistol", "melee": False}, "green"),
        ({"kind": "melee", "melee": False}, "black"),
    ],
)
def test_the_class_decides_the_bonuses(weapon, colour):
    # The leader adds a black die to rifles, and the faction a green one to pistols.
    answer = ask({"leader": "gunners-eye", "faction": "last-post"}, weapon)
    assert [name for name, count in answer["shot"]["dice"].items() if count] == [colour] * bool(colour)
    assert [kind for kind, _ in changes(answer)] == {"black": ["leader"], "green": ["faction"], None: []}[colour]


def test_neither_a_mine_nor_a_target_has_dice_from_its_cards():
    assert changes(ask({"leader": "gunners-eye"}, {"mine": True}, {"leader": "gunners-eye"})) == []


def test_a_mod_is_listed_with_its_specials():
    answer = ask({}, {"kind": "thrown", "mod": "jellyfish-glaze"})
    assert answer["warnings"] == []
    assert changes(answer) == [
        ("weapon_mod", "Jellyfish Glaze: +1 blue die"),
        ("weapon_mod", "Jellyfish Glaze: 1 bottle: poisoned"),
    ]
