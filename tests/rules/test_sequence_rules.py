"""The rules of a sequence, one by one. Heroes and skills are those of `tests/battles/ground.py`."""

from fractions import Fraction

import pytest

from core.odds import Budget
from rules.engine.sequence import SequenceStep, Start, play_sequence
from tests.battles.ground import hero, pack_and_teams
from tests.rules.arena import buff, catalogue_of, effect_skill, hazard, hit, loadout_of, modifier, on

HALF = Fraction(1, 2)


def played(attackers, defender, *steps, states=({}, {}), **entries):
    """A step is a skill, then any reply, then the index of any new attacker. `states` are as a request gives them."""
    pack, (ours, (theirs,)) = pack_and_teams(attackers, defender, **entries)
    catalogue = catalogue_of(pack)
    sides = tuple(
        loadout_of(catalogue, side | state).side for side, state in zip((ours[0], theirs), states, strict=True)
    )

    def step(skill, reply=None, newcomer=None):
        attacker = None if newcomer is None else loadout_of(catalogue, ours[newcomer]).side
        return SequenceStep(catalogue.skills[skill], catalogue.skills.get(reply), attacker)

    return play_sequence(Start(catalogue, sides), [step(*each) for each in steps], Budget())


def defender_hp(rows):
    """Where it is certain."""
    assert all(low == high for low, high in (row.defender_hp for row in rows))
    return [row.defender_hp[0] for row in rows]


def test_a_new_attacker_meets_its_sides_hazards_and_holds_its_sides_buffs_but_not_the_last_heros():
    buffs = {"own": buff(modifier("scale_dealt", 300)), "shared": buff(modifier("scale_dealt", 200), scope="side")}
    hazards = {"tar": hazard(on("enter", "stage", stat="attack", by=-2))}
    state = {"buffs": dict.fromkeys(buffs), "hazards": {"tar": 1}, "entering": False}
    steps = ("tap",), ("hit", None, 1)
    rows = played([hero(), hero()], hero(), *steps, states=(state, {}), buffs=buffs, hazards=hazards)
    assert defender_hp(rows) == [140, 90]


def test_a_new_attacker_has_no_shield_and_all_its_uses():
    steps = ("rare",), ("rare",), ("rare", "hit", 0)
    rows = played(hero(speed=101), hero(), *steps, states=({"shield": 99}, {}), skills={"rare": hit(uses=1)})
    assert (defender_hp(rows), rows[-1].attacker_hp) == ([150, 150, 100], (150, 150))


def test_a_new_attacker_has_not_switched_as_the_foe_sees_it():
    defender = hero(on("use", "hurt", amount=1, only_if={"foe_action": "attack"}), speed=101)
    assert defender_hp(played([hero(), hero()], defender, ("hit", "wait", 1))) == [149]


def test_nothing_is_played_while_the_attacker_is_down_until_another_replaces_it():
    steps = ("hit", "dart"), ("hit", "dart"), ("hit", None, 1)
    rows = played([hero(hp=50), hero()], hero(), *steps, states=({}, {"status": "poison"}))
    assert (defender_hp(rows), [row.attacker_down for row in rows]) == ([176, 176, 102], [1, 1, 0])


def test_with_no_reply_the_defenders_action_is_attack_and_with_one_it_is_that_skills():
    ambush = {"ambush": hit(on("before_use", "cancel", only_if={"foe_action": ["effect", "done"]}), priority=1)}
    steps = ("ambush",), ("ambush", "wait"), ("ambush", "tap")
    assert defender_hp(played(hero(), hero(), *steps, skills=ambush)) == [150, 150, 100]


@pytest.mark.parametrize(
    ("attacker", "reply", "wins"),
    [
        (hero(hp=50), "hit", HALF),
        (hero(hp=50, speed=101), "dart", 0),
        (hero(modifier("shift_priority", by=1), hp=50), "hit", 1),
    ],
)
def test_with_a_reply_both_act_by_priority_speed_and_a_coin(attacker, reply, wins):
    (row,) = played(attacker, hero(hp=50), ("hit", reply))
    assert (row.defender_down, row.attacker_down) == (wins, 1 - wins)


def test_the_turn_does_not_end_once_the_defender_is_down():
    (row,) = played(hero(), hero(hp=50), ("hit",), states=({"hp": 1, "status": "poison"}, {}))
    assert (row.defender_down, row.attacker_down) == (1, 0)


def test_no_new_attacker_comes_in_on_a_branch_that_has_stopped():
    ram = {"ram": hit(on("use", "recoil", percent=100), strikes=[1, 2])}
    rows = played([hero(hp=50), hero()], hero(hp=100), ("ram",), ("wait", None, 1), skills=ram)
    assert [(row.attacker_down, row.defender_down) for row in rows] == [(1, HALF), (HALF, HALF)]


def test_restrict_and_switch_do_nothing():
    attacker, run = hero(modifier("restrict", to="other_skills")), {"run": hit(on("use", "switch"))}
    rows = played([attacker, hero(attack=1)], hero(), ("run",), ("run",), ("wait", None, 1), skills=run)
    assert defender_hp(rows) == [150, 100, 100]


@pytest.mark.parametrize(("exhausted", "hp"), [(False, 200), (True, 150)])
def test_only_a_defender_marked_exhausted_loses_a_quarter(exhausted, hp):
    last = {"last": effect_skill(uses=1)}
    (row,) = played(hero(), hero(), ("last", "last"), states=({}, {"exhausted": exhausted}), skills=last)
    assert (row.attacker_hp, row.defender_hp) == ((200, 200), (hp, hp))


def test_lost_uses_are_those_of_the_last_skill_alone():
    defender = hero(on("struck", "lose_uses", amount=64, target="foe"))
    assert defender_hp(played(hero(), defender, ("hit",), ("hit",), ("tap",))) == [150, 150, 140]
