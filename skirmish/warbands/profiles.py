"""Final profiles, worded. The API answers with these, and the pages show them."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _
from pydantic import Field

from core.api import Answer
from core.wording.names import name_of
from skirmish.engine.effects import Bonus
from skirmish.engine.entries import Dice, Protection
from skirmish.engine.profile import Change, Profile, SourceKind, belongs, cards_of, serves, shortened
from skirmish.engine.terms import (
    ATTRIBUTES,
    BANDS,
    LOWER_ATTRIBUTES,
    MAX_DICE,
    PENALTY,
    STRONG_ARM,
    Attribute,
    Band,
    Colour,
    Condition,
    DamageType,
    Ruler,
    WeaponClass,
)
from skirmish.engine.warband import Armed, Squad, Warband, with_fitting_mods
from skirmish.wording.effects import bonus_text, describe, protection_text, special_text
from skirmish.wording.sources import change_text, sourced
from skirmish.wording.terms import attribute_name

_BLACK_DIE = Bonus(do="die", die="black", by=1)
_HINDRANCES: tuple[tuple[Condition, ...], ...] = (("slow",), ("injured_leg",), ("frozen",), ("slow", "frozen"))


class SourcedChange(Answer):
    kind: SourceKind
    source: str = Field(description="The card’s slug.")
    text: str


class BandProfile(Answer):
    band: Band
    range: Ruler | None
    dice: dict[Colour, int] = Field(description="With every bonus, and Strength’s die in melee.")


class WeaponProfile(Answer):
    card: str
    name: str
    mod: str | None
    mod_name: str | None
    is_own: bool = Field(description="It is printed on the unit’s card, and is free.")
    kind: WeaponClass
    skill: int | None = Field(description="`null` for a mine, or if the model cannot use it.")
    damage: int
    damage_type: DamageType
    other_damage: dict[DamageType, int] = Field(description="Of each further type that it deals.")
    bands: list[BandProfile]
    lines: list[str] = Field(description="Its rules and special effects, with its critical attack’s final figures.")
    changes: list[SourcedChange]

    @property
    def by_type(self) -> dict[DamageType, int]:
        return {self.damage_type: self.damage} | self.other_damage


class SuitProfile(Answer):
    endurance: int
    intact: Protection
    degraded: Protection


class ModelProfile(Answer):
    health: int
    attributes: dict[Attribute, int]
    protection: Protection = Field(description="Its own, with any worn armor.")
    power_armor: SuitProfile | None
    heroic: bool
    luck: int = Field(description="Its tokens.")
    criticals: bool
    action_points: int
    immune: list[str]
    move: Ruler
    charge: Ruler
    weapons: list[WeaponProfile]
    changes: list[SourcedChange] = Field(description="All that differs from its unit’s card.")


class Movement(Answer):
    conditions: list[Condition]
    move: Ruler
    charge: Ruler


class AuraProfile(Answer):
    """What a model becomes inside another unit's aura, as a dog does beside its handler."""

    unit: int = Field(description="That unit’s place, from 0.")
    name: str
    reach: Ruler
    gains: list[SourcedChange]
    profile: ModelProfile


class UnitProfile(Answer):
    unit: str
    name: str = Field(description="Its nickname, or else its card’s name.")
    models: int
    cost: int
    model_cost: int
    faction: str | None = Field(description="The one that it counts as: a neutral unit and a dog take the warband’s.")
    profile: ModelProfile = Field(description="Outside every aura but its own.")
    degraded: ModelProfile | None = Field(description="Once its power armor is degraded.")
    aura_reach: Ruler | None = Field(description="`null` if it has no aura.")
    aura: list[str] = Field(description="What its aura gives.")
    in_auras: list[AuraProfile]
    hindered: list[Movement] = Field(description="Its moves under each condition that can shorten them.")


def unit_name(squad: Squad) -> str:
    return squad.nickname or name_of(squad.model.unit)


def unit_profile(warband: Warband, index: int) -> UnitProfile:
    squad, profile, faction = warband.squads[index], warband.profile(index), warband.faction
    model, unit, degraded = with_fitting_mods(squad.model), squad.model.unit, None
    if model.power_armor:
        standing = {at: each.model for at, each in enumerate(warband.squads)} | {
            index: model._replace(is_degraded=True)
        }
        degraded = model_profile(warband.profile(index, (), standing), squad.weapons)
    gives = [(card, bonus) for _kind, card, bonuses in cards_of(model) for bonus in bonuses if bonus.reach == "aura"]
    return UnitProfile(
        unit=unit.slug,
        name=unit_name(squad),
        models=squad.models,
        cost=warband.cost_of(squad),
        model_cost=warband.model_cost(squad),
        faction=(faction and faction.slug) if belongs(unit, faction) else unit.faction,
        profile=model_profile(profile, squad.weapons),
        degraded=degraded,
        aura_reach=unit.presence if squad.has_aura else None,
        aura=[sourced(name_of(card), bonus_text(bonus, with_reach=False)) for card, bonus in gives]
        + [_("Dog handler: a dog in its aura is heroic if it is")] * unit.handler,
        in_auras=list(_in_auras(warband, index, profile)),
        hindered=[
            Movement(conditions=list(held), **_moves(profile, frozenset(held)))
            for held in _HINDRANCES
            if profile.immune.isdisjoint(held)
        ],
    )


def model_profile(
    profile: Profile, weapons: tuple[Armed, ...], conditions: frozenset[Condition] = frozenset()
) -> ModelProfile:
    """Under `conditions`, attributes, skills and moves are what they leave."""
    model, suit = profile.model, profile.suit
    hindrance = PENALTY * len(conditions.intersection(LOWER_ATTRIBUTES))
    changes = [_row(change) for change in profile.changes if change.kind != "kind"]
    if armor := model.armor:
        changes.insert(
            0, SourcedChange(kind="armor", source=armor.slug, text=sourced(name_of(armor), protection_text(armor)))
        )
    return ModelProfile(
        health=profile.health,
        attributes={name: max(0, profile.attribute(name) - hindrance) for name in ATTRIBUTES},
        protection=profile.protection,
        power_armor=suit and SuitProfile(endurance=suit.endurance, intact=suit.intact, degraded=suit.degraded),
        heroic=profile.is_heroic,
        luck=profile.luck,
        criticals=profile.criticals,
        action_points=profile.action_points,
        immune=sorted(profile.immune),
        weapons=[_weapon(profile, each, hindrance) for each in weapons],
        changes=changes,
        **_moves(profile, conditions),
    )


def _in_auras(warband: Warband, index: int, alone: Profile) -> Iterator[AuraProfile]:
    had = [_row(change) for change in alone.changes]
    for other in warband.auras_for(index):
        inside = warband.profile(index, [other])
        if gains := [row for row in map(_row, inside.changes) if row not in had]:
            yield AuraProfile(
                unit=other,
                name=unit_name(warband.squads[other]),
                reach=warband.squads[other].model.unit.presence,
                gains=gains,
                profile=model_profile(inside, warband.squads[index].weapons),
            )


def _weapon(profile: Profile, carried: Armed, hindrance: int) -> WeaponProfile:
    weapon, mod = carried.weapon, carried.fitting_mod
    is_strong = weapon.skill == "melee" and profile.attribute("strength") - hindrance >= STRONG_ARM

    def final(dice: Mapping[Colour, int]) -> dict[Colour, int]:
        counts = {colour: min(MAX_DICE, count + (is_strong and colour == "black")) for colour, count in dice.items()}
        return {colour: count for colour, count in counts.items() if count}

    arm, skill = profile.arm(weapon, "short", mod), None if weapon.mine else profile.skill(weapon.skill)
    shown: dict[str, object] = {"specials": tuple(arm.strike.specials)}
    if weapon.critical and (strike := arm.critical):
        figures = {"damage": strike.damage, "dice": Dice(**final(strike.dice)), "specials": tuple(strike.specials)}
        shown["critical"] = weapon.critical.model_copy(update=figures)
    changes = [change for change in profile.changes if serves(change.bonus, weapon) and not weapon.mine]
    changes += [Change("weapon_mod", mod, bonus) for bonus in mod.effects if serves(bonus, weapon)] if mod else []
    rows = [_row(change) for change in changes]
    if mod:
        texts = (sourced(name_of(mod), special_text(special)) for special in mod.specials)
        rows += [SourcedChange(kind="weapon_mod", source=mod.slug, text=text) for text in texts]
    if is_strong:
        text = sourced(f"{attribute_name('strength')} {STRONG_ARM}+", bonus_text(_BLACK_DIE))
        rows.append(SourcedChange(kind="unit", source=profile.model.unit.slug, text=text))
    return WeaponProfile(
        card=weapon.slug,
        name=name_of(weapon),
        mod=carried.mod and carried.mod.slug,
        mod_name=carried.mod and name_of(carried.mod),
        is_own=carried.is_own,
        kind=weapon.skill,
        skill=None if skill is None else skill - hindrance,
        damage=arm.strike.damage,
        damage_type=weapon.damage_type,
        other_damage={name: damage for name, damage in weapon.other_damage if damage},
        bands=[
            BandProfile(band=band, range=printed.range, dice=final(profile.arm(weapon, band, mod).strike.dice))
            for band in BANDS
            if (printed := getattr(weapon, band))
        ],
        lines=describe(weapon.model_copy(update=shown)),
        changes=rows,
    )


def _moves(profile: Profile, conditions: frozenset[Condition]) -> dict[str, Ruler]:
    unit = profile.model.unit
    return {name: shortened(getattr(unit, name), conditions, profile.immune) for name in ("move", "charge")}


def _row(change: Change) -> SourcedChange:
    return SourcedChange(kind=change.kind, source=change.source.slug, text=change_text(change))
