"""`POST /solve/reveal`: from its request to the builds that fit."""

from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field, StrictBool

from calculator.calculate import too_complex
from calculator.request import (
    FieldRequest,
    InlineHero,
    InlineItem,
    InlineSkill,
    NameOrInline,
    SideRequest,
    StagesRequest,
)
from calculator.solve.reading import KeepsNulls, SolverReader
from core.faults import Fault, InvalidInput
from core.odds import Budget, WorkLimit
from core.schemas import Reference, Schema, between
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.engine.builds import may_hold
from rules.engine.entries import Item, Skill, Trait
from rules.engine.solve.observation import Figure, Observation, Order, PercentRounding, Unknowns
from rules.engine.solve.reveal import MAX_OBSERVATIONS, Revealed, reveal
from rules.engine.terms import ATTACKER, DEFENDER, MAX_DAMAGE, Status
from rules.engine.unmodelled import unmodelled_warnings
from rules.schemas import TraitRequest


def _in_tenths(percent: float) -> float:
    if round(percent, 1) != percent:
        below = int(percent * 10)
        details = {"given": str(percent), "expected": f"{below / 10}, {(below + 1) / 10}"}
        raise Fault("not_a_choice", details=details).as_error()
    return percent


Amount = Annotated[int, between(0, 10 * MAX_DAMAGE)] | None
Percent = Annotated[float, between(0, 10 * MAX_DAMAGE), AfterValidator(_in_tenths)] | None
MEASURES = ("damage", "damage_percent", "hp_lost", "hp_lost_percent")


class HiddenFoe(KeepsNulls):
    """An `item` or a `trait` that is given (null too) is known. Otherwise any is tried."""

    hero: NameOrInline[InlineHero]
    item: NameOrInline[InlineItem] | None = None
    trait: TraitRequest | None = None


class FoeState(Schema):
    """How the foe stood at that moment. A stage or a status that is left out is any that an effect may have caused."""

    stages: StagesRequest = StagesRequest()
    status: Status = "none"
    hp_percent: Annotated[float, between(1, 100), AfterValidator(_in_tenths)] | None = Field(
        None, description="As its bar showed it; 100 is full. If left out: full in the first observation, then any."
    )
    spent: Annotated[tuple[Literal["item", "passive"], ...], Field(max_length=2)] | None = Field(
        None, description="If left out: nothing in the first observation, and any of its `once` effects after that."
    )


class ObservedField(KeepsNulls, FieldRequest):
    """A `terrain` that is given (null too) is known. Otherwise it is any that an effect may have started, or none."""


class ObservationRequest(Schema):
    """A hit takes one of the four figures, for one whole use of its `skill`."""

    seen: Literal["dealt", "taken", "moved_first", "moved_second"] = Field(
        description="By the `hero`, whose build is known."
    )
    hero: SideRequest = Field(description="What it leaves out of its state is treated as for the `foe`.")
    foe: FoeState = FoeState()
    skill: NameOrInline[InlineSkill] | None = Field(
        None, description="That of the hit. For an order, the hero’s, for its priority."
    )
    foe_skill: NameOrInline[InlineSkill] | None = Field(None, description="For an order only.")
    damage: Amount = Field(None, description="As `/calc` gives it: not capped by the HP left.")
    damage_percent: Percent = Field(None, description="Of the target’s max HP: whole, or with one decimal.")
    hp_lost: Amount = Field(None, description="What the strikes took, whatever was healed afterwards.")
    hp_lost_percent: Percent = None
    ko: StrictBool | None = Field(
        None, description="Whether the strikes took the target’s last HP. Either if left out."
    )
    field: ObservedField = ObservedField()


class RevealRequest(Schema):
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
    budget: Budget  # what is left of the request's


def investigate(request: RevealRequest, repository: PackRepository) -> Findings:
    """Raises `InvalidInput`."""
    catalogue = repository.require(Catalogue, request.pack)
    reader, known = SolverReader(catalogue, repository), SideRequest.model_construct(**dict(request.foe))
    foe = reader.solved_side(known, ("foe",))
    read = [_observation(given, n, known, request.rounding, reader) for n, given in enumerate(request.observations)]
    if reader.faults or foe is None:
        raise reader.refusal()
    items: list[Item | None] = [foe.item]
    if "item" not in request.foe.model_fields_set:
        items += [item for item in catalogue.items.values() if may_hold(foe.hero, item)]
        reader.warnings += unmodelled_warnings([(("foe", "item"), item) for item in items], catalogue)
    traits = [foe.trait] if "trait" in request.foe.model_fields_set else [None, *catalogue.traits.values()]
    observations, budget = list(filter(None, read)), Budget()
    try:
        reader.warn_of_unmodelled(budget)
        revealed = reveal(foe.hero, items, traits, observations, budget)
    except WorkLimit:
        raise InvalidInput([too_complex("solver")]) from None
    warnings = list(
        {(fault.code, fault.path, id(fault.details.get("entry"))): fault for fault in reader.warnings}.values()
    )
    return Findings(catalogue, observations, items, traits, revealed, warnings, budget)


def _observation(
    given: ObservationRequest, index: int, known: SideRequest, rounding: PercentRounding, reader: SolverReader
) -> Observation | None:
    path, state, bar = ("observations", index), given.foe, _share(given.foe.hp_percent or 100, rounding)
    foe_given = known.model_copy(update={"stages": state.stages, "status": state.status, "spent": state.spent or ()})
    hero, foe = reader.side_at(given.hero, (*path, "hero")), reader.solved_side(foe_given, ("foe",))
    sides = [(hero, given.hero, (*path, "hero")), (foe, foe_given, ("foe",))]
    measures, is_hit = [name for name in MEASURES if getattr(given, name) is not None], given.seen in ("dealt", "taken")
    reader.check_roles(given.hero, (*path, "hero"), attacks=given.seen == "dealt", defends=given.seen == "taken")
    if not is_hit:
        reader.faults += [Fault("not_for_order", (*path, name)) for name in measures + ["ko"] * (given.ko is not None)]
        own, other = (
            None if name is None else reader.entry("skills", Skill, name, (*path, key))
            for key, name in (("skill", given.skill), ("foe_skill", given.foe_skill))
        )
        order = Order(given.seen == "moved_second", (own, other))
        reader.warnings += unmodelled_warnings([(path, skill) for skill in order.skills], reader.catalogue)
        scenario = reader.scenario(sides, None, given.field, path)
        return scenario and Observation(
            scenario, DEFENDER, bar, order, _unknowns(given, index, DEFENDER, ("speed", "speed"))
        )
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
    measure, amount = measures[0], getattr(given, measures[0])
    seen = _share(amount, rounding) if measure.endswith("percent") else Figure(amount)
    seen = seen._replace(is_hp_lost=measure.startswith("hp_lost"))
    side = DEFENDER if given.seen == "dealt" else ATTACKER
    return Observation(scenario, side, bar, seen, _unknowns(given, index, side, scenario.skill.stats), given.ko)


def _unknowns(given: ObservationRequest, index: int, foe_side: int, stats: tuple[str, str]) -> Unknowns:
    """The first observation is taken to open the battle: both heroes are then at full HP, with nothing spent."""
    states: dict[int, FoeState | SideRequest] = {foe_side: given.foe, 1 - foe_side: given.hero}

    def leaving_out(*names: str) -> frozenset[int]:
        return frozenset(side for side, state in states.items() if state.model_fields_set.isdisjoint(names))

    return Unknowns(
        hp=leaving_out("hp", "hp_percent") if index else frozenset(),
        spent=leaving_out("spent") if index else frozenset(),
        stage=frozenset(side for side, state in states.items() if stats[side] not in state.stages.model_fields_set),
        status=leaving_out("status"),
        terrain="terrain" not in given.field.model_fields_set,
    )


def _share(percent: float, rounding: PercentRounding) -> Figure:
    """A decimal is taken to come from our calculator, which rounds down."""
    if percent % 1:
        return Figure(round(10 * percent), rounding="any" if rounding == "any" else "down", out_of=1000)
    return Figure(int(percent), rounding=rounding)
