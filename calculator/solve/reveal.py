"""The reveal solver: find the builds of a foe that fit what the player has seen."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from calculator.calculate import too_complex
from calculator.resolve import Calculation, unique_faults
from calculator.schemas import SideRequest
from calculator.serializers import calculator_query, set_fields
from calculator.solve.resolve import ResolvedSide, SolverResolver
from calculator.solve.schemas import MEASURES, FoeState, ObservationRequest, RevealAnswer, RevealRequest
from calculator.solve.wording import ignored_text
from core.api import fault_rows
from core.entry import Entry
from core.faults import Fault, InvalidInput
from core.odds import Budget, WorkLimit
from core.pages.links import encode
from core.schemas import JsonDict
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.display.links import CUSTOM, PREFIXES, side_pairs
from rules.engine.builds import Points, may_hold
from rules.engine.entries import Hero, Item, PackHero, Skill, Trait
from rules.engine.scenario import Scenario
from rules.engine.solve.evidence import StateEvidence
from rules.engine.solve.history import possible_states
from rules.engine.solve.observation import Figure, Observation, Order, PercentRounding, Unknowns
from rules.engine.solve.reveal import Candidate, Revealed, Sets, fewest, ranges, reveal
from rules.engine.terms import ATTACKER, DEFENDER, SIDES, STAGED_STATS, STATS
from rules.engine.unmodelled import unmodelled_warnings
from rules.sets import NamedBuild, sets_of


class RevealResult(NamedTuple):
    catalogue: Catalogue
    hero: Hero
    observations: list[Observation]
    items: list[Item | None]  # every item that was tried
    traits: list[Trait | None]
    revealed: Revealed
    warnings: list[Fault]
    budget: Budget  # what is left of the request's budget


class SetFit(NamedTuple):
    """Whether one of the foe's sets is still possible."""

    named: NamedBuild
    candidate: Candidate | None  # the set alone, if it fits
    lacks: list[Skill]  # those that the foe was seen to use


def find_builds(request: RevealRequest, repository: PackRepository) -> RevealResult:
    """Search the foe's builds for those that fit every observation. Raises `InvalidInput`."""
    catalogue = repository.require(Catalogue, request.pack)
    resolver, known = SolverResolver(catalogue, repository.suggester), SideRequest.model_construct(**dict(request.foe))
    solved = resolver.solved_side(known, ("foe",))
    resolved = [
        _observation(given, n, solved, request.rounding, resolver) for n, given in enumerate(request.observations)
    ]
    if resolver.faults or (foe := solved.side) is None:
        raise InvalidInput(unique_faults(resolver.faults))
    items: list[Item | None] = [foe.item]
    if "item" not in request.foe.model_fields_set:
        items += [item for item in catalogue.items.values() if may_hold(foe.hero, item)]
        resolver.warnings += unmodelled_warnings([(("foe", "item"), item) for item in items], catalogue)
    traits = [foe.trait] if "trait" in request.foe.model_fields_set else [None, *catalogue.traits.values()]
    observations, budget = list(filter(None, resolved)), Budget()
    try:
        resolver.warn_of_unmodelled(budget)
        revealed = reveal(foe.hero, items, traits, observations, budget)
    except WorkLimit:
        raise InvalidInput([too_complex("solver")]) from None
    return RevealResult(
        catalogue, foe.hero, observations, items, traits, revealed, unique_faults(resolver.warnings), budget
    )


def _observation(
    given: ObservationRequest, index: int, foe: ResolvedSide, rounding: PercentRounding, resolver: SolverResolver
) -> Observation | None:
    """Resolve one observation, of a hit or of who moved first. Return `None` if it is at fault."""
    path, state, bar = ("observations", index), given.foe, _percent_figure(given.foe.hp_percent or 100, rounding)
    buffs = resolver.buffs(state.buffs, (*path, "foe", "buffs"))
    if foe.side:
        stages, spent = state.stages.by_stat(), frozenset[str](state.spent or ())
        stood = foe.side._replace(stages=stages, status=state.status, spent=spent, buffs=buffs, shield=state.shield)
        foe = foe._replace(side=stood)
    sides = [resolver.known_side(given.hero, (*path, "hero")), foe]
    measures, is_hit = [name for name in MEASURES if getattr(given, name) is not None], given.seen in ("dealt", "taken")
    resolver.check_roles(given.hero, (*path, "hero"), attacks=given.seen == "dealt", defends=given.seen == "taken")
    if not is_hit:
        resolver.faults += [
            Fault("not_for_order", (*path, name)) for name in measures + ["ko"] * (given.ko is not None)
        ]
        own, other = (
            None if name is None else resolver.entry("skills", Skill, name, (*path, key))
            for key, name in (("skill", given.skill), ("foe_skill", given.foe_skill))
        )
        order = Order(given.seen == "moved_second", (own, other))
        resolver.warnings += unmodelled_warnings([(path, skill) for skill in order.skills], resolver.catalogue)
        scenario = resolver.scenario(sides, None, given.field, path)
        return scenario and Observation(scenario, DEFENDER, bar, order, _unknowns(given, index, DEFENDER))
    if given.foe_skill is not None:
        resolver.faults.append(Fault("only_for_order", (*path, "foe_skill")))
    if given.skill is None:
        resolver.faults.append(Fault("missing", (*path, "skill")))
    if len(measures) != 1:
        resolver.faults.append(Fault("one_figure", path))
    scenario = resolver.scenario(sides if given.seen == "dealt" else sides[::-1], given.skill, given.field, path)
    if scenario is None or len(measures) != 1 or given.skill is None:
        return None
    if not scenario.skill.is_attack:
        resolver.faults.append(Fault("needs_attack", (*path, "skill")))
    measure, amount = measures[0], getattr(given, measures[0])
    seen = _percent_figure(amount, rounding) if measure.endswith("percent") else Figure(amount)
    seen = seen._replace(is_hp_lost=measure.startswith("hp_lost"))
    side = DEFENDER if given.seen == "dealt" else ATTACKER
    return Observation(scenario, side, bar, seen, _unknowns(given, index, side), given.ko)


def _unknowns(given: ObservationRequest, index: int, foe_side: int) -> Unknowns:
    """Return what an observation leaves open. The first one opens the battle, at full HP and with nothing spent."""
    states: dict[int, FoeState | SideRequest] = {foe_side: given.foe, 1 - foe_side: given.hero}

    def leaving_out(*names: str) -> frozenset[int]:
        return frozenset(side for side, state in states.items() if state.model_fields_set.isdisjoint(names))

    return Unknowns(
        hp=leaving_out("hp", "hp_percent") if index else frozenset(),
        spent=leaving_out("spent") if index else frozenset(),
        stages=frozenset(
            (side, stat) for side in states for stat in STAGED_STATS if stat not in states[side].stages.model_fields_set
        ),
        status=leaving_out("status"),
        buffs=leaving_out("buffs"),
        shield=DEFENDER in leaving_out("shield"),
        terrain="terrain" not in given.field.model_fields_set,
    )


def _percent_figure(percent: float, rounding: PercentRounding) -> Figure:
    """Return an observed percent. One with a decimal is taken to come from our calculator, which rounds down."""
    if percent % 1:
        return Figure(round(10 * percent), rounding="any" if rounding == "any" else "down", out_of=1000)
    return Figure(int(percent), rounding=rounding)


def reveal_answer(result: RevealResult, page_url: str) -> RevealAnswer:
    revealed, candidates = result.revealed, sorted_candidates(result)
    items, traits = remaining_entries(result)
    example = None
    if candidates:
        first = max(candidates, key=_typicality)
        url = f"{page_url}?{query}" if (query := example_query(result, first)) else None
        example = {
            "item": _slug(first.items[0]),
            "trait": _slug(first.traits[0]),
            "points": _fewest_points(first),
            "url": url,
        }
    return RevealAnswer.model_validate(
        {
            "pack": result.catalogue.slug,
            "revision": result.catalogue.revision,
            "possible": bool(candidates),
            **_builds_fields(items, traits, revealed.points),
            "stats": {stat: {"min": low, "max": high} for stat, (low, high) in revealed.stats.items()},
            "candidates": [_builds_fields(each.items, each.traits, each.points) for each in candidates],
            "example": example,
            "sets": [set_fields(each.named) | {"fits": each.candidate is not None} for each in set_fits(result)],
            "conflict": revealed.conflict,
            "ignored": [
                {
                    "observation": one.observation,
                    "items": list(map(_slug, one.items)),
                    "cause": one.cause,
                    "message": ignored_text(one, one.observation + 1, len(items)),
                }
                for one in revealed.ignored
            ],
            "warnings": fault_rows(result.warnings),
        }
    )


def set_fits(result: RevealResult) -> list[SetFit]:
    """Try each of the foe's sets. One fits if its build remains possible, and it has every skill that the foe used."""
    if not isinstance(result.hero, PackHero):
        return []
    used = {id(skill): skill for observation in result.observations if (skill := _foes_skill(observation))}
    fits = []
    for named in sets_of(result.catalogue, result.hero):
        build = named.build
        alone = Candidate([build.item], [build.trait], tuple(1 << build.points.get(stat, 0) for stat in STATS))
        lacks = [skill for skill in used.values() if skill not in build.skills]
        is_left = any(_holds(group, alone) for group in result.revealed.candidates)
        fits.append(SetFit(named, alone if is_left and not lacks else None, lacks))
    return fits


def _foes_skill(observation: Observation) -> Skill | None:
    if isinstance(observation.seen, Order):
        return observation.seen.skills[observation.side]
    return observation.scenario.skill if observation.side == ATTACKER else None


def _holds(group: Candidate, build: Candidate) -> bool:
    """Whether a group has that one build. Traits that change the same two stats look the same in battle."""
    own, *traits = (trait and (trait.up, trait.down) for trait in (*build.traits, *group.traits))
    has_points = all(points & wanted for points, wanted in zip(group.points, build.points, strict=True))
    return has_points and own in traits and any(item is build.items[0] for item in group.items)


def remaining_entries(result: RevealResult) -> tuple[list[Entry | None], list[Entry | None]]:
    """Return the items and the traits that are still possible, in the pack's order."""
    items = {id(item) for candidate in result.revealed.candidates for item in candidate.items}
    traits = {id(trait) for candidate in result.revealed.candidates for trait in candidate.traits}
    return [item for item in result.items if id(item) in items], [t for t in result.traits if id(t) in traits]


def sorted_candidates(result: RevealResult) -> list[Candidate]:
    """Sort the candidates by first item, then first trait (none first, then in pack order), then fewest points."""
    items, traits = ({id(entry): n for n, entry in enumerate(tried)} for tried in (result.items, result.traits))
    return sorted(
        (
            each._replace(items=sorted(each.items, key=lambda item: items[id(item)]))
            for each in result.revealed.candidates
        ),
        key=lambda each: (items[id(each.items[0])], traits[id(each.traits[0])], *map(fewest, each.points)),
    )


def _typicality(candidate: Candidate) -> tuple[int, ...]:
    """Rank a candidate as an example: best if it needs no particular item or trait, and allows 0 or 30 points."""
    at_an_end = sum(bool(points & 1 or points >> 30) for points in candidate.points)
    return len(candidate.items), at_an_end, len(candidate.traits)


def example_query(result: RevealResult, candidate: Candidate, foe_skills: Sequence[Skill] = ()) -> str | None:
    """Return the calculator's query for the first hit (or else turn order), with the candidate's fewest points."""
    observations = result.observations
    if not observations:
        return None
    index = next((n for n, observation in enumerate(observations) if isinstance(observation.seen, Figure)), 0)
    scenario = _example_scenario(result, index, candidate)
    skills = tuple(tuple(foe_skills) if side == observations[index].side else () for side in SIDES)
    if isinstance(observations[index].seen, Figure):
        return calculator_query(Calculation(result.catalogue, scenario, skills=skills))
    pairs = [("pack", result.catalogue.pinned)]  # no skill was used, so the page is left to suggest some
    for prefix, side, own in zip(PREFIXES, scenario.sides, skills, strict=True):
        pairs += [(f"{prefix}.{key}", value) for key, value in side_pairs(side, own)]
    return encode([*pairs, ("terrain", scenario.terrain)] if scenario.terrain else pairs)


def _example_scenario(result: RevealResult, index: int, candidate: Candidate) -> Scenario:
    """Return an observation's scenario with the candidate's first build, in a state that gives what was seen."""
    observation, item, budget = result.observations[index], candidate.items[0], result.budget
    points, bar = _fewest_points(candidate), observation.bar
    foe = observation.scenario.sides[observation.side].rebuilt(points, candidate.traits[0])
    foe = foe._replace(item=item, hp=max(1, foe.stats["hp"] * bar.amount // bar.out_of))
    with suppress(WorkLimit):  # the build still fits, even if its state is not found
        *_, states = possible_states(result.observations[: index + 1], item, budget)
        for state in () if isinstance(states, str) else states:
            evidence = StateEvidence(observation, state, budget)
            if not evidence.obstacle and (scenario := evidence.showing(foe)):
                return scenario
    return observation.scenario.replacing(observation.side, foe)


def _fewest_points(candidate: Candidate) -> Points:
    return dict(zip(STATS, map(fewest, candidate.points), strict=True))


def _builds_fields(items: Sequence[Entry | None], traits: Sequence[Entry | None], sets: Sets) -> JsonDict:
    """Return the `items`, `traits` and `points` that describe a set of builds in the answer."""
    spans = [[{"min": low, "max": high} for low, high in ranges(points)] for points in sets]
    return {
        "items": list(map(_slug, items)),
        "traits": list(map(_slug, traits)),
        "points": dict(zip(STATS, spans, strict=True)),
    }


def _slug(entry: Entry | None) -> str | None:
    return (entry.slug or CUSTOM) if entry else None
