"""What the reveal solver follows of buffs, shields and rarer effects, and how it says that it cannot."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from core.faults import InvalidInput
from core.odds import Budget, WorkLimit
from rules.engine.battle.battle import Battle
from rules.engine.builds import may_hold
from rules.engine.scenario import Loadout, Side
from rules.engine.solve import vocabulary
from rules.engine.terms import STAGED_STATS, SWITCH
from tests.calculator.solve.games import STARTER, Game, seeds
from tests.calculator.solve.test_reveal_search import hit_of, holders, revealed, spent_in
from tests.conftest import read_pack
from tests.rules.arena import arena_pack, buff, hazard, hit, modifier, on, side

ANN = {"hero": "ann"}
HALF = modifier("scale_taken", 50)
ORDER = {"seen": "moved_first", "hero": ANN | {"points": {"speed": 30}}}


def answer_to(pack, *observations):
    return revealed(Game(arena_pack(**pack, traits={})), "bob", observations)


def ignored(answer):
    return [(one["observation"], one["cause"], one["items"]) for one in answer["ignored"]]


@pytest.mark.parametrize(
    ("pack", "seen", "cause"),
    [
        ({"skill": hit(attack_stat="foe_attack")}, hit_of(7), "second_stat"),
        ({"skill": hit(power_scales_with="foe_hp")}, hit_of(7), "unknown_hp"),
        ({"skill": hit(power_scales_with="hp")}, hit_of(7), "unknown_hp"),
        ({"skill": hit(power_scales_with="foe_hp", strikes=[2])}, hit_of(7, foe={"hp_percent": 50}), "unknown_hp"),
        (
            {"defender": side(on("turn_end", "shield", percent=43, of="speed"))},
            hit_of(None, hp_lost=7),
            "unknown_shield",
        ),
        ({"skill": hit(on("before_use", "hurt", percent=9, of="foe_defense"))}, hit_of(7), "many_states"),
        ({"defender": side(modifier("shift_priority", by=-1, only_if={"tag": "slow"}))}, None, "unknown_skill"),
    ],
)
def test_an_observation_that_cannot_be_followed_rules_nothing_out_and_says_why(pack, seen, cause):
    opening = ORDER | {"skill": "hit", "foe_skill": "hit"}
    answer = answer_to(pack, opening, seen or {"seen": "moved_first", "hero": ANN})
    assert ignored(answer) == [(1, cause, [None, "ring", "charm"])]
    assert answer["ignored"][0]["message"].startswith("Observation 2 tells nothing. ")
    assert answer["candidates"] == answer_to(pack, opening)["candidates"]


def test_one_item_that_cannot_be_followed_leaves_the_others_exact():
    pack = {"skill": hit(strikes=[2]), "defender": side(item=[on("struck", "shield", percent=9, of="speed")])}
    answer = answer_to(pack, hit_of(100))
    assert ignored(answer) == [(0, "second_stat", ["charm"])]
    assert answer["ignored"][0]["message"] == (
        "Observation 1 tells nothing if the foe has Charm. It depends on a second stat of the foe’s."
    )
    defense = [(one["items"], spent_in(one["points"]["defense"])) for one in answer["candidates"]]
    assert defense == [([None, "ring"], [0]), (["charm"], list(range(31)))]


def test_too_many_possible_buffs_are_asked_for():
    many = {f"b{n}": buff(modifier("scale_taken", 90 - n)) for n in range(8)}
    pack = {"defender": side(*[on("enter", "buff", buff=slug) for slug in many]), "buffs": many}
    assert ignored(answer_to(pack, hit_of(45)))[0][1] == "many_states"
    answer = answer_to(pack, hit_of(45, foe={"buffs": {"b0": None}}))
    assert (answer["ignored"], spent_in(answer["points"]["defense"])) == ([], [0])


def test_an_effect_that_the_search_does_not_know_is_not_guessed_at(monkeypatch):
    monkeypatch.setattr(vocabulary, "MOMENTS", vocabulary.MOMENTS - {"scale_taken"})
    assert ignored(answer_to({"defender": side(item=[HALF])}, hit_of(50))) == [(0, "unknown_effect", ["charm"])]


CHARGE = on("before_use", "cancel", only_if={"not_buff": "ready"}), on("before_use", "buff", buff="ready")
LAYS = side(on("enter", "hazard", hazard="tar"))


@pytest.mark.parametrize(
    ("pack", "seen"),
    [
        ({}, hit_of(None, hp_lost=30, foe={"shield": 20})),
        ({"buffs": {"wall": buff(HALF)}}, hit_of(25, foe={"buffs": {"wall": None}})),
        ({"skill": hit(*CHARGE), "buffs": {"ready": buff()}}, hit_of(50)),
        ({"skill": hit(on("before_use", "cancel", only_if={"foe_action": "attack"}))}, hit_of(50)),
        ({"skill": hit(modifier("ignore_stages"))}, hit_of(50, foe={"stages": {"defense": 4}})),
        ({"skill": hit(on("before_use", "reset_stages", target="foe"))}, hit_of(50, foe={"stages": {"defense": 4}})),
        ({"skill": hit(modifier("most_strikes"), strikes=[1, 2], power=60)}, hit_of(50)),
        ({"defender": LAYS, "hazards": {"tar": hazard(on("enter", "status", status="burn"))}}, hit_of(25)),
    ],
)
def test_these_are_followed_exactly(pack, seen):
    answer = answer_to(pack, seen)
    assert answer["ignored"] == []
    assert spent_in(answer["points"]["defense"]) == [0]


def test_an_item_may_be_gone_once_something_may_have_removed_it():
    pack = {"skill": hit(on("use", "remove_item", target="foe")), "defender": side(item=[HALF])}
    assert answer_to(pack, hit_of(25), hit_of(50))["items"] == ["charm"]
    assert not answer_to(pack, hit_of(50), hit_of(25))["possible"]


def test_a_shield_is_whole_until_it_is_struck_and_gone_once_hp_is_lost():
    """A tenth of 200 to 209 HP is 20, which leaves 30 of a hit of 50."""
    pack, taken = {"defender": side(item=[on("enter", "shield", percent=10, of="hp")])}, {"damage": None, "ko": False}
    answer = answer_to(pack, hit_of(**taken, hp_lost=30), hit_of(**taken, hp_lost=50))
    assert (answer["items"], answer["ignored"], spent_in(answer["points"]["hp"])) == (["charm"], [], list(range(10)))
    assert not answer_to(pack, hit_of(**taken, hp_lost=30), hit_of(**taken, hp_lost=30))["possible"]
    assert ignored(answer_to(pack, hit_of(50), hit_of(**taken, hp_lost=45))) == [(1, "unknown_shield", ["charm"])]


def test_a_shield_that_an_order_of_play_names_may_come_after_that_turns_hit():
    pack = {"skill": hit(on("use", "shield", amount=20))}
    hits = [hit_of(None, hp_lost=lost, ko=False) for lost in (50, 30)]
    answer = answer_to(pack, ORDER | {"foe_skill": "hit"}, *hits)
    assert (answer["ignored"], spent_in(answer["points"]["defense"])) == ([], [0])


def test_an_attack_that_an_order_of_play_names_may_have_worn_a_shield_down_unless_its_hit_follows():
    pack, order = {"defender": side(on("enter", "shield", amount=20))}, ORDER | {"skill": "hit"}
    seen = hit_of(None, hp_lost=30, ko=False)
    assert answer_to(pack, order, seen)["ignored"] == []
    assert ignored(answer_to(pack, order, ORDER, seen))[0][:2] == (2, "unknown_shield")


def test_a_shift_of_priority_explains_who_moved_first():
    seen = {"seen": "moved_second", "hero": ANN | {"stages": {"speed": 2}}}
    assert answer_to({"defender": side(item=[modifier("shift_priority", by=1)])}, seen)["items"] == ["charm"]


def test_a_fixed_damage_tells_max_hp_alone():
    answer = answer_to({"skill": {"category": "physical", "damage": 50}}, hit_of(None, damage_percent=25))
    assert (spent_in(answer["points"]["hp"]), len(spent_in(answer["points"]["defense"]))) == (list(range(5)), 31)


def told(rng, hero, is_foe, always_hp=False):
    """Some of what a player could read of a hero."""
    percent = max(1, 100 * hero.hp // hero.max_hp)
    facts = {
        "stages": {stat: hero.stage(stat) for stat in STAGED_STATS},
        "status": hero.status,
        "buffs": dict.fromkeys(slug for slug, _turns in hero.buffs),
        "shield": hero.shield,
    }
    hp = {"hp_percent": percent} if is_foe else {"hp": hero.hp}
    return {key: fact for key, fact in facts.items() if rng.random() < 0.5} | (
        hp if always_hp or rng.random() < 0.7 else {}
    )


def hits_in(events, skills, rng):
    """Each use that struck, with its user."""
    found = []
    for before, event in pairwise(events):
        if event.kind == "use":
            found.append((event.side, {"seen": "taken" if event.side else "dealt", "skill": event.subject}))
            measure = rng.choice(("damage", "hp_lost"))
        elif event.kind == "strike":
            user, seen = found[-1]
            lost = before.hp[event.side] - event.hp[event.side]
            seen[measure] = seen.get(measure, 0) + (event.amount if measure == "damage" else lost)
            if skills[user].strikes == (1,):
                seen["ko"] = rng.choice((None, event.hp[event.side] == 0))
    return [(user, seen) for user, seen in found if len(seen) > 2]


def battle_as_seen(catalogue, loadouts, rng):
    """Up to three turns of a seeded battle between two heroes: who moved first with what, and each hit."""
    log, observations, ours = [], [], loadouts[0].side
    own = {"hero": ours.hero.slug, "item": ours.item and ours.item.slug, "points": ours.points}
    battle = Battle(catalogue, [[loadout] for loadout in loadouts], rng.randrange(10**6), Budget(), log)
    for turn in range(3):
        if battle.state.over or max(map(min, battle.legal)) >= SWITCH:
            break
        pair, state, start = tuple(map(rng.choice, battle.legal)), battle.state, len(log)
        skills = [loadout.skills[choice] for loadout, choice in zip(loadouts, pair, strict=True)]
        stood = {"hero": own | told(rng, state.first, False, not turn), "foe": told(rng, state.second, True, not turn)}
        battle.play(pair)
        movers = list(dict.fromkeys(event.side for event in log[start:] if event.kind in ("use", "cancel")))
        if len(movers) < 2:
            break
        order = {"seen": ("moved_first", "moved_second")[movers[0]], "skill": skills[0].slug}
        hits = hits_in(log[start - 1 :], skills, rng)
        if not turn or len(hits) < 2 or rng.random() < 0.5:
            observations.append(order | {"foe_skill": skills[1].slug} | stood)
        for user, seen in hits:
            observations.append(seen | (stood if user == movers[0] else {"hero": own}))
    return observations


@pytest.mark.parametrize("name", ["random", "arsenal.yaml", "rarities.yaml", "starter"])
def test_the_true_build_of_a_real_battle_is_never_ruled_out(name):
    tally, fixed = Counter(), name != "random" and Game(read_pack(str(STARTER) if name == "starter" else name))
    for seed in seeds(6 if fixed else 40):
        game, rng = fixed or Game.random(seed, wide=True), random.Random(seed)
        catalogue, loadouts, game.rng = game.catalogue, [], rng
        for trait in (None, rng.choice(list(catalogue.traits.values()))):
            hero = rng.choice([hero for hero in catalogue.heroes.values() if hero.skills])
            item = rng.choice([None, *(item for item in catalogue.items.values() if may_hold(hero, item))])
            skills = [catalogue.skills[slug] for slug in rng.sample(hero.skills, min(4, len(hero.skills)))]
            loadouts.append(Loadout(Side.fresh(hero, game.points(rng.randint(0, 61)), trait, item), skills))
        foe = loadouts[1].side
        try:
            observations = battle_as_seen(catalogue, loadouts, rng)
            answer = revealed(game, foe.hero.slug, observations, "down")
        except (WorkLimit, InvalidInput) as error:
            assert [fault.code for fault in getattr(error, "faults", ())] in ([], ["too_complex"]), seed  # noqa: PT017
            tally["too complex"] += 1
            continue
        item = foe.item and foe.item.slug
        assert holders(answer, (item, foe.trait.slug, foe.points)) == 1, seed
        tally["ignored"] += sum(item in one["items"] for one in answer["ignored"])
        tally["observations"] += len(observations)
        tally["battles"] += 1
    assert tally["observations"] > 2 * tally["ignored"] + tally["battles"] > 5 * tally["too complex"]
