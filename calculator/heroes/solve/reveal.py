"""`POST /solve/reveal`: from its request to the builds that fit."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, model_validator

from calculator.heroes.calculate import too_complex
from calculator.heroes.request import (
    FieldRequest,
    InlineHero,
    InlineItem,
    InlineSkill,
    NameOrInline,
    SideRequest,
    StagesRequest,
)
from calculator.heroes.solve.reading import SolverReader, keeping_nulls
from rules.api.builds import TraitRequest
from rules.faults import Fault, Path, Refusal
from rules.heroes.builds import may_hold
from rules.heroes.entries import Item, Skill, Trait
from rules.heroes.solve.evidence import Figure, Observation, Order, PercentRounding
from rules.heroes.solve.reveal import MAX_OBSERVATIONS, Revealed, reveal
from rules.heroes.terms import ATTACKER, DEFENDER, MAX_DAMAGE, Status
from rules.odds import Budget, WorkLimit
from rules.packs.catalogue import Catalogue
from rules.packs.shelf import DEFAULT_PACK, Shelf
from rules.shapes import Reference, Shape, between

Amount = Annotated[int, between(0, 10 * MAX_DAMAGE)] | None
MEASURES = ("damage", "damage_percent", "hp_lost", "hp_lost_percent")


class HiddenFoe(Shape):
    """An `item` or a `trait` that is given (null too) is known. Otherwise any is tried."""

    hero: NameOrInline[InlineHero]
    item: NameOrInline[InlineItem] | None = None
    trait: TraitRequest | None = None

    @model_validator(mode="before")
    @classmethod
    def _keep_nulls(cls, data: Any) -> Any:
        return keeping_nulls(data, "item", "trait")


class FoeState(Shape):
    """How the foe stood at that moment."""

    stages: StagesRequest = StagesRequest()
    status: Status = "none"
    hp_percent: Annotated[int, between(1, 100)] = 100
    spent: tuple[Literal["item", "passive"], ...] = Field((), max_length=2)


class ObservationRequest(Shape):
    """A hit takes one of the four figures, for one whole use of its `skill`."""

    seen: Literal["dealt", "taken", "moved_first", "moved_second"] = Field(
        description="By the `hero`, whose build is known."
    )
    hero: SideRequest
    foe: FoeState = FoeState()
    skill: NameOrInline[InlineSkill] | None = Field(
        None, description="That of the hit. For an order, the hero’s, for its priority."
    )
    foe_skill: NameOrInline[InlineSkill] | None = Field(None, description="For an order only.")
    damage: Amount = Field(None, description="As `/calc` gives it: not capped by the HP left.")
    damage_percent: Amount = Field(None, description="Of the target’s max HP, rounded.")
    hp_lost: Amount = Field(None, description="What the strikes took, whatever was healed afterwards.")
    hp_lost_percent: Amount = None
    field: FieldRequest = FieldRequest()


class RevealRequest(Shape):
    pack: Reference = Field(DEFAULT_PACK, description="A slug; `slug@revision` pins a revision.")
    foe: HiddenFoe
    observations: tuple[ObservationRequest, ...] = Field(max_length=MAX_OBSERVATIONS)
    rounding: PercentRounding = Field("nearest", description="Of the percents. `any` allows less than 1 either way.")


class Findings(NamedTuple):
    catalogue: Catalogue
    observations: list[Observation]
    items: list[Item | None]  # all that were tried
    traits: list[Trait | None]
    revealed: Revealed
    warnings: list[Fault]


def investigate(request: RevealRequest, shelf: Shelf) -> Findings:
    """Raises a `Refusal`."""
    catalogue = shelf.require(request.pack)
    reader, known = SolverReader(catalogue, shelf), SideRequest.model_construct(**dict(request.foe))
    foe = reader.solved_side(known, ("foe",))
    read = [
        _observation(given, known, request.rounding, reader, ("observations", n))
        for n, given in enumerate(request.observations)
    ]
    if reader.faults or foe is None:
        raise reader.refusal()
    items: list[Item | None] = [foe.item]
    if request.foe.item is None:
        items += [item for item in catalogue.items.values() if may_hold(foe.hero, item)]
        reader.warnings += [
            Fault("unmodelled", ("foe", "item"), {"entry": item}) for item in items if item and item.unmodelled
        ]
    traits, observations = (
        [None, *catalogue.traits.values()] if request.foe.trait is None else [foe.trait],
        list(filter(None, read)),
    )
    try:
        revealed = reveal(foe.hero, items, traits, observations, Budget())
    except WorkLimit:
        raise Refusal([too_complex("solver")]) from None
    warnings = list(
        {(fault.code, fault.path, id(fault.details.get("entry"))): fault for fault in reader.warnings}.values()
    )
    return Findings(catalogue, observations, items, traits, revealed, warnings)


def _observation(
    given: ObservationRequest, known: SideRequest, rounding: PercentRounding, reader: SolverReader, path: Path
) -> Observation | None:
    foe_given = known.model_copy(update=dict(given.foe))
    hero, foe = reader.side_at(given.hero, (*path, "hero")), reader.solved_side(foe_given, ("foe",))
    sides = [(hero, given.hero, (*path, "hero")), (foe, foe_given, ("foe",))]
    measures, is_hit = [name for name in MEASURES if getattr(given, name) is not None], given.seen in ("dealt", "taken")
    seen: Figure | Order
    if not is_hit:
        reader.faults += [Fault("not_for_order", (*path, name)) for name in measures]
        skills = (
            name and reader.entry("skills", Skill, name, (*path, key))
            for key, name in (("skill", given.skill), ("foe_skill", given.foe_skill))
        )
        own, other = (skill.priority if skill else 0 for skill in skills)
        seen, scenario = (
            Order(given.seen == "moved_second", (own, other)),
            reader.scenario(sides, None, given.field, path),
        )
        return scenario and Observation(scenario, DEFENDER, given.foe.hp_percent, seen)
    if given.foe_skill is not None:
        reader.faults.append(Fault("only_for_order", (*path, "foe_skill")))
    if given.skill is None:
        reader.faults.append(Fault("missing", (*path, "skill")))
    if len(measures) != 1:
        reader.faults.append(Fault("one_figure", path))
    scenario = reader.scenario(sides if given.seen == "dealt" else sides[::-1], given.skill, given.field, path)
    if scenario is None or len(measures) != 1 or given.skill is None:
        return None
    if not scenario.skill.power:
        reader.faults.append(Fault("needs_attack", (*path, "skill")))
    seen = Figure(
        getattr(given, measures[0]),
        measures[0].startswith("hp_lost"),
        rounding if measures[0].endswith("percent") else None,
    )
    return Observation(scenario, DEFENDER if given.seen == "dealt" else ATTACKER, given.foe.hp_percent, seen)
