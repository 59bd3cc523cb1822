"""What a switch resets and what it keeps; hazards and terrains over several turns."""

import pytest

from tests.battles.ground import hero, start
from tests.rules.arena import effect_skill, hazard, hit, immune, modifier, on, terrain

MINES = {
    "skills": {
        "lay": effect_skill(on("use", "hazard", hazard="mines")),
        "sweep": effect_skill(on("use", "clear_hazards")),
    },
    "hazards": {"mines": hazard(on("enter", "hurt", percent=10), max_layers=2)},
}
SKIES = {
    "skills": {slug: effect_skill(on("use", "terrain", terrain=slug)) for slug in ("gas", "calm")},
    "terrains": {"gas": terrain(on("turn_end", "hurt", amount=10), turns=3), "calm": terrain(turns=6)},
}


def miner(*passive, **more):
    return hero(*passive, skills=["lay", "sweep", "wait"], **more)


def caller(*passive, **more):
    return hero(*passive, skills=["gas", "calm", "wait", "hit"], **more)


def hazards(match):
    return [side["hazards"] for side in match.state["sides"]]


def test_leaving_resets_the_heros_stages_and_not_the_foes():
    boost = on("use", "stage", stat="attack", by=2, only_if={"category": "effect"})
    match = start([hero(boost), hero()], hero(boost, hp=500)).play(("wait", "wait"), ("hit", "tap"))
    assert match.hp == [[179, 200], [400]]
    assert match.play((1, "tap"), ("hit", "tap")).hp == [[179, 158], [350]]
    assert match.play((0, "tap"), ("hit", "tap")).hp == [[137, 158], [300]]
    assert [match.hero(side)["stages"]["attack"] for side in (0, 1)] == [0, 2]


def test_hp_status_and_uses_stay_and_poison_spares_the_bench():
    match = start([hero(), hero()], hero(on("use", "status", status="poison", target="foe", once=True)))
    before = match.play(("tap", "hit")).hero(0)
    assert (before["hp"], before["status"], before["uses"]["tap"]) == (126, "poison", 9)
    assert match.play((1, "wait"), ("wait", "wait")).hero(0, 0) == before
    assert (match.hero(0)["hp"], match.hero(0)["status"]) == (200, "none")
    assert match.play((0, "wait")).hero(0) == before | {"hp": 102}


@pytest.mark.parametrize("held", ["passive", "item"])
@pytest.mark.parametrize("side", [0, 1])
def test_a_spent_effect_stays_spent_and_a_teammate_keeps_its_own(held, side):
    shield = modifier("scale_taken", 50, once=True)
    each = hero(shield) if held == "passive" else hero(item=[shield])
    way = -1 if side else 1
    match = start(*([each, each], hero())[::way])
    hps = [match.play((choice, "hit")[::way]).hp[side] for choice in ("wait", 1, 0, 1)]
    assert hps == [[175, 200], [175, 175], [125, 175], [125, 125]]


def test_enter_effects_fire_at_each_entry_unless_spent():
    lead = hero(on("enter", "hurt", amount=1, target="foe"), on("enter", "hurt", amount=20, target="foe", once=True))
    match = start([lead, hero()], hero())
    assert match.hp[1] == [179]
    assert match.play((1, "wait"), (0, "wait")).hp[1] == [178]


def test_a_hero_on_the_bench_holds_nothing():
    match = start([hero(on("turn_end", "hurt", amount=9, target="foe")), hero()], hero()).play((1, "wait"))
    assert match.hp[1] == [200]
    assert match.play((0, "wait")).hp[1] == [191]


def test_a_hazard_waits_on_the_foes_side_for_each_hero_that_enters():
    match = start([miner(), hero()], [hero(), hero()], **MINES).play(("lay", "wait"))
    assert (hazards(match), match.hp) == ([{}, {"mines": 1}], [[200, 200], [200, 200]])
    assert match.play((1, 1), (0, 0), ("wait", 1)).hp == [[200, 200], [180, 160]]
    assert hazards(match) == [{}, {"mines": 1}]


def test_layers_add_up_to_the_hazards_most():
    match = start([hero(), hero()], miner(), **MINES).play(*[("wait", "lay")] * 3, (1, "wait"))
    assert (hazards(match), match.hp[0]) == ([{"mines": 2}, {}], [200, 160])


def test_a_layer_laid_on_the_turn_of_a_switch_comes_too_late():
    assert start(miner(speed=999), [hero(), hero()], **MINES).play(("lay", 1)).hp[1] == [200, 200]


@pytest.mark.parametrize(("speed", "hp"), [(101, 180), (99, 200)])
def test_a_layer_laid_by_the_first_to_enter_is_met_by_the_second(speed, hp):
    assert start(hero(on("enter", "hazard", hazard="mines"), speed=speed), hero(), **MINES).hp == [[200], [hp]]


def test_an_immune_hero_skips_the_hazards_and_leaves_them():
    match = start(miner(), [hero(), hero(item=[immune("hazards")])], **MINES)
    assert match.play(("lay", "wait"), ("wait", 1), ("wait", 0)).hp[1] == [180, 200]


def test_clearing_empties_the_holders_side_only():
    match = start([miner(), hero()], [miner(), hero()], **MINES).play(("lay", "lay"), ("lay", "lay"), ("wait", "sweep"))
    assert hazards(match) == [{"mines": 2}, {}]
    assert match.play((1, 1)).hp == [[200, 160], [200, 200]]


def test_a_hero_that_clears_as_it_enters_meets_the_hazards_first():
    match = start(miner(), [hero(), hero(on("enter", "clear_hazards"))], **MINES).play(("lay", "wait"), ("wait", 1))
    assert (match.hp[1], hazards(match)) == ([200, 180], [{}, {}])


def test_hazards_run_by_slug_and_not_in_the_order_laid():
    match = start(
        hero(skills=["lay"]),
        [hero(), hero()],
        skills={"lay": effect_skill(on("use", "hazard", hazard="venom"), on("use", "hazard", hazard="coals"))},
        hazards={
            "venom": hazard(on("enter", "status", status="poison")),
            "coals": hazard(on("enter", "status", status="burn")),
        },
    ).play(("lay", "wait"), ("lay", 1))
    assert (match.hero(1)["status"], match.hero(1)["hp"]) == ("burn", 188)


def test_the_blow_that_downs_a_hero_still_lays_its_hazard_for_the_replacement():
    skills = {"plant": hit(on("use", "hazard", hazard="mines"))}
    match = start(hero(skills=["plant"]), [hero(hp=50), hero()], skills=skills, hazards=MINES["hazards"])
    assert match.play(("plant", "wait"), (None, 1)).hp[1] == [0, 180]


def test_a_terrain_loses_a_turn_on_the_turn_that_starts_it_and_acts_on_its_last():
    match = start(caller(), hero(), **SKIES)
    seen = [(match.play((skill, "wait")).terrain, match.hp) for skill in ("gas", "wait", "wait", "wait")]
    assert seen == [
        (("gas", 2), [[190], [190]]),
        (("gas", 1), [[180], [180]]),
        ((None, 0), [[170], [170]]),
        ((None, 0), [[170], [170]]),
    ]


def test_a_terrain_is_not_renewed_but_another_replaces_it():
    match = start(caller(), caller(), **SKIES)
    assert match.play(("gas", "wait"), ("wait", "gas")).terrain == ("gas", 1)
    assert (match.play(("wait", "calm")).terrain, match.hp) == (("calm", 5), [[180], [180]])


def test_a_terrain_outlasts_the_hero_that_started_it():
    match = start([hero(on("enter", "terrain", terrain="gas")), hero()], hero(), **SKIES)
    assert match.terrain == ("gas", 3)
    assert (match.play((1, "wait")).terrain, match.hp) == (("gas", 2), [[200, 190], [190]])


def test_a_terrain_loses_a_turn_when_a_hero_falls_and_none_for_the_replacement():
    match = start(caller(), [hero(hp=60), hero()], **SKIES).play(("gas", "wait"), ("hit", "wait"))
    assert (match.terrain, match.hp) == (("gas", 1), [[180], [0, 200]])
    assert (match.play((None, 1)).terrain, match.hp) == (("gas", 1), [[180], [0, 200]])
