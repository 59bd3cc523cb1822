"""A mod holds nothing that would never be counted."""

import pytest
from pydantic import ValidationError

from core.faults import faults_of
from skirmish.engine.entries import Mod

PERCEPTION = {"do": "attribute", "attribute": "perception", "by": 3}
DAMAGE = {"do": "damage", "by": 1}


def faults(**fields):
    try:
        Mod.model_validate({"slug": "it", "name": "It", **fields})
    except ValidationError as error:
        return [(fault.code, *fault.path) for fault in faults_of(error)]
    return []


@pytest.mark.parametrize(
    ("bonus", "field"),
    [
        (PERCEPTION, "do"),
        ({"do": "luck", "by": 1}, "do"),
        ({"do": "criticals"}, "do"),
        (DAMAGE | {"reach": "aura"}, "reach"),
    ],
)
def test_a_mod_for_weapons_alone_adds_only_to_its_weapon(bonus, field):
    assert faults(fits=["rifle", "melee"], effects=[DAMAGE, bonus]) == [("mod_effect", "effects", 1, field)]
    assert faults(fits=["rifle", "armor"], effects=[DAMAGE, bonus]) == []


def test_specials_need_a_weapon():
    assert faults(fits=["armor", "power_armor"], specials=[DAMAGE]) == [("mod_specials", "specials")]
    assert faults(fits=["armor", "rifle"], specials=[DAMAGE]) == []
