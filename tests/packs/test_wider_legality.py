"""Where buffs, the newer effects and the newer skill fields may stand."""

import pytest

from packs.check import check_pack
from tests.packs.samples import codes, small

PLACES = {
    "skill": "skills.0.effects",
    "passive": "heroes.0.passive.effects",
    "item": "items.0.effects",
    "terrain": "terrains.0.effects",
    "hazard": "hazards.0.effects",
    "buff": "buffs.0.effects",
}
HELD = "passive item terrain buff"


def pack(changes):
    return small({"buffs": [{"slug": "calm", "name": "Calm"}]} | changes)


def on(when, do, **fields):
    return {"when": when, "do": do, **fields}


@pytest.mark.parametrize(
    ("effect", "holders"),
    [
        (on("before_use", "cancel"), f"skill {HELD}"),
        (on("before_use", "heal", percent=5, only_if={"foe_action": "attack", "tag": "a"}), f"skill {HELD}"),
        (on("use", "cancel"), ""),
        (on("absorb", "heal", percent=5, only_if={"effectiveness": 2}), HELD),
        (on("stage_dropped", "cure"), HELD),
        (on("status_gained", "cure"), HELD),
        (on("status_gained", "cure", only_if={"foe_action": "done"}), ""),
        (on("leave", "heal", percent=5), HELD),
        (on("leave", "cure"), HELD),
        (on("leave", "cure", target="foe"), ""),
        (on("leave", "shield", percent=5), ""),
        (on("expire", "cure"), "buff"),
        (on("hp_lost", "shield", amount=5), HELD),
        (on("hp_lost", "buff", buff="calm"), HELD),
        (on("hp_lost", "remove_item"), HELD),
        (on("hp_lost", "buff", buff="calm", target="foe"), ""),
        (on("hp_lost", "dispel"), ""),
        (on("enter", "buff", buff="calm"), f"hazard {HELD}"),
        (on("enter", "buff", buff="calm", target="foe"), HELD),
        (on("enter", "shield", amount=5), HELD),
        (on("use", "switch"), "skill"),
        (on("before_use", "switch"), ""),
        (on("turn_end", "cure", once=True), "passive item"),
        *(
            case
            for fields in (
                {"do": "shift_priority", "by": 1},
                {"do": "scale_chance", "percent": 200},
                {"do": "most_strikes"},
                {"do": "ignore_stages"},
            )
            for case in ((fields | {"only_if": {"foe_action": "done"}}, f"skill {HELD}"), (fields | {"once": True}, ""))
        ),
        ({"do": "invert_stages"}, HELD),
        ({"do": "invert_stages", "once": True}, ""),
        ({"do": "invert_stages", "only_if": {"category": "effect"}}, ""),
        ({"do": "immune", "to": "effect_skills", "only_if": {"skill_type": "fire"}}, HELD),
        ({"do": "immune", "to": "healing", "only_if": {"foe_action": "done"}}, ""),
        ({"do": "restrict", "to": "no_switch"}, HELD),
    ],
)
def test_an_effect_stands_only_on_its_holders(effect, holders):
    for holder, path in PLACES.items():
        if holder in holders.split():
            check_pack(pack({path: [effect]}))
        else:
            assert all(f"{at}.".startswith(f"{path}.0.") for at, _code in codes(pack({path: [effect]}))), holder


@pytest.mark.parametrize(
    ("effect", "field", "code"),
    [
        (on("use", "buff", buff="storm"), "buff", "unknown"),
        (on("use", "dispel", buff=["calm", "storm"]), "buff.1", "unknown"),
        (on("use", "cure", only_if={"foe_not_buff": ["storm"]}), "only_if.foe_not_buff.0", "unknown"),
        ({"do": "immune", "to": "buffs"}, "buff", "missing"),
        ({"do": "immune", "to": "burn", "buff": "calm"}, "buff", "buff_list"),
        (on("use", "heal", percent=6.255), "percent", "two_decimals"),
        ({"do": "scale_dealt", "percent": 0.001}, "percent", "two_decimals"),
        (on("use", "heal", percent="6"), "percent", "not_number"),
        (on("use", "heal", percent=True), "percent", "not_number"),
        (on("use", "heal", amount=5, of="hp"), "of", "of_needs_percent"),
        (on("use", "lose_uses", amount=65), "amount", "too_large"),
        ({"do": "shift_priority", "by": 3}, "by", "too_large"),
    ],
)
def test_a_faulty_field_is_refused_with_its_path(effect, field, code):
    assert codes(pack({"items.0.effects": [effect]})) == [(f"items.0.effects.0.{field}", code)]


@pytest.mark.parametrize(
    ("changes", "path", "code"),
    [
        ({"buffs.0.turns": 0}, "buffs.0.turns", "too_small"),
        ({"buffs.0.turns": 65}, "buffs.0.turns", "too_large"),
        ({"buffs.0.scope": "team"}, "buffs.0.scope", "not_a_choice"),
        ({"skills.0.damage": 5}, "skills.0.power", "power_and_damage"),
        ({"skills.1.damage": 5}, "skills.1.damage", "effect_damage"),
        ({"skills.0.power": None, "skills.0.damage": 10_000}, "skills.0.damage", "too_large"),
        ({"skills.1.power_scales_with": "hp"}, "skills.1.power_scales_with", "needs_power"),
        ({"skills.0.defense_stat": "foe_attack"}, "skills.0.defense_stat", "not_a_choice"),
    ],
)
def test_a_faulty_buff_or_skill(changes, path, code):
    assert codes(pack(changes)) == [(path, code)]
