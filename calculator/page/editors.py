"""What the form shows for each hero and for the field."""

from collections.abc import Mapping
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from calculator.page.reading import Reading, SideReading, SlotReading
from calculator.page.state import ADJUSTMENTS
from core.entry import Entry
from core.pages.controls import Control, Options
from core.pages.links import encode
from core.pages.svg import bar_width
from core.wording.names import capitalized, name_of
from core.wording.numbers import signed
from rules.catalogue import Kind
from rules.display.labels import (
    PRIORITIES,
    SPREAD_NAMES,
    build_fields,
    build_summary,
    effectiveness_options,
    effects_text,
    emblem,
    points_budget,
    skill_facts,
    stat_rows,
    type_chip,
)
from rules.display.links import CUSTOM, PREFIXES
from rules.display.options import extra_options, is_searched, option_label, select_options
from rules.engine.builds import built_stats
from rules.engine.entries import Item, Passive
from rules.engine.suggest import SPREADS, spread_build
from rules.engine.terms import CATEGORIES, MAX_POINTS, MAX_STAGE, STATUSES, Stat
from rules.engine.uses import MAX_USES
from rules.wording.effects import describe
from rules.wording.terms import category_name, status_name

Context = dict[str, Any]

STAGES = [(str(stage), signed(stage) if stage else "0") for stage in range(MAX_STAGE, -MAX_STAGE - 1, -1)]


class Editors:
    def __init__(self, reading: Reading, with_all_options: bool) -> None:
        """An update comes from a page whose pickers have their own list, so it sends only what is selected."""
        self.reading = reading
        self.fields = reading.fields
        self.catalogue = reading.catalogue
        self._with_all_options = with_all_options
        self._options: dict[Kind, Options] = {}

    def side(self, index: int, name: str, in_play: Mapping[Stat, int]) -> Context:
        read, fields = self.reading.sides[index], self.fields
        prefix, hero, is_custom = read.prefix, read.hero, fields.state[f"{read.prefix}.hero"] == CUSTOM
        typed = read.request.points.by_stat() if read.request else {}
        max_hp = read.side.stats["hp"] if read.side else None
        return {
            "prefix": prefix,
            "origin": fields.state.get(f"{prefix}.from"),
            "example": fields.state.get(f"{prefix}.example"),
            "role": _("Defender") if index else _("Attacker"),
            "name": name,
            "summary": build_summary(read.side) if read.side else "",
            "emblem": emblem(hero, name),
            "type": hero and type_chip(hero.type, self.catalogue),
            "hero": self._picker(f"{prefix}.hero", "heroes"),
            "custom": is_custom and self._inline(f"{prefix}.hero"),
            "passive": hero and self._holding(hero.passive, f"{prefix}.spent.passive"),
            "item": self._picker(f"{prefix}.item", "items"),
            "keep_hero": is_custom and self._keep("heroes", hero),
            "keep_item": fields.state.get(f"{prefix}.item") == CUSTOM and self._keep("items", read.item),
            "hero_slug": "" if is_custom else fields.state[f"{prefix}.hero"],
            "item_more": fields.state.get(f"{prefix}.item") == CUSTOM and fields.control(f"{prefix}.item.more"),
            "held_item": read.item and self._holding(read.item, f"{prefix}.spent.item"),
            "trait": self._picker(f"{prefix}.trait", "traits"),
            "stats": self._stats(read, is_custom, in_play),
            "budget": points_budget(typed) | {"bar": bar_width(sum(typed.values()), MAX_POINTS)},
            "points": fields.control(f"{prefix}.points"),
            "spreads": self._spreads(read),
            "hp": fields.control(f"{prefix}.hp"),
            "max_hp": max_hp,
            "hp_percent": max(1, read.side.hp * 100 // read.side.stats["hp"]) if read.side else 100,
            "status": fields.control(f"{prefix}.status", [(s, capitalized(status_name(s))) for s in STATUSES], "none"),
            "exhausted": fields.control(f"{prefix}.exhausted"),
            "learned": " ".join(hero.skills or ()) if hero else "",
            "slots": [self._slot(slot) for slot in self.reading.slots if slot.side == index],
        }

    def field(self, names: tuple[str, ...]) -> Context:
        fields, catalogue = self.fields, self.catalogue
        terrain = catalogue.terrains.get(fields.state.get("terrain", ""))
        laid = [
            hazard
            for slug, hazard in catalogue.hazards.items()
            if any(read.side and slug in read.side.hazards for read in self.reading.sides)
        ]
        has_turns = terrain or fields.state.get("terrain_turns")
        return {
            "terrain": fields.control("terrain", select_options(catalogue, "terrains")),
            "turns": has_turns and fields.control("terrain_turns"),
            "max_turns": terrain and terrain.turns,
            "effects": describe(terrain, catalogue) if terrain else (),
            "sides": [self._side_of_field(prefix, name) for prefix, name in zip(PREFIXES, names, strict=True)],
            "hazards": [(name_of(hazard), describe(hazard, catalogue)) for hazard in laid],
        }

    def _side_of_field(self, prefix: str, name: str) -> Context:
        hazards = [
            (
                name_of(hazard),
                self.fields.control(
                    f"{prefix}.hazards.{slug}", [(str(n), str(n)) for n in range(hazard.max_layers + 1)], "0"
                ),
            )
            for slug, hazard in self.catalogue.hazards.items()
        ]
        return {
            "name": name,
            "entering": self.fields.control(f"{prefix}.entering"),
            "has_hazards": any(control.value != "0" for _name, control in hazards),
            "hazards": hazards,
        }

    def _picker(self, name: str, kind: Kind) -> Control:
        value = self.fields.state.get(name, "")
        if self._with_all_options and is_searched(self.catalogue, kind):
            hero = self.reading.sides[PREFIXES.index(name[0])].hero
            options = select_options(
                self.catalogue, kind, (value, *((hero and kind == "skills" and hero.skills) or ()))
            )
        elif self._with_all_options:
            if kind not in self._options:
                self._options[kind] = select_options(self.catalogue, kind)
            options = self._options[kind]
        elif entry := self.catalogue.entries(kind).get(value):
            options = [(value, option_label(entry))]
        else:
            options = extra_options(kind)
        if (kind, value) == ("items", CUSTOM):
            options = [(CUSTOM, _("Custom item")), *options]
        return self.fields.control(name, options)

    def _inline(self, name: str) -> Context:
        more = self.fields.control(f"{name}.more")
        return {
            "name": self.fields.control(f"{name}.name"),
            "type": self.fields.control(f"{name}.type", select_options(self.catalogue, "types")),
            "more": more if more.value or more.message else None,
        }

    def _keep(self, kind: Kind, entry: Entry | None) -> str | None:
        """The address that saves a custom entry into a pack."""
        if entry is None:
            return None
        query = {"kind": kind, "pack": self.catalogue.pinned, "entry": entry.model_dump_json(exclude_defaults=True)}
        return f"{reverse('add_to_pack')}?{encode(query.items())}"

    def _holding(self, entry: Passive | Item, spent: str) -> Context | None:
        control = self.fields.control(spent)
        sentences = effects_text(entry, self.catalogue)
        if not (entry.name or sentences):
            return None
        can_be_spent = control.message or any(effect.once for effect in entry.effects)
        return {"name": name_of(entry), "effects": sentences, "spent": control if can_be_spent else None}

    def _stats(self, read: SideReading, is_custom: bool, in_play: Mapping[Stat, int]) -> list[Context]:
        fields, prefix = self.fields, read.prefix
        rows = stat_rows(read.hero, read.request.points.by_stat() if read.request else {}, read.trait)
        for stat, row in rows.items():
            base, spent = fields.control(f"{prefix}.hero.{stat}"), fields.control(f"{prefix}.points.{stat}", (), "0")
            row["base_control"], row["points"] = is_custom and base, spent
            row["stage"] = stat != "hp" and fields.control(f"{prefix}.stages.{stat}", STAGES, "0")
            if fields.has_error(base.name) or fields.has_error(spent.name):
                row["final"] = "–"
            elif in_play.get(stat, row["final"]) != row["final"]:
                row["built"], row["final"] = row["final"], in_play[stat]
        return list(rows.values())

    def _spreads(self, read: SideReading) -> list[Context]:
        if not (read.hero and read.request):
            return []
        now = build_fields(read.prefix, read.request.points.by_stat(), read.trait)
        spreads = []
        for spread in SPREADS:
            points, trait = spread_build(spread, read.hero, self.catalogue.trait_pairs)
            changes = build_fields(read.prefix, points, trait)
            is_on = changes == now
            if (read.request.hp or 0) > built_stats(read.hero, points, trait)["hp"]:
                changes[f"{read.prefix}.hp"] = ""
            spreads.append(
                {"id": spread, "label": _(SPREAD_NAMES[spread]), "set": encode(changes.items()), "on": is_on}
            )
        return spreads

    def _slot(self, slot: SlotReading) -> Context:
        fields, name, skill = self.fields, slot.name, slot.skill
        context: Context = {"number": name[-1], "skill": self._picker(name, "skills")}
        if not fields.state[name]:
            return context
        is_custom = fields.state[name] == CUSTOM
        by_type = _("By type")
        context |= {
            "type": skill and type_chip(skill.type, self.catalogue),
            "facts": skill and skill_facts(skill, with_uses=not slot.has_unlimited_uses),
            "effects": skill and " ".join(describe(skill, self.catalogue)),
            "max_uses": skill and (MAX_USES if slot.has_unlimited_uses else skill.uses),
            "uses_hint": _("No limit") if slot.has_unlimited_uses else skill and skill.uses,
            "uses_left": fields.control(f"{name}.uses_left"),
            "stab": fields.control(f"{name}.stab", [("", by_type), ("1", _("Yes")), ("0", _("No"))]),
            "effectiveness": fields.control(f"{name}.effectiveness", [("", by_type), *effectiveness_options()]),
            "multipliers": fields.control(f"{name}.multipliers"),
            "is_open": is_custom or any(fields.state.get(f"{name}.{key}") for key in ADJUSTMENTS),
        }
        if is_custom:
            context["keep"] = self._keep("skills", skill)
            context["custom"] = self._inline(name) | {
                "category": fields.control(f"{name}.category", [(c, category_name(c)) for c in CATEGORIES]),
                "power": fields.control(f"{name}.power"),
                "uses": fields.control(f"{name}.uses"),
                "priority": fields.control(f"{name}.priority", PRIORITIES, "0"),
                "strikes": fields.control(f"{name}.strikes"),
            }
        return context
