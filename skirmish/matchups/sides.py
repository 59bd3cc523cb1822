"""Two warbands made ready to meet: each unit resolved once, as an attack's request would have it."""

from contextlib import suppress
from itertools import islice, takewhile
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StrictBool

from core.schemas import JsonDict, Schema, between
from core.wording.inexact import unmodelled_names
from core.wording.names import name_of
from packs.repository import PackRepository
from skirmish.calculator.request import AttackRequest
from skirmish.calculator.resolve import Question, resolve, with_attacker
from skirmish.engine.attack import Attack, Target
from skirmish.engine.count import schedule
from skirmish.engine.entries import Figure
from skirmish.engine.terms import MAX_ACTIONS, Band
from skirmish.engine.warband import Armed
from skirmish.warbands.odds import listed_table, target_fields, typed_target_fields
from skirmish.warbands.profiles import unit_name
from skirmish.warbands.snapshot import Snapshot
from skirmish.warbands.team import Lineup
from teambuilder.common.snapshots import without_empty

MAX_ACTIVATIONS = 3
Idle = Literal["no_skill", "out_of_range"]

# It needs no skill, so that any model resolves with it.
_STAND_IN = {"damage": 0, "damage_type": "physical", "mine": True}


class Situation(Schema):
    activations: Annotated[int, between(1, MAX_ACTIVATIONS)] = 2
    band: Band = Field("short", description="Melee weapons and mines count at short range only.")
    cover: Figure = Field(0, description="How many each shot crosses. Melee ignores it.")
    in_auras: StrictBool = Field(False, description="Each model stands inside every friendly aura.")


class Option(NamedTuple):
    """One weapon of a unit."""

    armed: Armed
    attack: Attack | None  # on a stand-in with the right cover; `None` if it is idle
    idle: Idle | None = None

    @property
    def unmodelled(self) -> list[str]:
        return [name_of(card) for card in (self.armed.weapon, self.armed.mod) if card and card.is_unmodelled]


class Fighter(NamedTuple):
    """One model of a unit."""

    name: str
    models: int
    cost: int
    fields: JsonDict  # as an attack's `attacker` or `target`
    typed_fields: JsonDict  # as the `target` of an attack in any pack
    target: Target
    options: list[Option]
    unmodelled: list[str]  # the names of the unmodelled cards that bear on it, its weapons aside


def on_one_revision(ours: Lineup, theirs: Lineup, repository: PackRepository) -> tuple[Lineup, Lineup]:
    """The first that has all their cards, of ours, theirs and the current one. With none, each keeps its own pack."""
    if ours.catalogue.slug == theirs.catalogue.slug:
        for catalogue in (ours.catalogue, theirs.catalogue, repository.latest(ours.catalogue)):
            with suppress(KeyError):
                return Snapshot.of(ours).on(catalogue), Snapshot.of(theirs).on(catalogue)
    return ours, theirs


def fighters(lineup: Lineup, situation: Situation, repository: PackRepository) -> list[Fighter]:
    warband, found = lineup.warband, []
    table = listed_table(warband, situation.in_auras)
    for index, squad in enumerate(lineup.units):
        fields = target_fields(table, table.standing[index])["target"]
        body = {"pack": lineup.catalogue.pinned, "attacker": fields, "weapon": _STAND_IN, "target": fields}
        question = resolve(AttackRequest.model_validate(body), repository)
        question = question._replace(request=question.request.model_copy(update={"band": situation.band}))
        distinct = {(each.weapon.slug, each.mod and each.mod.slug): each for each in squad.weapons}
        options = [_option(question, each, situation) for each in distinct.values()]
        name, cost = unit_name(squad), warband.model_cost(squad)
        typed, unmodelled = (
            typed_target_fields(table, table.standing[index])["target"],
            unmodelled_names(question.warnings),
        )
        found.append(Fighter(name, squad.models, cost, fields, typed, question.attack.target, options, unmodelled))
    return found


def option_fields(option: Option, situation: Situation) -> JsonDict:
    """With an `attacker` and a `target`, the request that gives the same odds."""
    weapon, mod = option.armed.weapon, option.armed.fitting_mod
    fields = {"weapon": without_empty({"card": weapon.slug, "mod": mod and mod.slug}), "band": situation.band}
    return fields | ({"cover": option.attack.target.cover, "actions": option.attack.actions} if option.attack else {})


def _option(question: Question, armed: Armed, situation: Situation) -> Option:
    weapon, mod = armed.weapon, armed.fitting_mod
    if question.attacker.skill(weapon.skill) is None and not weapon.mine:
        return Option(armed, None, "no_skill")
    if situation.band == "long" and weapon.long is None:
        return Option(armed, None, "out_of_range")
    attack = with_attacker(question._replace(weapon=weapon), question.attacker, mod)
    turns = takewhile(lambda turn: turn.activation <= situation.activations, schedule(attack))
    target = attack.target._replace(cover=situation.cover)
    return Option(armed, attack._replace(target=target, actions=len(list(islice(turns, MAX_ACTIONS)))))
