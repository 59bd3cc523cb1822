"""A warband's units, their cost, and what each gets from the others. `recruiting.py` has its rules."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from skirmish.engine.entries import Faction, Gear, Mod, Weapon
from skirmish.engine.profile import Model, Profile, WarbandBonuses, cards_of, share_a_faction

MAX_UNITS, MAX_WEAPONS, MAX_ITEMS = 30, 8, 12  # units in a warband; weapons and items listed for a unit
USUAL_BUDGETS, MAX_BUDGET = (500, 750, 1000), 99_999


class CarriedWeapon(NamedTuple):
    weapon: Weapon
    mod: Mod | None = None
    is_own: bool = False  # printed on the unit's card, and so free

    @property
    def fitting_mod(self) -> Mod | None:
        """The mod, if it fits. A draft may have one that does not: it is paid for, and changes no figure."""
        return self.mod if self.mod and self.weapon.skill in self.mod.fits else None

    @property
    def cost(self) -> int:
        return (0 if self.is_own else self.weapon.cost) + (self.mod.cost if self.mod else 0)


class Squad(NamedTuple):
    """One unit of a warband. Its models all have the same cards."""

    model: Model
    models: int = 1
    weapons: tuple[CarriedWeapon, ...] = ()  # from `carried_weapons`
    nickname: str | None = None

    @property
    def bought(self) -> list[str]:
        """The slugs of the weapons that the unit's card does not give."""
        return [each.weapon.slug for each in self.weapons if not each.is_own]

    @property
    def listed(self) -> list[CarriedWeapon]:
        """The weapons that the player chose, from which `carried_weapons` rebuilds them all."""
        bought = self.bought
        return [each for each in self.weapons if each.mod or each.weapon.slug in bought]

    @property
    def cards(self) -> list[Gear]:
        """The unit's cards, apart from its weapons and their mods."""
        model = self.model
        worn = (model.leader, model.armor, model.armor_mod, model.power_armor, model.suit_mod)
        return [model.unit, *filter(None, worn), *model.items]

    @property
    def has_aura(self) -> bool:
        return self.model.unit.handler or self._reaches("aura")

    @property
    def serves_others(self) -> bool:
        return self.has_aura or self._reaches("faction")

    def _reaches(self, reach: str) -> bool:
        intact = with_fitting_mods(self.model)
        sides = (intact, intact._replace(is_degraded=True))
        return any(bonus.reach == reach for side in sides for *_, bonuses in cards_of(side) for bonus in bonuses)


def with_fitting_mods(model: Model) -> Model:
    """Return the model without any mod that does not fit what it is put on, or that is put on nothing."""
    armor_mod, suit_mod = model.armor_mod, model.suit_mod
    return model._replace(
        armor_mod=armor_mod if model.armor and armor_mod and "armor" in armor_mod.fits else None,
        suit_mod=suit_mod if model.power_armor and suit_mod and "power_armor" in suit_mod.fits else None,
    )


def carried_weapons(own: Sequence[Weapon], listed: Sequence[tuple[Weapon, Mod | None]]) -> tuple[CarriedWeapon, ...]:
    """Return the listed weapons, then the unit's other own weapons. An own weapon is listed to take a mod."""
    left, weapons = list(own), []
    for weapon, mod in listed:
        weapons.append(CarriedWeapon(weapon, mod, is_own := weapon in left))
        if is_own:
            left.remove(weapon)
    return (*weapons, *(CarriedWeapon(weapon, None, True) for weapon in left))


class Warband(NamedTuple):
    budget: int
    squads: tuple[Squad, ...]
    heroic_cost: int
    factions: Mapping[str, Faction]  # all those of its pack

    @property
    def leader(self) -> Squad | None:
        """The first unit with a leader card."""
        return next((squad for squad in self.squads if squad.model.leader), None)

    @property
    def faction(self) -> Faction | None:
        """The leader's faction, or `None` with no leader or a neutral one."""
        if not (leader := self.leader) or not leader.model.leader:
            return None
        return self.factions.get(leader.model.unit.faction or leader.model.leader.faction or "")

    @property
    def cost(self) -> int:
        return sum(map(self.cost_of, self.squads))

    def cost_of(self, squad: Squad) -> int:
        return squad.models * self.model_cost(squad)

    def model_cost(self, squad: Squad) -> int:
        """Return the cost of one model of a unit. Each pays for its own cards."""
        gear = sum(card.cost for card in squad.cards) + sum(each.cost for each in squad.weapons)
        return gear + self.heroic_cost * squad.model.heroic

    def auras_for(self, index: int) -> Iterator[int]:
        """Yield the other units whose aura can change this unit's figures."""
        unit, faction = self.squads[index].model.unit, self.faction
        for place, other in enumerate(self.squads):
            gives = other._reaches("aura") and share_a_faction(unit, other.model.unit, faction)
            if place != index and (gives or (other.model.unit.handler and unit.kind == "dog")):
                yield place

    def profile(self, index: int, near: Collection[int] = (), standing: Mapping[int, Model] | None = None) -> Profile:
        """Return a unit's profile inside the auras of the units `near`. In a game, `standing` has the units in play."""
        listed = {place: squad.model for place, squad in enumerate(self.squads)} if standing is None else standing
        models = {place: with_fitting_mods(model) for place, model in listed.items()}
        allies = {place: model for place, model in models.items() if place != index}
        warband = WarbandBonuses(
            self.faction, list(allies.values()), [allies[at] for at in sorted(near) if at in allies]
        )
        return Profile(models[index], warband)
