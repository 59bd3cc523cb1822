"""Two warbands made ready to meet: each unit resolved once, as an attack's request would have it."""

from contextlib import suppress
from itertools import islice, takewhile
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StrictBool

from core.schemas import JsonDict, Schema, between
from core.wording.faults import unmodelled_names
from core.wording.names import name_of
from packs.repository import PackRepository
from skirmish.calculator.resolve import ResolvedAttack, resolve, with_attacker
from skirmish.calculator.schemas import AttackRequest
from skirmish.engine.attack import Attack, Target
from skirmish.engine.count import schedule
from skirmish.engine.entries import Figure
from skirmish.engine.terms import MAX_ACTIONS, Band
from skirmish.engine.warband import CarriedWeapon
from skirmish.warbands.attack_fields import listed_table, target_fields, typed_target_fields
from skirmish.warbands.lineup import WarbandLineup
from skirmish.warbands.profiles import unit_name
from skirmish.warbands.store import WarbandSnapshot
from teambuilder.common.snapshots import without_empty

MAX_ACTIVATIONS = 3
IdleReason = Literal["no_skill", "out_of_range"]

# It needs no skill, so that any model resolves with it.
_STAND_IN = {"damage": 0, "damage_type": "physical", "mine": True}


class Situation(Schema):
    activations: Annotated[int, between(1, MAX_ACTIVATIONS)] = Field(2, description="How many activations to count.")
    band: Band = Field("short", description="Melee weapons and mines count at short range only.")
    cover: Figure = Field(0, description="How many each shot crosses. Melee ignores it.")
    in_auras: StrictBool = Field(False, description="Each model stands inside every friendly aura.")


class MatchupWeapon(NamedTuple):
    """One weapon of a unit."""

    carried: CarriedWeapon
    attack: Attack | None  # on a stand-in with the right cover; `None` if it is idle
    idle: IdleReason | None = None

    @property
    def unmodelled(self) -> list[str]:
        return [name_of(card) for card in (self.carried.weapon, self.carried.mod) if card and card.is_unmodelled]


class MatchupUnit(NamedTuple):
    """One model of a unit."""

    name: str
    models: int
    cost: int
    fields: JsonDict  # as an attack's `attacker` or `target`
    typed_fields: JsonDict  # as the `target` of an attack in any pack
    target: Target
    weapons: list[MatchupWeapon]
    unmodelled: list[str]  # the names of the unmodelled cards that bear on it, its weapons aside


def on_one_revision(
    ours: WarbandLineup, theirs: WarbandLineup, repository: PackRepository
) -> tuple[WarbandLineup, WarbandLineup]:
    """The first that has all their cards, of ours, theirs and the current one. With none, each keeps its own pack."""
    if ours.catalogue.slug == theirs.catalogue.slug:
        for catalogue in (ours.catalogue, theirs.catalogue, repository.latest(ours.catalogue)):
            with suppress(KeyError):
                return WarbandSnapshot.of(ours).on(catalogue), WarbandSnapshot.of(theirs).on(catalogue)
    return ours, theirs


def matchup_units(lineup: WarbandLineup, situation: Situation, repository: PackRepository) -> list[MatchupUnit]:
    warband, found = lineup.warband, []
    table = listed_table(warband, situation.in_auras)
    for index, squad in enumerate(lineup.units):
        fields = target_fields(table, table.standing[index])["target"]
        body = {"pack": lineup.catalogue.pinned, "attacker": fields, "weapon": _STAND_IN, "target": fields}
        resolved = resolve(AttackRequest.model_validate(body), repository)
        resolved = resolved._replace(request=resolved.request.model_copy(update={"band": situation.band}))
        distinct = {(each.weapon.slug, each.mod and each.mod.slug): each for each in squad.weapons}
        weapons = [_matchup_weapon(resolved, each, situation) for each in distinct.values()]
        name, cost = unit_name(squad), warband.model_cost(squad)
        typed, unmodelled = (
            typed_target_fields(table, table.standing[index])["target"],
            unmodelled_names(resolved.warnings),
        )
        found.append(MatchupUnit(name, squad.models, cost, fields, typed, resolved.attack.target, weapons, unmodelled))
    return found


def weapon_fields(chosen: MatchupWeapon, situation: Situation) -> JsonDict:
    """With an `attacker` and a `target`, the request that gives the same odds."""
    weapon, mod = chosen.carried.weapon, chosen.carried.fitting_mod
    fields = {"weapon": without_empty({"card": weapon.slug, "mod": mod and mod.slug}), "band": situation.band}
    return fields | ({"cover": chosen.attack.target.cover, "actions": chosen.attack.actions} if chosen.attack else {})


def _matchup_weapon(resolved: ResolvedAttack, carried: CarriedWeapon, situation: Situation) -> MatchupWeapon:
    weapon, mod = carried.weapon, carried.fitting_mod
    if resolved.attacker.skill(weapon.skill) is None and not weapon.mine:
        return MatchupWeapon(carried, None, "no_skill")
    if situation.band == "long" and weapon.long is None:
        return MatchupWeapon(carried, None, "out_of_range")
    attack = with_attacker(resolved._replace(weapon=weapon), resolved.attacker, mod)
    turns = takewhile(lambda turn: turn.activation <= situation.activations, schedule(attack))
    target = attack.target._replace(cover=situation.cover)
    return MatchupWeapon(carried, attack._replace(target=target, actions=len(list(islice(turns, MAX_ACTIONS)))))
