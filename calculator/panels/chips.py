"""Chips that list, beside the result, what is set in the editors. Pressing a chip clears its fields."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from calculator.forms.calculator import ParsedForm, ParsedSlot
from calculator.wording import hero_names
from core.pages.links import encode
from core.wording.names import capitalized, name_of
from core.wording.numbers import one_of, signed, span, times
from rules.catalogue import Catalogue
from rules.display.icons import HAZARD_ICON, SHIELD_ICON, STATUS_ICONS, TERRAIN_ICON, buff_icon, item_icon
from rules.display.labels import buff_text, points_text, shield_text
from rules.display.links import CUSTOM, PREFIXES, SLOTS
from rules.engine.builds import built_stats
from rules.engine.scenario import Scenario, Side
from rules.engine.terms import STAGED_STATS, STATS
from rules.wording.terms import stat_name, status_name, turns_left


class Chip(NamedTuple):
    label: str
    fields: Sequence[str]
    icon: str = ""
    is_build: bool = False  # a wide calculator shows its fields already

    @property
    def id(self) -> str:
        return self.fields[0].replace(".", "-")

    @property
    def clear_command(self) -> str:
        """The value of the `set` button that clears the chip's fields."""
        return encode((name, "0" if ".points." in name else "") for name in self.fields)


ChipGroups = list[tuple[str, list[Chip]]]


def chip_groups(form: ParsedForm, slot: ParsedSlot) -> ChipGroups:
    """Return the chips under a heading for each hero, the chosen skill and the field. `slot` must have a result."""
    assert slot.calculation
    scenario, names = slot.calculation.scenario, form.names
    if names[0] == names[1]:
        names = hero_names([None, None])
    groups = [
        (name, list(_side_chips(parsed.prefix, parsed.side, form.catalogue)))
        for name, parsed in zip(names, form.sides, strict=True)
        if parsed.side
    ]
    groups.append((name_of(scenario.skill), list(_skill_chips(form, slot.name, scenario))))
    groups.append((_("Field"), list(_terrain_chips(scenario, form.catalogue))))
    return _visible(groups)


def short_form_chips(form: ParsedForm, slot: ParsedSlot) -> ChipGroups:
    """Return the chips without STAB and effectiveness, for which the short form has its own buttons."""
    return _visible(chip_groups(form, slot), "stab", "effectiveness")


def roster_chips(form: ParsedForm, fixed: int, slots: Sequence[ParsedSlot]) -> ChipGroups:
    """Return the roster table's chips. Of the side that each hero replaces, only what stays on a side counts."""
    catalogue, own, replaced = form.catalogue, form.sides[fixed], form.sides[1 - fixed]
    assert own.side
    assert replaced.side
    any_scenario = next(slot.calculation.scenario for slot in form.slots if slot.calculation)
    groups = [
        (form.names[fixed], list(_side_chips(own.prefix, own.side, catalogue))),
        *(
            (name_of(slot.calculation.scenario.skill), list(_skill_chips(form, slot.name, slot.calculation.scenario)))
            for slot in slots
            if slot.calculation
        ),
        (_("The others"), list(_place_chips(replaced.prefix, replaced.side, catalogue))),
        (_("Field"), list(_terrain_chips(any_scenario, catalogue))),
    ]
    return _visible(groups, "effectiveness")


def _visible(groups: ChipGroups, *hidden: str) -> ChipGroups:
    """Drop the chips of these fields of any skill, and then any empty group."""
    fields = {f"{prefix}.{slot}.{name}" for prefix in PREFIXES for slot in SLOTS for name in hidden}
    groups = [(heading, [chip for chip in chips if chip.fields[0] not in fields]) for heading, chips in groups]
    return [(heading, chips) for heading, chips in groups if chips]


def _side_chips(prefix: str, side: Side, catalogue: Catalogue) -> Iterator[Chip]:
    if any(side.points.values()):
        fields = [f"{prefix}.points.{stat}" for stat in STATS if side.points.get(stat)]
        # Clear HP left too if it would exceed max HP once the points are gone.
        if side.hp < side.stats["hp"] and side.hp > built_stats(side.hero, {}, side.trait)["hp"]:
            fields.append(f"{prefix}.hp")
        yield Chip(points_text(side.points), fields, is_build=True)
    if side.trait:
        yield Chip(name_of(side.trait), [f"{prefix}.trait"], is_build=True)
    if side.item:
        yield Chip(name_of(side.item), [f"{prefix}.item", f"{prefix}.spent.item"], item_icon(side.item), True)
    for kind, entry in (("item", side.item), ("passive", side.hero.passive)):
        if entry and kind in side.spent and any(effect.once for effect in entry.effects):
            yield Chip(_("%(name)s spent") % {"name": name_of(entry)}, [f"{prefix}.spent.{kind}"])
    for stat in STAGED_STATS:
        if stage := side.stages.get(stat):
            yield Chip(f"{stat_name(stat)} {signed(stage)}", [f"{prefix}.stages.{stat}"])
    if side.status != "none":
        yield Chip(capitalized(status_name(side.status)), [f"{prefix}.status"], STATUS_ICONS[side.status])
    if side.hp < side.stats["hp"]:
        yield Chip(f"{side.hp}/{side.stats['hp']} {stat_name('hp')}", [f"{prefix}.hp"])
    if side.shield:
        yield Chip(capitalized(shield_text(side.shield)), [f"{prefix}.shield"], SHIELD_ICON)
    yield from _buff_chips(prefix, side, catalogue, "hero")
    if side.exhausted:
        yield Chip(_("No use left"), [f"{prefix}.exhausted"])
    yield from _place_chips(prefix, side, catalogue)


def _buff_chips(prefix: str, side: Side, catalogue: Catalogue, scope: str) -> Iterator[Chip]:
    for slug, turns in side.buffs.items():
        if catalogue.buffs[slug].scope == scope:
            yield Chip(buff_text(slug, turns, catalogue), [f"{prefix}.buffs.{slug}"], buff_icon(catalogue.buffs[slug]))


def _place_chips(prefix: str, side: Side, catalogue: Catalogue) -> Iterator[Chip]:
    """Yield the chips of what stays on a side when its hero changes."""
    yield from _buff_chips(prefix, side, catalogue, "side")
    for slug, layers in side.hazards.items():
        label = name_of(catalogue.hazards[slug]) + f" ×{layers}" * (layers > 1)
        yield Chip(label, [f"{prefix}.hazards.{slug}"], HAZARD_ICON)
    if side.entering != bool(side.hazards):
        yield Chip(_("Is entering") if side.entering else _("Is not entering"), [f"{prefix}.entering"])


def _skill_chips(form: ParsedForm, name: str, scenario: Scenario) -> Iterator[Chip]:
    skill, adjust, typed = scenario.skill, scenario.adjust, form.fields.text
    if typed(name) == CUSTOM:
        if typed(f"{name}.uses"):
            yield Chip(ngettext("%(uses)s use", "%(uses)s uses", skill.uses) % {"uses": skill.uses}, [f"{name}.uses"])
        if (most := max(skill.strikes)) > 1:
            counts = sorted(set(skill.strikes))
            is_span = counts == list(range(counts[0], most + 1))
            text = span(counts[0], most) if is_span else one_of([str(count) for count in counts])
            yield Chip(_("%(counts)s strikes") % {"counts": text}, [f"{name}.strikes"])
        if skill.priority:
            text = _("priority %(priority)s") % {"priority": signed(skill.priority)}
            yield Chip(capitalized(text), [f"{name}.priority"])
    if typed(f"{name}.uses_left"):
        text = ngettext("%(uses)s use left", "%(uses)s uses left", scenario.uses) % {"uses": scenario.uses}
        yield Chip(text, [f"{name}.uses_left"])
    if adjust.stab is not None:
        yield Chip("STAB" if adjust.stab else capitalized(_("no STAB")), [f"{name}.stab"])
    if adjust.effectiveness is not None:
        text = _("effectiveness %(times)s") % {"times": times(int(adjust.effectiveness * 100))}
        yield Chip(capitalized(text), [f"{name}.effectiveness"])
    if adjust.multipliers:
        yield Chip(" ".join(map(times, adjust.multipliers)), [f"{name}.multipliers"])


def _terrain_chips(scenario: Scenario, catalogue: Catalogue) -> Iterator[Chip]:
    if scenario.terrain:
        terrain, turns = catalogue.terrains[scenario.terrain], scenario.terrain_turns
        left = turns_left(turns)
        yield Chip(
            name_of(terrain) + f" ({left})" * (turns < terrain.turns), ["terrain", "terrain_turns"], TERRAIN_ICON
        )
