"""The moments that answer something at once: `absorb`, `stage_dropped` and `status_gained`."""

import pytest

from tests.rules.arena import buff, effect_skill, fight, hazard, hit, immune, modifier, on, side, terrain


def answers(when, amount=10, **more):
    """It shows in the attacker's HP when the defender holds it."""
    return on(when, "hurt", amount=amount, target="foe", **more)


def drop(when="use", by=-1, target="foe", stat="speed"):
    return on(when, "stage", stat=stat, by=by, target=target)


def test_absorb_fires_once_for_the_attack_that_an_immunity_stops_and_struck_does_not():
    defender = side(immune("attacks"), answers("absorb"), answers("struck", 1))
    assert fight(hit(strikes=[3]), defender=defender).attacker_hp[:2] == [190, 180]


def test_absorb_does_not_fire_when_the_chart_gives_zero():
    assert fight(defender=side(immune("attacks"), answers("absorb"), type="ghost")).attacker_hp[0] == 200


def test_absorb_does_not_fire_for_an_immunity_to_effect_skills():
    defender = side(immune("effect_skills"), immune("attacks"), answers("absorb"))
    assert fight(effect_skill(drop()), defender=defender).attacker_hp[0] == 200


@pytest.mark.parametrize(("first", "lost"), [(0, 1), (1, 2), (2, 4), (3, 8), (4, 16)])
def test_only_the_entry_whose_immunity_is_the_first_to_hold_absorbs(first, lost):
    passive, item, first_buff, second_buff, fog = (
        [immune("attacks", category="physical" if n >= first else "special"), answers("absorb", 2**n)] for n in range(5)
    )
    answer = fight(
        defender=side(*passive, item=item, buffs={"a": None, "b": None}),
        field={"terrain": "fog"},
        buffs={"b": buff(*second_buff), "a": buff(*first_buff)},
        terrains={"fog": terrain(*fog)},
    )
    assert answer.attacker_hp[0] == 200 - lost


@pytest.mark.parametrize(("effectiveness", "hp"), [(2, 190), (1, 200)])
def test_on_absorb_effectiveness_reads_the_chart(effectiveness, hp):
    defender = side(immune("attacks"), answers("absorb", only_if={"effectiveness": effectiveness}), type="ice")
    assert fight(defender=defender).attacker_hp[0] == hp


def test_stage_dropped_fires_at_once_after_each_drop():
    defender = side(on("stage_dropped", "stage", stat="defense", by=1))
    skill = hit(drop("before_use"), drop("before_use", by=-3, stat="attack"))
    assert fight(skill, defender=defender).damage == 25


def test_stage_dropped_comes_before_the_next_effect():
    skill = hit(drop(), on("use", "heal", amount=99))
    assert fight(skill, defender=side(answers("stage_dropped"))).attacker_hp[0] == 200


@pytest.mark.parametrize(
    ("effect", "passive", "state"),
    [
        (drop(), [], {"stages": {"speed": -6}}),
        (drop(), [immune("stage_drops")], {}),
        (drop(), [modifier("invert_stages")], {}),
        (drop(by=1), [], {}),
        (drop(target="self"), [drop("struck", target="self")], {}),
        (drop(target="self"), [], {"hazards": {"tar": 1}}),
        (on("use", "reset_stages", target="foe"), [], {"stages": {"speed": 2}}),
    ],
    ids=["at the floor", "immune", "inverted", "a raise", "its own", "a hazard's", "a reset"],
)
def test_stage_dropped_needs_a_stage_effect_of_the_foes_that_really_lowers(effect, passive, state):
    defender, hazards = side(answers("stage_dropped"), *passive, **state), {"tar": hazard(drop("enter", target="self"))}
    assert fight(hit(effect), defender=defender, hazards=hazards).attacker_hp[-1] == 200


def test_a_raise_of_the_foes_that_is_inverted_is_a_drop():
    defender = side(modifier("invert_stages"), answers("stage_dropped"))
    assert fight(hit(drop(by=1)), defender=defender).attacker_hp[0] == 190


@pytest.mark.parametrize("cause", ["the foe", "itself", "a hazard"])
def test_status_gained_fires_whatever_the_cause_and_only_when_it_is_gained(cause):
    skill = hit(on("use", "status", status="burn", target="foe")) if cause == "the foe" else hit()
    own = [on("struck", "status", status="burn")] if cause == "itself" else []
    defender = side(answers("status_gained"), *own, hazards={"tar": 1} if cause == "a hazard" else {})
    answer = fight(skill, defender=defender, hazards={"tar": hazard(on("enter", "status", status="burn"))})
    assert answer.attacker_hp[-1] == 190


def test_a_status_cured_as_it_is_gained_takes_no_hp():
    skill = hit(on("use", "status", status="poison", target="foe"))
    assert fight(skill, defender=side(on("status_gained", "cure"))).defender_hp == [150, 100, 50, 0]


@pytest.mark.parametrize("when", ["stage_dropped", "status_gained"])
def test_nothing_during_either_moment_fires_either_again(when):
    cause = drop() if when == "stage_dropped" else on("use", "status", status="burn", target="foe")
    attacker = side(answers("stage_dropped", 1), answers("status_gained", 2))
    defender = side(drop(when, stat="attack"), on(when, "status", status="poison", target="foe"))
    answer = fight(hit(cause), attacker, defender)
    assert answer.attacker_hp[0] == 176
    assert (answer.defender_hp[0], answer.strikes[1]) == (150 if when == "stage_dropped" else 138, 33)


def test_hp_lost_still_fires_during_such_a_moment():
    attacker = side(on("hp_lost", "heal", amount=3))
    assert fight(hit(drop()), attacker, side(answers("stage_dropped"))).attacker_hp[0] == 193
