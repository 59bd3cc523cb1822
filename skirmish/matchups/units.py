"""A warband's units as the grid needs them: each as a target, with an attack for each of its weapons."""

from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from core.schemas import JsonDict
from core.wording.names import name_of
from packs.repository import PackRepository
from rules.display.icons import Emblem
from skirmish.engine.attack import Attack, DieFaces, Target
from skirmish.engine.count import schedule
from skirmish.engine.profile import Profile
from skirmish.engine.table import Table
from skirmish.engine.terms import MAX_ACTIONS
from skirmish.engine.warband import CarriedWeapon, Squad, Warband, with_fitting_mods
from skirmish.icons import emblem
from skirmish.matchups.schemas import IdleReason, Situation
from skirmish.warbands.attack_fields import target_fields, typed_target_fields
from skirmish.warbands.lineup import WarbandLineup
from skirmish.warbands.profiles import unit_name
from skirmish.warbands.store import WarbandSnapshot, carried_fields


class MatchupWeapon(NamedTuple):
    """One weapon of a unit."""

    carried: CarriedWeapon
    attack: Attack | None  # on a placeholder target with the right cover; `None` if the weapon is idle
    idle: IdleReason | None = None

    @property
    def unmodelled(self) -> list[str]:
        return [name_of(card) for card in (self.carried.weapon, self.carried.mod) if card and card.is_unmodelled]


class MatchupUnit(NamedTuple):
    """One model of a unit, as an attacker and as a target."""

    name: str
    emblem: Emblem
    cost: int
    fields: JsonDict  # its `attacker` or `target` in an attack's request
    typed_fields: JsonDict  # its `target` in a request on any pack
    target: Target
    weapons: list[MatchupWeapon]
    unmodelled: list[str]  # the names of the unmodelled cards that bear on it, its weapons aside


def on_one_revision(
    ours: WarbandLineup, theirs: WarbandLineup, repository: PackRepository
) -> tuple[WarbandLineup, WarbandLineup]:
    """Move both warbands to the first revision that has all their cards: ours, theirs, or the current one.

    If there is none, each keeps its own.
    """
    if ours.catalogue.slug == theirs.catalogue.slug:
        for catalogue in (ours.catalogue, theirs.catalogue, repository.latest(ours.catalogue)):
            with suppress(KeyError):
                return WarbandSnapshot.of(ours).on(catalogue), WarbandSnapshot.of(theirs).on(catalogue)
    return ours, theirs


def matchup_units(lineup: WarbandLineup, situation: Situation) -> list[MatchupUnit]:
    table, found = Table(lineup.warband), []
    if situation.in_auras:
        table.enter_every_aura()
    for index, squad in enumerate(lineup.units):
        who = table.standing[index]
        profile = table.profile(who)
        distinct = {(each.weapon.slug, each.mod and each.mod.slug): each for each in squad.weapons}
        unit = MatchupUnit(
            name=unit_name(squad),
            emblem=emblem(squad.model.unit, lineup.catalogue),
            cost=table.warband.model_cost(squad),
            fields=target_fields(table, who)["target"],
            typed_fields=typed_target_fields(table, who)["target"],
            target=profile.as_target(),
            weapons=[_matchup_weapon(lineup.catalogue.faces, profile, each, situation) for each in distinct.values()],
            unmodelled=_unmodelled_names(table.warband, squad),
        )
        found.append(unit)
    return found


def weapon_fields(chosen: MatchupWeapon, situation: Situation) -> JsonDict:
    """Return the fields that, with an `attacker` and a `target`, make the request with the same odds."""
    fields = {"weapon": carried_fields(chosen.carried.weapon, chosen.carried.fitting_mod), "band": situation.band}
    return fields | ({"cover": chosen.attack.target.cover, "actions": chosen.attack.actions} if chosen.attack else {})


def _matchup_weapon(faces: DieFaces, profile: Profile, carried: CarriedWeapon, situation: Situation) -> MatchupWeapon:
    weapon = carried.weapon
    if profile.skill(weapon.skill) is None and not weapon.mine:
        return MatchupWeapon(carried, None, "no_skill")
    if situation.band == "long" and weapon.long is None:
        return MatchupWeapon(carried, None, "out_of_range")
    stats = profile.weapon_stats(weapon, situation.band, carried.fitting_mod)
    attack = Attack(faces, profile.as_attacker(weapon.skill), stats, Target(health=1, cover=situation.cover))
    actions = takewhile(lambda action: action.activation <= situation.activations, schedule(attack))
    return MatchupWeapon(carried, attack._replace(actions=len(list(islice(actions, MAX_ACTIONS)))))


def _unmodelled_names(warband: Warband, squad: Squad) -> list[str]:
    """Name the unmodelled cards of a unit, of the units whose bonuses may reach it, and of its faction."""
    models = [with_fitting_mods(each.model) for each in (squad, *warband.squads) if each is squad or each.serves_others]
    cards = [
        card
        for each in models
        for card in (each.unit, each.armor, each.power_armor, *each.items, each.armor_mod, each.suit_mod, each.leader)
    ]
    return [name_of(card) for card in (*cards, warband.faction) if card and card.is_unmodelled]
