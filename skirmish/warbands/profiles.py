"""Build the worded profiles of a warband's units, which the API answers with and the pages show."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from core.wording.names import name_of
from skirmish.engine.effects import Bonus
from skirmish.engine.entries import Dice
from skirmish.engine.profile import (
    AppliedBonus,
    Profile,
    belongs_to_faction,
    cards_of,
    shortened_move,
)
from skirmish.engine.terms import (
    ATTRIBUTES,
    BANDS,
    HINDERING_CONDITIONS,
    MAX_DICE,
    PENALTY,
    STRENGTH_FOR_DIE,
    Colour,
    Condition,
    Ruler,
)
from skirmish.engine.warband import CarriedWeapon, Squad, Warband, with_fitting_mods
from skirmish.warbands.schemas import (
    AuraProfile,
    BandProfile,
    ModelProfile,
    Movement,
    SourcedChange,
    SuitProfile,
    UnitProfile,
    WeaponProfile,
)
from skirmish.wording.effects import (
    bonus_text,
    change_text,
    describe,
    mod_texts,
    protection_text,
    with_source,
)
from skirmish.wording.terms import attribute_name

_BLACK_DIE = Bonus(do="die", die="black", by=1)
_SLOWING_CONDITIONS: tuple[tuple[Condition, ...], ...] = (("slow",), ("injured_leg",), ("frozen",), ("slow", "frozen"))


def unit_name(squad: Squad) -> str:
    return squad.nickname or name_of(squad.model.unit)


def carried_name(carried: CarriedWeapon) -> str:
    return " + ".join(name_of(card) for card in (carried.weapon, carried.mod) if card)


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
        faction=(faction and faction.slug) if belongs_to_faction(unit, faction) else unit.faction,
        profile=model_profile(profile, squad.weapons),
        degraded=degraded,
        aura_reach=unit.presence if squad.has_aura else None,
        aura=[with_source(name_of(card), bonus_text(bonus, with_reach=False)) for card, bonus in gives]
        + [_("Dog handler: a dog in its aura is heroic if it is")] * unit.handler,
        in_auras=list(_in_auras(warband, index, profile)),
        hindered=[
            Movement(conditions=list(held), **_moves(profile, frozenset(held)))
            for held in _SLOWING_CONDITIONS
            if profile.immune.isdisjoint(held)
        ],
    )


def model_profile(
    profile: Profile, weapons: tuple[CarriedWeapon, ...], conditions: frozenset[Condition] = frozenset()
) -> ModelProfile:
    """Word a model's profile. Its attributes, skills and moves are lowered by `conditions`."""
    model, suit = profile.model, profile.suit
    penalty = PENALTY * len(conditions.intersection(HINDERING_CONDITIONS))
    changes = [_sourced_change(change) for change in profile.changes if change.kind != "kind"]
    if armor := model.armor:
        changes.insert(
            0, SourcedChange(kind="armor", source=armor.slug, text=with_source(name_of(armor), protection_text(armor)))
        )
    return ModelProfile(
        health=profile.health,
        attributes={name: max(0, profile.attribute(name) - penalty) for name in ATTRIBUTES},
        protection=profile.protection,
        power_armor=suit and SuitProfile(endurance=suit.endurance, intact=suit.intact, degraded=suit.degraded),
        heroic=profile.is_heroic,
        luck=profile.luck,
        criticals=profile.criticals,
        action_points=profile.action_points,
        immune=sorted(profile.immune),
        weapons=[_weapon_profile(profile, each, penalty) for each in weapons],
        changes=changes,
        **_moves(profile, conditions),
    )


def _in_auras(warband: Warband, index: int, alone: Profile) -> Iterator[AuraProfile]:
    had = [_sourced_change(change) for change in alone.changes]
    for other in warband.auras_for(index):
        inside = warband.profile(index, [other])
        if gains := [row for row in map(_sourced_change, inside.changes) if row not in had]:
            yield AuraProfile(
                unit=other,
                name=unit_name(warband.squads[other]),
                reach=warband.squads[other].model.unit.presence,
                gains=gains,
                profile=model_profile(inside, warband.squads[index].weapons),
            )


def _weapon_profile(profile: Profile, carried: CarriedWeapon, penalty: int) -> WeaponProfile:
    weapon, mod = carried.weapon, carried.fitting_mod
    is_strong = weapon.skill == "melee" and profile.attribute("strength") - penalty >= STRENGTH_FOR_DIE

    def final(dice: Mapping[Colour, int]) -> dict[Colour, int]:
        counts = {colour: min(MAX_DICE, count + (is_strong and colour == "black")) for colour, count in dice.items()}
        return {colour: count for colour, count in counts.items() if count}

    stats, skill = profile.weapon_stats(weapon, "short", mod), None if weapon.mine else profile.skill(weapon.skill)
    shown: dict[str, object] = {"specials": tuple(stats.mode.specials)}
    if weapon.critical and (mode := stats.critical):
        figures = {"damage": mode.damage, "dice": Dice(**final(mode.dice)), "specials": tuple(mode.specials)}
        shown["critical"] = weapon.critical.model_copy(update=figures)
    rows = [_sourced_change(change) for change in profile.weapon_changes(weapon)]
    if mod:
        rows += [SourcedChange(kind="weapon_mod", source=mod.slug, text=text) for text in mod_texts(mod, weapon)]
    if is_strong:
        text = with_source(f"{attribute_name('strength')} {STRENGTH_FOR_DIE}+", bonus_text(_BLACK_DIE))
        rows.append(SourcedChange(kind="unit", source=profile.model.unit.slug, text=text))
    return WeaponProfile(
        card=weapon.slug,
        name=name_of(weapon),
        mod=carried.mod and carried.mod.slug,
        mod_name=carried.mod and name_of(carried.mod),
        is_own=carried.is_own,
        kind=weapon.skill,
        skill=None if skill is None else skill - penalty,
        damage=stats.mode.damage,
        damage_type=weapon.damage_type,
        other_damage={name: damage for name, damage in weapon.other_damage if damage},
        bands=[
            BandProfile(band=band, range=printed.range, dice=final(profile.weapon_stats(weapon, band, mod).mode.dice))
            for band in BANDS
            if (printed := getattr(weapon, band))
        ],
        lines=describe(weapon.model_copy(update=shown)),
        changes=rows,
    )


def _moves(profile: Profile, conditions: frozenset[Condition]) -> dict[str, Ruler]:
    unit = profile.model.unit
    return {name: shortened_move(getattr(unit, name), conditions, profile.immune) for name in ("move", "charge")}


def _sourced_change(change: AppliedBonus) -> SourcedChange:
    return SourcedChange(kind=change.kind, source=change.source.slug, text=change_text(change))
