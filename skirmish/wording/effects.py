"""The lines of a card, generated from its data so that they cannot drift."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from core.entry import PackEntry
from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import ngettext, pgettext
from core.wording.names import capitalized, localized, name_of
from core.wording.numbers import all_of, one_of, signed
from skirmish.engine.effects import Bonus, Special
from skirmish.engine.entries import Armor, Card, Die, Face, Faction, Item, Mod, PowerArmor, Protection, Unit, Weapon
from skirmish.engine.profile import AppliedBonus, BonusSource, Model, Profile, applies_to_weapon, printed_damage
from skirmish.engine.terms import COLOURS, DAMAGE_TYPES, IMMUNE, Colour, DamageType
from skirmish.wording.terms import attribute_name, condition_name, damage_type_name, ruler_name, unit_kind_name


def dice_text(counts: Mapping[Colour, int]) -> str:
    parts = [_dice_of(colour, count) % {"count": count} for colour in COLOURS if (count := counts.get(colour))]
    return ", ".join(parts) or _("no effect dice")


def damage_text(damage_by_type: Mapping[DamageType, int]) -> str:
    return " + ".join(_damage_of(name, count) % {"count": count} for name, count in damage_by_type.items())


def rating_text(protection: Protection, against: DamageType, immune: Collection[str] = ()) -> str:
    """Write an armor as a card does: 3+1 is an armor of 3 and a strong armor of 1, and X is immunity."""
    armor, strong = getattr(protection.armor, against), getattr(protection.strong_armor, against)
    if against in (*protection.armor.immune, *immune):
        return IMMUNE
    return f"{armor}+{strong}" if strong else str(armor)


def protection_text(protection: Protection, immune: Collection[str] = ()) -> str:
    ratings = {against: rating_text(protection, against, immune) for against in DAMAGE_TYPES}
    parts = [f"{damage_type_name(against)} {rating}" for against, rating in ratings.items() if rating != "0"]
    return _("armor: %(ratings)s") % {"ratings": ", ".join(parts)} if parts else _("no armor")


def bonus_text(bonus: Bonus, with_reach: bool = True) -> str:
    text = _bonus_phrase(bonus)
    if bonus.weapons:
        text = _("%(bonus)s with %(weapons)s") % {"bonus": text, "weapons": all_of([*map(_gear_phrase, bonus.weapons)])}
    if bonus.against:
        types = all_of([*map(_against_phrase, bonus.against)])
        text = _("%(bonus)s against %(damage_types)s") % {"bonus": text, "damage_types": types}
    if not with_reach or bonus.reach == "bearer":
        return text
    return (_("aura: %(bonus)s") if bonus.reach == "aura" else _("whole faction: %(bonus)s")) % {"bonus": text}


def special_text(special: Special) -> str:
    if special.condition:
        effect = condition_name(special.condition)
    elif special.do == "ignore_armor":
        effect = _("ignores armor")
    else:
        effect = (_more_damage if special.do == "damage" else _armor_reduction)(special.by or 0)
    if price := all_of(_icons(special)):
        return _("%(icons)s: %(effect)s") % {"icons": price, "effect": effect}
    return _("on any hit: %(effect)s") % {"effect": effect}


def face_text(face: Face) -> str:
    marks = (
        face.number and str(face.number),
        face.x and "X",
        face.critical and pgettext("die face", "critical"),
        face.action_point and pgettext("die face", "action point"),
        face.minus and signed(-face.minus),
        face.damage and _more_damage(face.damage),
        face.armor_reduction and _armor_reduction(face.armor_reduction),
    )
    return ", ".join([*(mark for mark in marks if isinstance(mark, str)), *_icons(face)]) or pgettext(
        "die face", "blank"
    )


def describe(entry: PackEntry) -> list[str]:
    """Return a line for each thing that an entry does, without a unit's figures or a weapon's damage and dice."""
    lines = [capitalized(line) for line in _lines(entry)]
    if isinstance(entry, Card | Weapon) and entry.is_unmodelled:
        lines += filter(None, (localized(entry.description), _("Not fully modelled.")))
    return lines


def _lines(entry: PackEntry) -> Iterator[str]:
    match entry:
        case Die():
            yield from (f"{face_text(face)} (×{face.count})" for face in entry.faces)
        case Weapon():
            yield from _weapon_lines(entry)
        case Unit():
            yield from _unit_lines(entry)
        case PowerArmor():
            yield from _suit_lines(entry)
        case Faction():
            yield from (bonus_text(bonus, with_reach=False) for bonus in entry.effects)
        case Armor():
            yield protection_text(entry)
            yield from map(bonus_text, entry.effects)
        case Mod():
            yield from map(bonus_text, entry.effects)
            yield from map(special_text, entry.specials)
            if entry.fits:
                yield _("fits %(gear)s") % {"gear": all_of([*map(_gear_phrase, entry.fits)])}
        case Item():
            yield from _item_lines(entry)
        case Card():
            yield from map(bonus_text, entry.effects)


def _weapon_lines(weapon: Weapon) -> Iterator[str]:
    if weapon.unique:
        yield pgettext("weapon", "unique")
    if weapon.natural:
        yield pgettext("weapon", "natural: not for sale")
    if weapon.shots > 1:
        shots = ngettext("walked fire: %(count)s shot", "walked fire: %(count)s shots", weapon.shots)
        yield shots % {"count": weapon.shots}
    if weapon.slow:
        yield _("slow firing")
    if weapon.primed:
        tokens = ngettext("primed: needs %(count)s token", "primed: needs %(count)s tokens", weapon.primed)
        yield tokens % {"count": weapon.primed}
    if weapon.mine:
        yield pgettext("weapon", "mine")
    if area := (weapon.mine and weapon.short.range) or weapon.area:
        yield _("area: %(ruler)s") % {"ruler": ruler_name(area)}
    if weapon.scatter:
        yield _("scatters up to %(inches)s″") % {"inches": weapon.scatter}
    yield from map(special_text, weapon.specials)
    if critical := weapon.critical:
        profile = [damage_text(printed_damage(weapon, is_critical=True))]
        if any((dice := {colour: getattr(critical.dice, colour) for colour in COLOURS}).values()):
            profile.append(dice_text(dice))
        yield ngettext(
            "critical attack at %(count)s point: %(profile)s",
            "critical attack at %(count)s points: %(profile)s",
            critical.meter,
        ) % {"count": critical.meter, "profile": ", ".join(profile)}
        for special in critical.specials:
            yield _("critical attack, %(effect)s") % {"effect": special_text(special)}


def _unit_lines(unit: Unit) -> Iterator[str]:
    if unit.unique:
        yield pgettext("unit", "unique")
    if unit.models > 1:
        yield ngettext("up to %(count)s model", "up to %(count)s models", unit.models) % {"count": unit.models}
    if unit.handler:
        yield _("dog handler")
    if unit.reactions:
        reactions = ngettext("%(count)s reaction a round", "%(count)s reactions a round", unit.reactions)
        yield reactions % {"count": unit.reactions}
    yield from map(bonus_text, unit.effects)
    innate = (change.bonus for change in Profile(Model(unit)).changes if change.kind == "kind")
    yield from (bonus_text(bonus) for bonus in innate if bonus not in unit.effects)


def _suit_lines(suit: PowerArmor) -> Iterator[str]:
    yield protection_text(suit)
    yield from map(bonus_text, suit.effects)
    left = [protection_text(suit.degraded), *map(bonus_text, suit.degraded.effects)]
    yield ngettext("degrades after %(count)s damage", "degrades after %(count)s damage", suit.endurance) % {
        "count": suit.endurance
    }
    yield from (_("once degraded, %(effect)s") % {"effect": line} for line in left)


def _item_lines(item: Item) -> Iterator[str]:
    yield from map(bonus_text, item.effects)
    if item.heals:
        yield ngettext("heals %(count)s damage", "heals %(count)s damage", item.heals) % {"count": item.heals}
    if item.cures:
        yield _("cures: %(conditions)s") % {"conditions": ", ".join(map(condition_name, item.cures))}
    if item.only_for:
        yield _("only for: %(kinds)s") % {"kinds": one_of([*map(unit_kind_name, item.only_for)])}


def _bonus_phrase(bonus: Bonus) -> str:
    by = bonus.by or 0
    count = abs(by)
    if bonus.attribute:
        return f"{signed(by)} {attribute_name(bonus.attribute)}"
    if bonus.to:
        return _immunity(bonus.to)
    if bonus.do == "criticals":
        return _("can make critical attacks")
    if bonus.do == "damage":
        return _more_damage(by)
    phrases = {
        "black": ngettext("%(change)s black die", "%(change)s black dice", count),
        "green": ngettext("%(change)s green die", "%(change)s green dice", count),
        "yellow": ngettext("%(change)s yellow die", "%(change)s yellow dice", count),
        "blue": ngettext("%(change)s blue die", "%(change)s blue dice", count),
        "health": _("%(change)s health"),
        "armor": _("%(change)s armor"),
        "strong_armor": _("%(change)s strong armor"),
        "luck": ngettext("%(change)s luck token", "%(change)s luck tokens", count),
        "action_points": ngettext("%(change)s action point", "%(change)s action points", count),
    }
    return phrases[bonus.die or bonus.do] % {"change": signed(by)}


def _more_damage(by: int) -> str:
    return ngettext("%(change)s damage", "%(change)s damage", abs(by)) % {"change": signed(by)}


def _armor_reduction(by: int) -> str:
    return ngettext("%(count)s armor reduction", "%(count)s armor reduction", by) % {"count": by}


def _damage_of(damage_type: DamageType, count: int) -> str:
    return {
        "physical": ngettext("%(count)s physical damage", "%(count)s physical damage", count),
        "energy": ngettext("%(count)s energy damage", "%(count)s energy damage", count),
        "radiation": ngettext("%(count)s radiation damage", "%(count)s radiation damage", count),
    }[damage_type]


def _dice_of(colour: Colour, count: int) -> str:
    return {
        "black": ngettext("%(count)s black", "%(count)s black", count),
        "green": ngettext("%(count)s green", "%(count)s green", count),
        "yellow": ngettext("%(count)s yellow", "%(count)s yellow", count),
        "blue": ngettext("%(count)s blue", "%(count)s blue", count),
    }[colour]


def _icons(marked: Face | Special) -> Sequence[str]:
    counted = (
        (ngettext("%(count)s bottle", "%(count)s bottles", marked.bottles), marked.bottles),
        (ngettext("%(count)s star", "%(count)s stars", marked.stars), marked.stars),
        (ngettext("%(count)s blast", "%(count)s blasts", marked.blasts), marked.blasts),
    )
    return [phrase % {"count": count} for phrase, count in counted if count]


def _immunity(to: str) -> str:
    return {
        "on_fire": _("cannot be set on fire"),
        "poisoned": _("immune to poison"),
        "frozen": _("cannot be frozen"),
        "injured_arm": _("immune to arm injuries"),
        "injured_leg": _("immune to leg injuries"),
        "slow": _("cannot be slowed"),
        "stunned": _("cannot be stunned"),
        "physical": _("immune to physical damage"),
        "energy": _("immune to energy damage"),
        "radiation": _("immune to radiation"),
        "falls": _("takes no damage from falls"),
    }[to]


def _gear_phrase(kind: str) -> str:
    return {
        "melee": pgettext("after “with” or “fits”", "melee weapons"),
        "pistol": pgettext("after “with” or “fits”", "pistols"),
        "rifle": pgettext("after “with” or “fits”", "rifles"),
        "heavy": pgettext("after “with” or “fits”", "heavy weapons"),
        "thrown": pgettext("after “with” or “fits”", "thrown weapons"),
        "armor": pgettext("after “with” or “fits”", "armor"),
        "power_armor": pgettext("after “with” or “fits”", "power armor"),
    }[kind]


def _against_phrase(damage_type: DamageType) -> str:
    return {
        "physical": pgettext("after “against”", "physical damage"),
        "energy": pgettext("after “against”", "energy"),
        "radiation": pgettext("after “against”", "radiation"),
    }[damage_type]


def change_text(change: AppliedBonus) -> str:
    source = source_name(BonusSource(change.source, change.kind == "heroic"))
    return with_source(source, bonus_text(change.bonus, with_reach=False))


def mod_texts(mod: Mod, weapon: Weapon) -> list[str]:
    """Return a line for each thing that a mod adds to a weapon, after the mod's name."""
    bonuses = [bonus_text(bonus, with_reach=False) for bonus in mod.effects if applies_to_weapon(bonus, weapon)]
    return [with_source(name_of(mod), text) for text in (*bonuses, *map(special_text, mod.specials))]


def with_source(source: str, bonus: str) -> str:
    return _("%(source)s: %(bonus)s") % {"source": source, "bonus": bonus}


def source_name(source: BonusSource) -> str:
    return pgettext("a model's card", "Heroic") if source.is_heroic else name_of(source.card)
