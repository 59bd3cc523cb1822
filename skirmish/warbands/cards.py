"""A unit as its card shows it, for `skirmish/warbands/card.html`."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from core.pages.responses import Context
from core.wording.names import capitalized, name_of
from skirmish.engine.entries import Protection, Weapon
from skirmish.engine.table import Table
from skirmish.engine.terms import ATTRIBUTES, DAMAGE_TYPES, Attribute
from skirmish.engine.warband import Squad
from skirmish.icons import emblem
from skirmish.links import attack_address
from skirmish.warbands.attack_fields import attack_fields, target_fields
from skirmish.warbands.lineup import WarbandLineup
from skirmish.warbands.profiles import unit_profile
from skirmish.warbands.schemas import ModelProfile, SourcedChange, UnitProfile, WeaponProfile
from skirmish.wording import effects
from skirmish.wording.effects import with_source
from skirmish.wording.terms import (
    attribute_name,
    condition_name,
    unit_kind_name,
)


def unit_cards(lineup: WarbandLineup) -> list[Context]:
    table = Table(lineup.warband)
    return [_card(lineup, table, index) for index in range(len(lineup.units))]


def unit_card(lineup: WarbandLineup, index: int) -> Context:
    return _card(lineup, Table(lineup.warband), index)


def _card(lineup: WarbandLineup, table: Table, index: int) -> Context:
    catalogue, squad, who = lineup.catalogue, lineup.units[index], table.standing[index]
    final, model, unit = unit_profile(table.warband, index), squad.model, squad.model.unit
    profile = final.profile
    weapons = [
        {"final": weapon, "card": carried.weapon, "lines": weapon_lines(weapon, carried.weapon, profile.criticals)}
        for weapon, carried in zip(profile.weapons, squad.weapons, strict=True)
    ]
    for place, weapon in enumerate(weapons):
        if profile.weapons[place].skill is not None or squad.weapons[place].weapon.mine:
            weapon["address"] = attack_address(catalogue, attack_fields(table, who, place, is_ready=True))
    worn = (model.armor, model.armor_mod, model.power_armor, model.suit_mod)
    can_move = unit.kind != "turret"  # a turret has no activation
    moves = [(pgettext("ruler", "Move"), profile.move), (pgettext("ruler", "Charge"), profile.charge)]
    return {
        "index": index,
        "name": final.name,
        "unit": name_of(unit),
        "emblem": emblem(unit, catalogue),
        "final": final,
        "profile": profile,
        "faction": name_of(catalogue.factions[final.faction]) if final.faction else "",
        "kind": unit_kind_name(unit.kind) if unit.kind != "person" else "",
        "leader": model.leader,
        "health": _figure(profile.health, unit.health),
        "attributes": [
            _figure(profile.attributes[name], getattr(unit.attributes, name))
            | {"name": attribute_name(name), "short": short_name(name)}
            for name in ATTRIBUTES
        ],
        "armors": armor_rows(profile),
        "rulers": [*moves * can_move, (pgettext("ruler", "Awareness"), unit.awareness)],
        "rules": _rules(squad, profile),
        "weapons": weapons,
        "worn": [card for card in worn if card],
        "items": [{"card": item, "lines": effects.describe(item)} for item in model.items],
        "changes": by_source(profile.changes)
        + [f"{weapon.name} · {line}" for weapon in profile.weapons for line in by_source(weapon.changes)],
        "states": _variants(final),
        "hindered": [
            {
                "label": capitalized(" + ".join(map(condition_name, each.conditions))),
                "move": each.move,
                "charge": each.charge,
            }
            for each in final.hindered * can_move
        ],
        "target_address": attack_address(catalogue, target_fields(table, who)),
    }


def _figure(final: int, printed: int) -> Context:
    return {"value": final, "printed": printed, "change": "up" if final > printed else "down" * (final < printed)}


def short_name(attribute: Attribute) -> str:
    return {
        "strength": pgettext("Strength, in three letters", "STR"),
        "perception": pgettext("Perception, in three letters", "PER"),
        "endurance": pgettext("Endurance, in three letters", "END"),
        "charisma": pgettext("Charisma, in three letters", "CHA"),
        "intelligence": pgettext("Intelligence, in three letters", "INT"),
        "agility": pgettext("Agility, in three letters", "AGI"),
        "luck": pgettext("Luck, in three letters", "LCK"),
    }[attribute]


def armor_rows(profile: ModelProfile) -> list[tuple[str, list[str]]]:
    def ratings(protection: Protection) -> list[str]:
        return [effects.rating_text(protection, against, profile.immune) for against in DAMAGE_TYPES]

    rows = [(_("Armor"), ratings(profile.protection))]
    if suit := profile.power_armor:
        rows += [(_("Suit, intact"), ratings(suit.intact)), (_("Suit, degraded"), ratings(suit.degraded))]
    return rows


def _rules(squad: Squad, profile: ModelProfile) -> list[str]:
    """Return the lines for a unit's rules that no figure or bonus on its card shows."""
    unit, model = squad.model.unit, squad.model
    rules = effects.describe(unit.model_copy(update={"effects": (), "models": 1, "handler": False}))
    if points := profile.action_points:
        rules.append(ngettext("%(count)s action point", "%(count)s action points", points) % {"count": points})
    for card in (model.leader, model.armor, model.armor_mod, model.power_armor, model.suit_mod):
        if card and card.is_unmodelled:
            rules.append(with_source(name_of(card), _unmodelled(card)))
    return rules


def _unmodelled(card: Any) -> str:
    plain = effects.describe(card.model_copy(update={"unmodelled": False}))
    return " ".join(effects.describe(card)[len(plain) :])


def weapon_lines(final: WeaponProfile, card: Weapon, has_criticals: bool) -> list[str]:
    """Return a weapon's lines, with a note if it has a critical attack that this model cannot make."""
    return final.lines + [_("As it stands, this model makes no critical attack")] * bool(
        card.critical and not has_criticals
    )


def by_source(changes: Iterable[SourcedChange]) -> list[str]:
    """Join the bonuses into one line for each card, so that its name is not repeated."""
    grouped: dict[tuple[str, str], list[str]] = {}
    for change in changes:
        grouped.setdefault((change.kind, change.source), []).append(change.text)
    colon, lines = with_source("", ""), []
    for first, *rest in grouped.values():
        source = first.partition(colon)[0] + colon
        lines.append(", ".join([first, *(text.removeprefix(source) for text in rest)]))
    return lines


def _variants(final: UnitProfile) -> list[Context]:
    """Return how a unit's figures change inside each aura, and with its suit degraded."""
    states = [
        {
            "label": _("In the aura of %(name)s") % {"name": aura.name},
            "reach": aura.reach,
            "lines": by_source(aura.gains),
            "figures": _differences(final.profile, aura.profile),
        }
        for aura in final.in_auras
    ]
    if degraded := final.degraded:
        lost = by_source(row for row in final.profile.changes if row not in degraded.changes)
        lines = [_("Lost: %(bonus)s") % {"bonus": line} for line in lost]
        if lines := lines + by_source(row for row in degraded.changes if row not in final.profile.changes):
            figures = _differences(final.profile, degraded)
            states.append({"label": _("With its suit degraded"), "lines": lines, "figures": figures})
    return states


def _differences(before: ModelProfile, after: ModelProfile) -> list[tuple[str, object, object]]:
    def figures(profile: ModelProfile) -> list[tuple[str, object]]:
        found: list[tuple[str, object]] = [(_("Health"), profile.health), (_("Luck tokens"), profile.luck)]
        found += [(attribute_name(name), profile.attributes[name]) for name in ATTRIBUTES]
        found.append((_("Armor"), " / ".join(armor_rows(profile)[0][1])))
        for weapon in profile.weapons:
            found.append((_("%(weapon)s, skill") % {"weapon": weapon.name}, weapon.skill))
            found.append((_("%(weapon)s, damage") % {"weapon": weapon.name}, weapon.damage))
            found.append((weapon.name, " / ".join(effects.dice_text(band.dice) for band in weapon.bands)))
        return found

    pairs = zip(figures(before), figures(after), strict=True)
    return [(label, old, new) for (label, old), (_label, new) in pairs if old != new]
