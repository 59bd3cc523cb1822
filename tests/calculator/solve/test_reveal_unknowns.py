"""What an observation leaves out is unknown, so it never rules out the true build."""

import random
from collections import Counter
from itertools import pairwise, product

import pytest
import yaml

from bench.varied_teams import varied_lineup
from core.odds import Budget
from rules.engine.battle.battle import Battle
from rules.engine.setup import Setup
from rules.engine.terms import STATS, SWITCH
from tests.calculator.solve.games import STARTER, Game, rebuilt, seeds, without
from tests.calculator.solve.test_reveal_search import REACTIONS, hit_of, holders, revealed, spent_in
from tests.rules.arena import arena_pack, buff, hit, modifier, on, side, terrain

NO_POINTS = dict.fromkeys(STATS, 0)


def test_a_foe_that_was_hit_is_not_taken_to_be_at_full_hp_again(post):
    """Vigie's SpA is ×1.2 only from 60% of its HP."""
    ressac = {"hero": "ressac", "points": {"attack": 30}}
    observations = [
        {"seen": "dealt", "hero": ressac, "skill": "anchor-swing", "hp_lost": 108},
        {"seen": "taken", "hero": ressac, "skill": "lighthouse-beam", "hp_lost": 96, "ko": False},
    ]
    foe = {"hero": "vigie", "item": None, "trait": None}
    answer = post("/solve/reveal", {"foe": foe, "observations": observations}).json()
    assert 30 in spent_in(answer["points"]["sp_attack"])


def test_a_passive_that_needs_full_hp_may_have_stopped(post):
    seen = [{"seen": "dealt", "hero": {"hero": "tisonne"}, "skill": "cinder-lance", "damage": n} for n in (64, 108)]
    body = {"foe": {"hero": "niveole"}, "observations": seen}
    assert post("/solve/reveal", body).json()["possible"]
    seen[1]["foe"] = {"hp_percent": 100}
    assert not post("/solve/reveal", body).json()["possible"]


def fits(pack, *observations):
    return revealed(Game(pack), "bob", observations)["possible"]


ANN = {"hero": "ann"}
FOG = {"fog": terrain(modifier("scale_dealt", 50))}
WALL, INVERTS = {"wall": buff(modifier("scale_taken", 50))}, modifier("invert_stages")


@pytest.mark.parametrize(
    ("pack", "damage", "as_at_first"),
    [
        ({"attacker": side(modifier("scale_dealt", 200, only_if={"hp_at_most": 30}))}, 100, {"hero": {"hp": 200}}),
        ({"skill": hit(on("use", "stage", stat="attack", by=2))}, 100, {"hero": {"stages": {"attack": 0}}}),
        (
            {"defender": side(on("struck", "stage", stat="defense", by=2))},
            25,
            {"foe": {"stages": {"defense": 0}}},
        ),
        (
            {"defender": side(on("struck", "status", status="burn", target="foe", chance=30))},
            25,
            {"hero": {"status": "none"}},
        ),
        ({"skill": hit(on("use", "terrain", terrain="fog")), "terrains": FOG}, 25, {"field": {"terrain": None}}),
        ({"defender": side(on("struck", "buff", buff="wall")), "buffs": WALL}, 25, {"foe": {"buffs": {}}}),
        (
            {"skill": hit(on("use", "stage", stat="defense", by=-2, target="foe")), "defender": side(INVERTS)},
            25,
            {"foe": {"stages": {"defense": 0}}},
        ),
        (
            {
                "skill": hit(on("use", "stage", stat="speed", by=-1, target="foe")),
                "defender": side(on("stage_dropped", "stage", stat="defense", by=2)),
            },
            25,
            {"foe": {"stages": {"defense": 0}}},
        ),
    ],
)
def test_what_may_have_changed_is_unknown_until_it_is_given(pack, damage, as_at_first):
    pack = arena_pack(**pack, traits={})
    assert fits(pack, hit_of(50), hit_of(damage))
    assert fits(pack, hit_of(50), hit_of(50))
    assert not fits(pack, hit_of(damage))
    assert not fits(pack, hit_of(50), hit_of(damage, **as_at_first | {"hero": ANN | as_at_first.get("hero", {})}))


def test_the_heros_own_once_effect_may_be_spent():
    pack = arena_pack(attacker=side(modifier("scale_dealt", 200, once=True)), traits={})
    assert fits(pack, hit_of(100), hit_of(50))
    assert not fits(pack, hit_of(100), hit_of(50, hero=ANN | {"spent": []}))


def test_a_stage_that_was_given_may_still_hold_but_no_other_is_supposed():
    pack, raised = arena_pack(traits={}), hit_of(100, hero=ANN | {"stages": {"attack": 2}})
    assert [fits(pack, raised, hit_of(damage)) for damage in (100, 50, 75)] == [True, True, False]


def test_the_foes_entry_may_have_acted_before_the_first_observation():
    pack = arena_pack(defender=side(item=[on("enter", "stage", stat="defense", by=2)]), traits={})
    assert revealed(Game(pack), "bob", [hit_of(25)])["items"] == ["charm"]


def test_a_skill_named_in_an_order_of_play_may_have_acted():
    pack = arena_pack(hit(on("use", "stage", stat="defense", by=2)), traits={})
    order = {"seen": "moved_second", "hero": ANN}
    assert fits(pack, order | {"foe_skill": "hit"}, hit_of(25))
    assert not fits(pack, order, hit_of(25))


@pytest.mark.parametrize(("ko", "defense"), [(None, range(27)), (True, range(27)), (False, range(23, 27))])
def test_hp_lost_from_an_unknown_hp_may_be_all_that_was_left(ko, defense):
    """5,040 // Def is 40 from 123 to 126."""
    seen = [{"seen": "moved_first", "hero": ANN}, hit_of(None, hp_lost=40, ko=ko)]
    answer = revealed(Game(arena_pack(traits={})), "bob", seen)
    assert spent_in(answer["points"]["defense"]) == list(defense)


def plain_outcomes(scenario, measure):
    """Each figure, with whether it was a KO, from every HP of both heroes."""
    found = set()
    for first, second in product(*(range(1, hero.stats["hp"] + 1) for hero in scenario.sides)):
        setup = Setup(scenario.with_side(0, hp=first).with_side(1, hp=second), Budget())
        setup.run.tallies = measure
        found |= {(end.tally, not end.hp[1]) for end in setup.play_use([setup.start()])}
    return found


@pytest.mark.parametrize("seed", seeds(len(REACTIONS)))
def test_skipping_hp_finds_the_same_builds_as_trying_every_hp(seed):
    """Small heroes, so that the plain search is short. The defender has the effects."""
    rng = random.Random(seed)
    effects = [
        without(effect, "once") | ({"amount": effect["amount"] // 8} if "amount" in effect else {})
        for effect in (REACTIONS[seed % len(REACTIONS)], *rng.sample(REACTIONS, rng.randint(0, 2)))
    ]
    small = {"hp": 10, "attack": 20, "defense": 20}
    skill = hit(power=12, strikes=rng.choice(([3], [1, 2], [1])))
    game = Game(arena_pack(skill, side(stats=small), side(*effects, stats=small), traits={}))
    foe_side, measure, ko = rng.choice((0, 1, 1)), rng.choice(("damage", "hp_lost")), rng.choice((None, True, False))
    ko = ko if max(skill["strikes"]) > 1 or not any(effect["do"] == "hurt" for effect in effects) else None
    own, foe, stat = ("bob", "ann")[foe_side], ("ann", "bob")[foe_side], ("attack", "defense")[foe_side]
    scenario = game.scenario({"attacker": ANN, "defender": {"hero": "bob"}, "skill": "hit"})
    shown = {
        (hp, other): {
            figure
            for figure, is_ko in plain_outcomes(rebuilt(scenario, foe_side, {"hp": hp, stat: other}, None), measure)
            if ko in (None, is_ko)
        }
        for hp, other in ((0, 0), (5, 9), (2, 30))
    }
    unstaged = {"stages": {"defense": 0}, "shield": 0}
    opening = {"seen": "moved_first", "hero": {"hero": own, "stages": {"speed": 6}}}
    for figure in rng.sample(range(16), 5):
        seen = {"seen": ("taken", "dealt")[foe_side], "hero": {"hero": own} | unstaged, "foe": unstaged, "skill": "hit"}
        answer = revealed(game, foe, [opening, seen | {measure: figure, "ko": ko}])
        for (hp, other), figures in shown.items():
            fits_it = figure in figures or bool(answer["ignored"])
            assert holders(answer, (None, None, NO_POINTS | {"hp": hp, stat: other})) == fits_it, figure


def duel_as_seen(catalogue, ours, theirs, rng):
    """The hits of a seeded battle between two heroes that only attack, as their figures alone."""
    log, own = [], {"hero": ours.hero.slug, "item": ours.item.slug, "trait": ours.trait.slug, "points": ours.points}
    battle = Battle(catalogue, [[ours.loadout], [theirs.loadout]], rng.randrange(10**6), Budget(), log)
    for _turn in range(3):
        attacks = [
            [n for n in legal if n < SWITCH and member.skills[n].is_attack]
            for legal, member in zip(battle.legal, (ours, theirs), strict=True)
        ]
        if all(attacks):
            battle.play((rng.choice(attacks[0]), rng.choice(attacks[1])))
    observations = []
    for before, event in pairwise(log):
        if event.kind == "use":
            seen = "taken" if event.side else "dealt"
            observations.append({"seen": seen, "hero": own, "skill": event.subject, "hp_lost": 0})
        elif event.kind == "strike":
            observations[-1]["hp_lost"] += before.hp[event.side] - event.hp[event.side]
            observations[-1]["ko"] = rng.choice((None, event.hp[event.side] == 0))
    return observations


def test_the_true_build_of_a_real_battle_is_never_ruled_out():
    game, tally = Game(yaml.safe_load(STARTER.read_text())), Counter()
    for seed in seeds(6):
        rng = random.Random(seed)
        ours, theirs = varied_lineup(game.catalogue, rng).members[:2]
        observations = duel_as_seen(game.catalogue, ours, theirs, rng)
        answer = revealed(game, theirs.hero.slug, observations)
        assert holders(answer, (theirs.item.slug, theirs.trait.slug, NO_POINTS | theirs.points)) == 1, seed
        tally["later observations"] += len(observations[1:])
    assert tally["later observations"] > 12


def test_an_unmodelled_terrain_that_a_possible_item_starts_is_warned_of():
    fog = {"fog": terrain() | {"unmodelled": True}}
    pack = arena_pack(defender=side(item=[on("enter", "terrain", terrain="fog")]), terrains=fog, traits={})
    assert [row["code"] for row in revealed(Game(pack), "bob", [hit_of(50)])["warnings"]] == ["unmodelled"]


def test_no_ko_by_the_strikes_allows_a_ko_by_an_effect_between_them():
    pack = arena_pack(skill=hit(strikes=[2]), defender=side(on("struck", "hurt", percent=100)), traits={})
    assert fits(pack, hit_of(50, ko=False))
