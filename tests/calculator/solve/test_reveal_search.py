"""A hidden build, what the engine shows of it, and the candidates that come back."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil, floor

import pytest

from calculator.solve.reveal import find_builds, reveal_answer
from calculator.solve.schemas import MEASURES, RevealRequest
from core.faults import InvalidInput
from core.odds import Budget, WorkLimit
from rules.engine.builds import may_hold
from rules.engine.fight import Fight
from rules.engine.run import Run
from rules.engine.scenario import Loadout
from rules.engine.setup import Setup
from rules.engine.solve.observation import Figure
from rules.engine.turn import priority_of
from tests.calculator.solve.games import Game, rebuilt, seeds, speeds, without
from tests.oracle.brute_force import STATS
from tests.rules.arena import arena_pack, hit, immune, modifier, on, side, terrain

ACTIONS = ("attack", "effect", "switched", "done")
ROUNDINGS = {
    "nearest": lambda percent: {floor(percent + Fraction(1, 2))},
    "down": lambda percent: {floor(percent)},
    "up": lambda percent: {ceil(percent)},
    "any": lambda percent: {floor(percent), ceil(percent)},
}


@pytest.mark.parametrize("rounding", ROUNDINGS)
def test_bounds_are_those_of_plain_rounding(rounding):
    for max_hp in (1, 3, 40, 99, 100, 101, 200, 253, 400):
        shown = [ROUNDINGS[rounding](Fraction(100 * figure, max_hp)) for figure in range(2 * max_hp + 1)]
        for amount in range(150):
            low, high = Figure(amount, rounding=rounding).bounds(max_hp)
            assert list(range(max(0, low), high + 1)) == [n for n, percents in enumerate(shown) if amount in percents]


def behind_the_bar(percent, max_hp, rounding):
    if percent == 100:
        return [max_hp]
    near = range(max(1, max_hp * (percent - 1) // 100), min(max_hp, max_hp * (percent + 1) // 100) + 1)
    return [hp for hp in near if percent in {max(1, n) for n in ROUNDINGS[rounding](Fraction(100 * hp, max_hp))}]


def played(scenario, is_hp_lost):
    setup = Setup(scenario, Budget(4_000))
    setup.run.tallies = "hp_lost" if is_hp_lost else "damage"
    starts = [setup.start() for _action in ACTIONS]
    for start, action in zip(starts, ACTIONS, strict=True):
        start.second.action = action
    asks = any(effect.only_if.foe_action for effect in setup.possible.effects)
    standing = [state for state in setup.play_entries(starts if asks else starts[:1]) if state.both_stand]
    return {state.tally for state in setup.play_use(standing)}


def priorities(scenario, skills):
    teams = [[Loadout(hero, [skill])] for hero, skill in zip(scenario.sides, skills, strict=True)]
    state = Fight(scenario.ruleset, teams, True).start(Budget(), scenario.terrain, scenario.terrain_turns)
    state.first.action, state.second.action = ("attack" if skill.is_attack else "effect" for skill in skills)
    return [priority_of(Run(Budget()), state, index, 0) for index in (0, 1)]


def with_any_spent(scenario, index):
    """A spent effect is as good as none."""

    def lessened(entry):
        choices = ([(effect,), ()] if effect.once else [(effect,)] for effect in entry.effects)
        return [entry.model_copy(update={"effects": sum(kept, ())}) for kept in product(*choices)]

    hero, item = scenario.sides[index].hero, scenario.sides[index].item
    for passive, held in product(lessened(hero.passive), lessened(item) if item else [None]):
        yield scenario.with_side(index, hero=hero.model_copy(update={"passive": passive}), item=held)


def _stated(side):
    """With every stage, the status, the buffs and the shield given, so that none is unknown."""
    stages, status = dict.fromkeys(STATS, 0) | (side.get("stages") or {}), side.get("status") or "none"
    return {"stages": stages, "status": status, "buffs": side.get("buffs") or {}, "shield": side.get("shield") or 0}


class Moment:
    """One random meeting with the foe, which any build can be put through."""

    def __init__(self, game, foe, rounding):
        rng, request = game.rng, game.request()
        self.game, self.rounding, self.kind = game, rounding, rng.choice(("dealt", "dealt", "taken", "order"))
        attacks = [skill["slug"] for skill in game.pack["skills"] if skill["category"] != "effect"]
        volleys = [slug for slug in attacks if max(game.catalogue.skills[slug].strikes) > 1]
        self.skills, self.measure = rng.choices(attacks + volleys, k=2), rng.choice(MEASURES)
        state = _stated(request["defender"]) | {"spent": request["defender"].get("spent")}
        state["hp_percent"] = rng.choice((100, 100, 50, 75, rng.randint(1, 20), rng.randint(1, 100)))
        hero = without(request["attacker"], "uses_left") | _stated(request["attacker"])
        hero["spent"] = hero.get("spent") or []
        hero |= {} if hero.get("hp") or hero.get("hp_percent") else {"hp_percent": 100}
        field = {"terrain": None} | (request.get("field") or {})
        self.body = {"hero": hero, "foe": state, "skill": self.skills[0], "field": field}
        self.index, sides = int(self.kind != "taken"), [hero, state | {"hero": foe}]
        attacker, defender = sides if self.index else sides[::-1]
        self.scenario = game.scenario(without(self.body, "hero", "foe") | {"attacker": attacker, "defender": defender})
        self.is_first = True

    def shows(self, item, trait, points, own_item=True):
        """At every HP that its bar may stand for."""
        catalogue, percent = self.game.catalogue, self.body["foe"]["hp_percent"]
        scenario = self.scenario.with_side(self.index, item=catalogue.items.get(item))
        scenario = scenario if own_item else scenario.with_side(1 - self.index, item=None)
        scenario = rebuilt(scenario, self.index, points, catalogue.traits.get(trait))
        hp_figures = behind_the_bar(percent, scenario.sides[self.index].stats["hp"], self.rounding)
        return {seen for hp in hp_figures for seen in self._shows(scenario.with_side(self.index, hp=hp))}

    def _shows(self, scenario):
        catalogue = self.game.catalogue
        if self.kind == "order":
            own, foes = zip(
                priorities(scenario, [catalogue.skills[s] for s in self.skills]), speeds(scenario), strict=True
            )
            return (
                {"moved_first"} if own > foes else {"moved_second"} if own < foes else {"moved_first", "moved_second"}
            )
        may_be_spent = not self.is_first and self.body["foe"]["spent"] is None
        scenarios = with_any_spent(scenario, self.index) if may_be_spent else [scenario]
        figures = {figure for one in scenarios for figure in played(one, self.measure.startswith("hp_lost"))}
        if not self.measure.endswith("percent"):
            return figures
        max_hp = scenario.sides[1].stats["hp"]
        return {shown for figure in figures for shown in ROUNDINGS[self.rounding](Fraction(100 * figure, max_hp))}

    def observe(self, build, is_first):
        """Tells whether there was anything to see."""
        self.is_first = is_first
        if options := sorted(self.shows(*build)):
            self.seen = self.game.rng.choice(options)
            order = {"seen": self.seen, "foe_skill": self.skills[1]}
            self.body |= order if self.kind == "order" else {"seen": self.kind, self.measure: self.seen}
        return bool(options)

    def fits(self, build):
        return self.seen in self.shows(*build)

    def fits_with_an_item_gone(self, build):
        cases = ((build[0], False), (None, True), (None, False)) if "remove_item" in str(self.game.pack) else ()
        return any(self.seen in self.shows(item, *build[1:], own_item) for item, own_item in cases)


def revealed(game, foe, observations, rounding="nearest"):
    request = RevealRequest.model_validate({"foe": {"hero": foe}, "observations": observations, "rounding": rounding})
    return reveal_answer(find_builds(request, game), "/").model_dump()


def spent_in(spans):
    return [spent for span in spans for spent in range(span["min"], span["max"] + 1)]


def holders(answer, build):
    item, trait, points = build
    return sum(
        item in one["items"]
        and trait in one["traits"]
        and all(any(span["min"] <= points[stat] <= span["max"] for span in one["points"][stat]) for stat in STATS)
        for one in answer["candidates"]
    )


def member(rng, candidate):
    sets = {stat: spent_in(spans) for stat, spans in candidate["points"].items()}
    points = {stat: spent[0] for stat, spent in sets.items()}
    assert sum(points.values()) <= 61
    for stat in rng.sample(STATS, 6):
        points[stat] = rng.choice([n for n in sets[stat] if n - points[stat] + sum(points.values()) <= 61])
    return rng.choice(candidate["items"]), rng.choice(candidate["traits"]), points


def test_the_candidates_are_exactly_the_builds_that_fit():
    tally = Counter()
    for seed in seeds(14):
        game = Game.random(seed, traits=3)
        rng, foe, rounding = game.rng, f"hero-{seed % 4}", game.rng.choice(list(ROUNDINGS))
        hero, traits = game.catalogue.heroes[foe], [None, *game.catalogue.traits]
        items = [None, *(slug for slug, item in game.catalogue.items.items() if may_hold(hero, item))]
        hidden = rng.choice(items), rng.choice(traits), game.points(rng.choice((61, rng.randint(0, 61))))
        drawn, moments = [Moment(game, foe, rounding) for _ in range(rng.randint(1, 4))], []
        try:
            for moment in drawn:
                moments += [moment] * moment.observe(hidden, is_first=not moments)
            answer = revealed(game, foe, [moment.body for moment in moments], rounding)
            assert (holders(answer, hidden), answer["conflict"]) == (1, None), seed
            inside = [member(rng, rng.choice(answer["candidates"])) for _ in range(30)]
            near = [(i, t, points | {rng.choice(STATS): rng.randint(0, 30)}) for i, t, points in inside]
            near += [(rng.choice(items), rng.choice(traits), points) for _, _, points in inside]
            far = [(rng.choice(items), rng.choice(traits), game.points(rng.randint(0, 61))) for _ in range(30)]
            for build in [*inside, *near, *far, tuple(answer["example"][k] for k in ("item", "trait", "points"))]:
                if sum(build[2].values()) <= 61:
                    ignored = [one["observation"] for one in answer["ignored"] if build[0] in one["items"]]
                    misfits = [one for n, one in enumerate(moments) if n not in ignored and not one.fits(build)]
                    fits = not misfits
                    if holders(answer, build) != fits:
                        assert misfits, (seed, build)
                        assert all(moment.fits_with_an_item_gone(build) for moment in misfits), (seed, build)
                    assert not fits or all(build[2][stat] in spent_in(answer["points"][stat]) for stat in STATS)
                    tally[fits] += 1
        except WorkLimit:
            tally["left out"] += 1
        except InvalidInput as error:
            if [fault.code for fault in error.faults] != ["too_complex"]:
                raise
            tally["too complex"] += 1
    assert min(tally[True], tally[False]) > 200


def hit_of(damage, **more):
    return {"seen": "dealt", "hero": {"hero": "ann"}, "skill": "hit", "damage": damage, **more}


def test_an_item_that_halves_twice_is_not_taken_for_one_that_halves_once():
    """The ring's terrain lists its one effect a second time."""
    half = modifier("scale_taken", 50)
    pack = arena_pack(terrains={"fog": terrain(half)}, traits={})
    pack["items"][0]["effects"] = [half, on("turn_end", "terrain", terrain="fog")]
    pack["items"][1]["effects"] = [half, half]
    assert revealed(Game(pack), "bob", [hit_of(25)])["items"] == ["ring"]


@pytest.mark.parametrize(
    ("damages", "conflict"), [((50, 50), None), ((50, 99), [1]), ((50, 50, 40, 45), [0, 2]), ((50, 40, 99), [2])]
)
def test_a_conflict_is_the_fewest_observations_that_disagree(damages, conflict):
    answer = revealed(Game(arena_pack()), "bob", list(map(hit_of, damages)))
    assert (answer["conflict"], answer["possible"], bool(answer["candidates"])) == (conflict, *[not conflict] * 2)


def test_observations_that_need_more_than_61_points_together_disagree():
    """38 needs 30 points in Def, 65 needs 29 in Atk, and outrunning 103 needs 3 in Spe."""
    game = Game(arena_pack(traits={"keen": ("sp_attack", "sp_defense")}))
    seen = [hit_of(38), hit_of(65, seen="taken")]
    for speed, conflict in ((2, None), (3, [0, 1, 2])):
        order = {"seen": "moved_second", "hero": {"hero": "ann", "points": {"speed": speed}}}
        assert revealed(game, "bob", [*seen, order])["conflict"] == conflict


def test_a_threshold_tells_even_max_hp_from_odd():
    """Rounded up, 50% is half at most, which an odd max HP misses."""
    pack = arena_pack(defender=side(modifier("scale_taken", 50, only_if={"hp_at_least": 50})), traits={})
    answer = revealed(Game(pack), "bob", [hit_of(25, foe={"hp_percent": 50})], "up")
    assert spent_in(answer["points"]["hp"]) == list(range(0, 31, 2))


def test_an_item_that_acts_between_two_strikes():
    """Two equal strikes cannot come to 83, which is 50 and then 33."""
    pack = arena_pack(hit(strikes=[2]), defender=side(item=[on("struck", "stage", stat="defense", by=1)]))
    assert revealed(Game(pack), "bob", [hit_of(83)])["items"] == ["charm"]


def test_damage_stops_with_the_strike_that_downs_the_foe():
    """51 HP outlasts the first strike of 50, and shows as 25% from 201 HP. 50 HP does so up to 204."""
    game = Game(arena_pack(hit(strikes=[2]), traits={}))
    for damage, points in ((50, range(5)), (100, range(1, 31))):
        answer = revealed(game, "bob", [hit_of(damage, foe={"hp_percent": 25})])
        assert spent_in(answer["points"]["hp"]) == list(points)


@pytest.mark.parametrize(("rounding", "points"), [("nearest", range(1, 11)), ("down", range(6)), ("up", range(5, 16))])
def test_a_finishing_blow_takes_any_hp_that_the_bar_may_stand_for(rounding, points):
    """41 HP is 20.5% of 200, 20% of 205, 19.52% of 210 and 19.07% of 215."""
    seen = hit_of(None, hp_lost=41, foe={"hp_percent": 20})
    game = Game(arena_pack(hit(power=240), traits={}))
    assert spent_in(revealed(game, "bob", [seen], rounding)["points"]["hp"]) == list(points)


@pytest.mark.parametrize(
    ("second", "fits"), [({}, True), ({"spent": ["item", "passive"]}, True), ({"spent": []}, False)]
)
@pytest.mark.parametrize("holder", ["item", "passive"])
def test_what_acts_once_may_be_spent_after_the_first_observation(holder, second, fits):
    half = modifier("scale_taken", 50, once=True)
    game = Game(arena_pack(defender=side(item=[half]) if holder == "item" else side(half), traits={}))
    assert revealed(game, "bob", [hit_of(25), hit_of(50, foe=second)])["possible"] == fits


def test_nothing_is_spent_at_the_first_observation():
    game = Game(arena_pack(defender=side(modifier("scale_taken", 50, once=True)), traits={}))
    assert revealed(game, "bob", [hit_of(50), hit_of(25)])["conflict"] == [0]


def test_one_of_an_items_effects_may_be_spent_without_the_other():
    halves = [
        modifier("scale_taken", 50, once=True, only_if={"status": status}) for status in ("none", ["none", "burn"])
    ]
    game = Game(arena_pack(defender=side(item=halves), traits={}))
    assert revealed(game, "bob", [hit_of(25, foe={"status": "burn"}), hit_of(25)])["items"] == ["charm"]


REACTIONS = [
    on("hp_lost", "heal", percent=30, once=True, only_if={"hp_at_most": 40}),
    on("struck", "heal", amount=30),
    on("struck", "heal", percent=11, chance=50),
    on("struck", "hurt", percent=7),
    on("struck", "hurt", percent=20, target="foe"),
    on("struck", "hurt", amount=25, target="foe"),
    on("struck", "stage", stat="defense", by=-1, only_if={"hp_at_most": 70}),
    modifier("endure", once=True, only_if={"hp_at_least": 10}),
    modifier("endure", only_if={"foe_hp_at_most": 30}),
    modifier("scale_taken", 50, only_if={"hp_at_least": 88}),
    modifier("scale_taken", 150, only_if={"foe_hp_at_most": 30}),
    on("struck", "shield", percent=9),
    on("hp_lost", "shield", amount=16, only_if={"hp_at_most": 60}),
    on("struck", "hurt", percent=8, of="max_hp", target="foe"),
    on("struck", "heal", percent=3, of="defense"),
]
HALVED_MIDWAY = modifier("scale_taken", 50, only_if={"hp_at_most": 79, "hp_at_least": 53})


def expect_plain_play(effects, skill, index, percent, measure, own_percent=100, shield=0):
    """Over a grid of builds. The defender has the effects, and `index` is the foe's side."""
    game = Game(arena_pack(skill, defender=side(*effects), traits={}))
    own, foe = {"hero": ("bob", "ann")[index], "hp_percent": own_percent}, {"hero": ("ann", "bob")[index]}
    (attacker, defender), stat = (own, foe) if index else (foe, own), ("attack", "defense")[index]
    defender["shield"] = shield
    scenario, builds = game.scenario({"attacker": attacker, "defender": defender, "skill": "hit"}), {}
    for hp_points, points in product(range(0, 31, 2), range(0, 31, 3)):
        built = rebuilt(scenario, index, {"hp": hp_points, stat: points}, None)
        for hp in behind_the_bar(percent, 200 + hp_points, "nearest"):
            for figure in played(built.with_side(index, hp=hp), measure == "hp_lost"):
                builds.setdefault(figure, set()).add((hp_points, points))
    for figure in sorted(builds)[:: 1 + len(builds) // 6]:
        seen = {"seen": ("taken", "dealt")[index], "hero": own, "skill": "hit", measure: figure}
        found = {
            pair
            for one in revealed(game, foe["hero"], [seen | {"foe": without(foe, "hero") | {"hp_percent": percent}}])[
                "candidates"
            ]
            for pair in product(spent_in(one["points"]["hp"]), spent_in(one["points"][stat]))
        }
        assert {(hp, other) for hp, other in found if hp % 2 == other % 3 == 0} == builds[figure], figure


@pytest.mark.parametrize("seed", seeds(len(REACTIONS)))
def test_a_play_is_shared_only_where_it_would_go_the_same_way(seed):
    rng = random.Random(seed)
    effects = REACTIONS[seed % len(REACTIONS)], *rng.sample(REACTIONS, rng.randint(0, 2))
    skill = hit(power=rng.choice((60, 90)), strikes=rng.choice(([1], [3], [2, 4], [2, 4])))
    index, percent = int(rng.random() < 0.7), rng.choice((100, 88, 55, 30, 12))
    expect_plain_play(effects, skill, index, percent, rng.choice(("damage", "hp_lost")), rng.choice((100, 15)))


@pytest.mark.parametrize(
    ("effects", "percent"),
    [
        ([on("struck", "hurt", percent=55)], 100),
        ([on("struck", "heal", amount=100), on("struck", "hurt", amount=190)], 70),
        ([on("struck", "heal", amount=100), on("struck", "hurt", amount=190)], 90),
        ([on("struck", "heal", amount=107), on("struck", "hurt", amount=168)], 70),
        ([on("struck", "heal", amount=107), on("struck", "hurt", amount=100), HALVED_MIDWAY], 70),
        ([on("struck", "heal", amount=200), on("struck", "hurt", amount=43), HALVED_MIDWAY], 70),
        ([on("struck", "heal", percent=10), HALVED_MIDWAY], 90),
    ],
)
@pytest.mark.parametrize("measure", ["damage", "hp_lost"])
def test_a_share_of_max_hp_and_a_heal_to_the_full_differ_with_each_max_hp(effects, percent, measure):
    expect_plain_play(effects, hit(strikes=[2]), 1, percent, measure)


@pytest.mark.parametrize(
    ("skill", "index", "percent", "shield"),
    [
        (hit(), 1, 12, 20),
        (hit(strikes=[3]), 1, 30, 70),
        (hit(power=300, power_scales_with="hp"), 0, 55, 0),
        (hit(power=300, power_scales_with="foe_missing_hp"), 1, 45, 0),
        (hit(power_scales_with="foe_hp", strikes=[2]), 1, 100, 0),
        (hit(power_scales_with="foe_hp", strikes=[2]), 0, 60, 0),
        (hit(on("before_use", "hurt", percent=80, of="foe_hp", target="foe")), 1, 100, 0),
        (hit(on("before_use", "hurt", percent=20, target="foe")), 1, 40, 0),
        (hit(on("before_use", "shield", percent=10, target="foe")), 1, 100, 0),
        ({"category": "physical", "damage": 50}, 1, 23, 0),
    ],
)
def test_shields_and_skills_that_follow_hp(skill, index, percent, shield):
    expect_plain_play([], skill, index, percent, "hp_lost", shield=shield)


def test_the_heros_own_effect_may_read_the_foes_hp():
    expect_plain_play([modifier("endure", only_if={"foe_hp_at_most": 30})], hit(), 0, 30, "hp_lost", own_percent=15)


@pytest.mark.parametrize(
    ("trigger", "immunity"),
    [
        (on("struck", "stage", stat="attack", by=-2, target="foe"), "stage_drops"),
        (on("struck", "status", status="burn", target="foe"), "burn"),
        (on("struck", "status", status="burn", target="foe"), "burn_penalty"),
        (on("struck", "hurt", percent=100, target="foe"), "indirect"),
        (on("struck", "terrain", terrain="fog"), "terrain"),
    ],
)
def test_an_immunity_that_is_asked_for_tells_an_item_apart(trigger, immunity):
    """Only with it can both strikes deal 65, the most that one can."""
    fog = {"fog": terrain(modifier("scale_dealt", 50))}
    pack = arena_pack(hit(strikes=[2]), side(trigger), side(item=[immune(immunity)]), terrains=fog, traits={})
    assert revealed(Game(pack), "bob", [hit_of(130, seen="taken")])["items"] == ["charm"]
