"""The answer of `POST /solve/reveal`."""

from contextlib import suppress

from pydantic import Field

from calculator.link import question_query
from calculator.resolve import Question
from calculator.solve.reveal import Findings
from core.api import Answer, FaultRow, fault_rows
from core.entry import Entry
from core.odds import WorkLimit
from core.pages.links import encode
from rules.display.links import CUSTOM, PREFIXES, side_pairs
from rules.engine.scenario import Scenario
from rules.engine.solve.evidence import StateEvidence
from rules.engine.solve.history import possible_states
from rules.engine.solve.observation import Figure
from rules.engine.solve.reveal import Candidate, Sets, fewest, ranges
from rules.engine.terms import STATS
from rules.schemas import Stats


class Span(Answer):
    min: int
    max: int


class PointSets(Answer):
    hp: list[Span]
    attack: list[Span]
    defense: list[Span]
    sp_attack: list[Span]
    sp_defense: list[Span]
    speed: list[Span]


class CandidateAnswer(Answer):
    """Any of these items, with any of these traits and any of these points that come to 61 at most, fits."""

    items: list[str | None]
    traits: list[str | None]
    points: PointSets


class Example(Answer):
    item: str | None
    trait: str | None
    points: Stats
    url: str | None = Field(description="The calculator on the first hit, with this build.")


class RevealAnswer(Answer):
    pack: str
    revision: str
    possible: bool
    points: PointSets = Field(description="By stat, all the points that some build that fits has.")
    stats: dict[str, Span] = Field(description="By stat, the least and the greatest built figure.")
    items: list[str | None]
    traits: list[str | None]
    candidates: list[CandidateAnswer] = Field(description="Every build that fits is in exactly one.")
    example: Example | None
    conflict: list[int] | None = Field(description="If nothing fits: a smallest set of observations that disagree.")
    warnings: list[FaultRow]


def reveal_answer(findings: Findings, page_url: str) -> RevealAnswer:
    revealed, candidates = findings.revealed, in_order(findings)
    items, traits = still_possible(findings)
    example = None
    if candidates:
        first = max(candidates, key=_plainness)
        points = Stats.model_validate(dict(zip(STATS, map(fewest, first.points), strict=True)))
        url = f"{page_url}?{query}" if (query := example_query(findings, first)) else None
        example = Example(item=_slug(first.items[0]), trait=_slug(first.traits[0]), points=points, url=url)
    return RevealAnswer.model_validate(
        {
            "pack": findings.catalogue.slug,
            "revision": findings.catalogue.revision,
            "possible": bool(candidates),
            "points": _point_sets(revealed.points),
            "stats": {stat: {"min": low, "max": high} for stat, (low, high) in revealed.stats.items()},
            "items": list(map(_slug, items)),
            "traits": list(map(_slug, traits)),
            "candidates": [
                {
                    "items": list(map(_slug, c.items)),
                    "traits": list(map(_slug, c.traits)),
                    "points": _point_sets(c.points),
                }
                for c in candidates
            ],
            "example": example,
            "conflict": revealed.conflict,
            "warnings": fault_rows(findings.warnings),
        }
    )


def still_possible(findings: Findings) -> tuple[list[Entry | None], list[Entry | None]]:
    """The items and the traits, in the pack's order."""
    left = {
        id(entry)
        for candidate in findings.revealed.candidates
        for entry in (*candidate.items, *candidate.traits)
        if entry
    }
    no_item, no_trait = (any(None in c[part] for c in findings.revealed.candidates) for part in (0, 1))
    return (
        [item for item in findings.items if (id(item) in left if item else no_item)],
        [trait for trait in findings.traits if (id(trait) in left if trait else no_trait)],
    )


def in_order(findings: Findings) -> list[Candidate]:
    """By their first item, then their first trait, as the pack lists them after none; then by their fewest points."""
    items, traits = ({id(entry): n for n, entry in enumerate(tried)} for tried in (findings.items, findings.traits))
    return sorted(
        (
            one._replace(items=sorted(one.items, key=lambda item: items[id(item)]))
            for one in findings.revealed.candidates
        ),
        key=lambda one: (items[id(one.items[0])], traits[id(one.traits[0])], *map(fewest, one.points)),
    )


def _plainness(candidate: Candidate) -> tuple[int, ...]:
    """It needs no particular item or trait, and may have its stats at 0 or 30, as players build."""
    at_an_end = sum(bool(points & 1 or points >> 30) for points in candidate.points)
    return len(candidate.items), at_an_end, len(candidate.traits)


def example_query(findings: Findings, candidate: Candidate) -> str | None:
    """The calculator's parameters for the first hit, or else the first order, with the candidate's fewest points."""
    observations = findings.observations
    if not observations:
        return None
    index = next((n for n, observation in enumerate(observations) if isinstance(observation.seen, Figure)), 0)
    hit, scenario = observations[index], _example_scenario(findings, index, candidate)
    if not isinstance(hit.seen, Figure):  # no skill was used, so the page is to suggest them
        pairs = [
            (f"{p}.{key}", value)
            for p, one in zip(PREFIXES, scenario.sides, strict=True)
            for key, value in side_pairs(one, ())
        ]
        return encode(
            [("pack", findings.catalogue.pinned), *pairs, *[("terrain", scenario.terrain)] * bool(scenario.terrain)]
        )
    return question_query(Question(findings.catalogue, scenario, ((), ()), []))


def _example_scenario(findings: Findings, index: int, candidate: Candidate) -> Scenario:
    """That observation with the candidate's first build, in a state that gives what was seen."""
    observation, item, budget = findings.observations[index], candidate.items[0], findings.budget
    points, bar = dict(zip(STATS, map(fewest, candidate.points), strict=True)), observation.bar
    foe = observation.scenario.sides[observation.side].rebuilt(points, candidate.traits[0])
    foe = foe._replace(item=item, hp=max(1, foe.stats["hp"] * bar.amount // bar.out_of))
    with suppress(WorkLimit):  # the build fits all the same
        *_, states = possible_states(findings.observations[: index + 1], item, budget)
        for state in states:
            if scenario := StateEvidence(observation, state, budget).showing(foe):
                return scenario
    return observation.scenario.replacing(observation.side, foe)


def _point_sets(sets: Sets) -> dict[str, list[dict[str, int]]]:
    return {
        stat: [{"min": low, "max": high} for low, high in ranges(points)]
        for stat, points in zip(STATS, sets, strict=True)
    }


def _slug(entry: Entry | None) -> str | None:
    return (entry.slug or CUSTOM) if entry else None
