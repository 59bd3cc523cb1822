"""The calculator's inputs: an editor for each hero and for the field, and each skill's adjustments."""

from collections.abc import Mapping, Sequence

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from calculator.forms.calculator import ParsedForm, ParsedSlot
from calculator.forms.parser import ParsedSide
from calculator.forms.state import ORIGIN_NAMES
from core.entry import Entry
from core.forms import Options
from core.pages.controls import Control
from core.pages.links import encode
from core.pages.responses import Context
from core.wording.names import capitalized, name_of
from core.wording.numbers import signed
from rules.catalogue import Kind
from rules.display.icons import STATUS_ICONS, buff_icon, emblem, item_icon
from rules.display.labels import (
    PRIORITIES,
    SPREAD_NAMES,
    build_fields,
    effectiveness_options,
    effects_text,
    points_budget,
    stat_rows,
    type_chip,
)
from rules.display.links import CUSTOM, PREFIXES, SLOTS
from rules.display.options import is_searched, select_options, selected_option
from rules.display.picks import Offer, hero_picker, set_buttons
from rules.display.set_links import save_set_link
from rules.engine.builds import built_stats
from rules.engine.entries import Item, Passive
from rules.engine.suggest import SPREADS, spread_build
from rules.engine.terms import CATEGORIES, MAX_STAGE, MAX_USES, STATS, STATUSES, Stat
from rules.wording.effects import describe
from rules.wording.terms import category_name, stat_name, status_name, turns_left

STAGE_OPTIONS = [(str(stage), signed(stage) if stage else "0") for stage in range(MAX_STAGE, -MAX_STAGE - 1, -1)]


class Editors:
    """Builds the context of the editors. Without `with_all_options`, each picker lists only its selection."""

    def __init__(self, form: ParsedForm, saved: Sequence[Offer], with_all_options: bool) -> None:
        self.form = form
        self.fields = form.fields
        self.catalogue = form.catalogue
        self._saved = saved
        self._with_all_options = with_all_options
        self._options: dict[Kind, Options] = {}

    def side(self, index: int, in_play: Mapping[Stat, int]) -> Context:
        """Return one hero's editor. `in_play` holds its stats after stages and effects."""
        parsed, name, fields = self.form.sides[index], self.form.names[index], self.fields
        prefix, hero, is_custom = parsed.prefix, parsed.hero, fields.state[f"{parsed.prefix}.hero"] == CUSTOM
        typed = parsed.request.points.by_stat() if parsed.request else {}
        max_hp = parsed.side.stats["hp"] if parsed.side else None
        skills = [slot.skill for slot in self.form.slots if slot.side == index and slot.skill]
        statuses = [(each, "–" if each == "none" else capitalized(status_name(each))) for each in STATUSES]
        return {
            "prefix": prefix,
            "origin": {name: value for name in ORIGIN_NAMES if (value := fields.state.get(f"{prefix}.{name}"))},
            "sets": set_buttons(prefix, self.catalogue, fields.state, self._saved),
            "role": _("Defender") if index else _("Attacker"),
            "name": name,
            "emblem": emblem(hero),
            "type": hero and type_chip(hero.type, self.catalogue),
            "hero": self._picker(f"{prefix}.hero", "heroes"),
            "custom": is_custom and self._custom_entry(f"{prefix}.hero"),
            "passive": hero and self._passive_or_item(hero.passive, f"{prefix}.spent.passive"),
            "item": self._picker(f"{prefix}.item", "items"),
            "save_hero_url": is_custom and self._add_to_pack_url("heroes", hero),
            "save_item_url": fields.state.get(f"{prefix}.item") == CUSTOM
            and self._add_to_pack_url("items", parsed.item),
            "save_set_url": parsed.side and save_set_link(self.catalogue, parsed.side, skills),
            "hero_slug": "" if is_custom else fields.state[f"{prefix}.hero"],
            "item_more": fields.state.get(f"{prefix}.item") == CUSTOM and fields.control(f"{prefix}.item.more"),
            "held_item": parsed.item and self._passive_or_item(parsed.item, f"{prefix}.spent.item"),
            "item_icon": parsed.item and item_icon(parsed.item),
            "trait": self._picker(f"{prefix}.trait", "traits"),
            "stats": self._stats(parsed, is_custom, in_play),
            "budget": points_budget(typed),
            "points": fields.control(f"{prefix}.points"),
            "spreads": self._spreads(parsed),
            "hp": fields.control(f"{prefix}.hp"),
            "max_hp": max_hp,
            "hp_percent": max(1, parsed.side.hp * 100 // parsed.side.stats["hp"]) if parsed.side else 100,
            "status": fields.control(f"{prefix}.status", statuses, "none"),
            "status_icon": STATUS_ICONS.get(fields.state.get(f"{prefix}.status", "")),
            "shield": fields.control(f"{prefix}.shield"),
            "add_buff": self.catalogue.buffs and self._picker(f"{prefix}.buff", "buffs"),
            "buffs": self._buffs(prefix),
            "all_buffs": fields.control(f"{prefix}.buffs"),
            "exhausted": fields.control(f"{prefix}.exhausted"),
            "learned": " ".join(hero.skills or ()) if hero else "",
        }

    def skill_pickers(self, side: int) -> list[Control]:
        return [self._picker(slot.name, "skills") for slot in self.form.slots if slot.side == side]

    def adjustments(self) -> Context:
        """Return the fields of the chosen skill, and of any that has an error. Those of the others are hidden."""
        state, errors, edited, hidden = self.fields.state, self.fields.errors(), [], []
        for slot in (slot for slot in self.form.slots if state[slot.name]):
            if slot is self.form.shown or any(name.startswith(f"{slot.name}.") for name in errors):
                edited.append(self._slot(slot))
            else:
                hidden += [(name, value) for name, value in state.items() if name.startswith(f"{slot.name}.")]
        return {"slots": edited, "hidden_fields": hidden}

    def field(self) -> Context:
        fields, catalogue = self.fields, self.catalogue
        terrain = catalogue.terrains.get(fields.state.get("terrain", ""))
        laid = [
            hazard
            for slug, hazard in catalogue.hazards.items()
            if any(parsed.side and slug in parsed.side.hazards for parsed in self.form.sides)
        ]
        has_turns = terrain or fields.state.get("terrain_turns")
        return {
            "terrain": fields.control("terrain", select_options(catalogue, "terrains")),
            "turns": has_turns and fields.control("terrain_turns"),
            "max_turns": terrain and terrain.turns,
            "effects": describe(terrain, catalogue) if terrain else (),
            "sides": [
                self._side_of_field(prefix, name) for prefix, name in zip(PREFIXES, self.form.names, strict=True)
            ],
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

    def _buffs(self, prefix: str) -> list[Context]:
        """Return a row for each buff that the side has. The pack's others are in the picker."""
        rows, start = [], f"{prefix}.buffs."
        for key, value in sorted(self.fields.state.items()):
            buff = self.catalogue.buffs.get(key.removeprefix(start)) if key.startswith(start) else None
            if buff is None or value.strip() in ("", "0"):
                continue
            options = [(str(turns), turns_left(turns)) for turns in range(buff.turns or 0, 0, -1)]
            rows.append(
                {
                    "name": name_of(buff),
                    "icon": buff_icon(buff),
                    "is_of_side": buff.scope == "side",
                    "effects": effects_text(buff, self.catalogue),
                    "turns": self.fields.control(key, options or [("1", _("No countdown"))]),
                    "remove": encode([(key, "")]),
                }
            )
        return rows

    def _picker(self, name: str, kind: Kind) -> Control:
        value = self.fields.state.get(name, "")
        if self._with_all_options and is_searched(self.catalogue, kind):
            hero = self.form.sides[PREFIXES.index(name[0])].hero
            options = select_options(
                self.catalogue, kind, (value, *((hero and kind == "skills" and hero.skills) or ()))
            )
        elif self._with_all_options:
            if kind not in self._options:
                self._options[kind] = select_options(self.catalogue, kind)
            options = self._options[kind]
        else:
            options = selected_option(self.catalogue, kind, value)
        if (kind, value) == ("items", CUSTOM):
            options = [(CUSTOM, _("Custom item")), *options]
        control = self.fields.control(name, options)
        if kind == "heroes" and self._with_all_options:
            return hero_picker(control, self.catalogue, self._saved)
        return control

    def _custom_entry(self, name: str) -> Context:
        more = self.fields.control(f"{name}.more")
        return {
            "name": self.fields.control(f"{name}.name"),
            "type": self.fields.control(f"{name}.type", select_options(self.catalogue, "types")),
            "more": more if more.value or more.message else None,
        }

    def _add_to_pack_url(self, kind: Kind, entry: Entry | None) -> str | None:
        if entry is None:
            return None
        query = {"kind": kind, "pack": self.catalogue.pinned, "entry": entry.model_dump_json(exclude_defaults=True)}
        return f"{reverse('add_to_pack')}?{encode(query.items())}"

    def _passive_or_item(self, entry: Passive | Item, spent: str) -> Context | None:
        control = self.fields.control(spent)
        sentences = effects_text(entry, self.catalogue)
        if not (entry.name or sentences):
            return None
        can_be_spent = control.message or any(effect.once for effect in entry.effects)
        return {"name": name_of(entry), "effects": sentences, "spent": control if can_be_spent else None}

    def _stats(self, parsed: ParsedSide, is_custom: bool, in_play: Mapping[Stat, int]) -> list[Context]:
        fields, prefix = self.fields, parsed.prefix
        rows = stat_rows(parsed.hero, parsed.request.points.by_stat() if parsed.request else {}, parsed.trait)
        for stat, row in rows.items():
            base, spent = fields.control(f"{prefix}.hero.{stat}"), fields.control(f"{prefix}.points.{stat}", (), "0")
            row["base_control"], row["points"] = is_custom and base, spent
            row["stage"] = stat != "hp" and fields.control(f"{prefix}.stages.{stat}", STAGE_OPTIONS, "0")
            if fields.has_error(base.name) or fields.has_error(spent.name):
                row["final"] = "–"
            elif in_play.get(stat, row["final"]) != row["final"]:
                row["built"], row["final"] = row["final"], in_play[stat]
        return list(rows.values())

    def _spreads(self, parsed: ParsedSide) -> list[Context]:
        if not (parsed.hero and parsed.request):
            return []
        now = build_fields(parsed.prefix, parsed.request.points.by_stat(), parsed.trait)
        spreads = []
        for spread in SPREADS:
            points, trait = spread_build(spread, parsed.hero, self.catalogue.trait_pairs)
            changes = build_fields(parsed.prefix, points, trait)
            is_on = changes == now
            if (parsed.request.hp or 0) > built_stats(parsed.hero, points, trait)["hp"]:
                changes[f"{parsed.prefix}.hp"] = ""
            spreads.append(
                {"id": spread, "label": _(SPREAD_NAMES[spread]), "set": encode(changes.items()), "on": is_on}
            )
        return spreads

    def _slot(self, slot: ParsedSlot) -> Context:
        fields, name, skill = self.fields, slot.name, slot.skill
        is_custom = fields.state[name] == CUSTOM
        by_type = _("By type")
        context: Context = {
            "id": name.replace(".", "-"),
            "name": name_of(skill) if skill else field_label(name, self.form.names),
            "max_uses": skill and (MAX_USES if slot.has_unlimited_uses else skill.uses),
            "uses_hint": _("No limit") if slot.has_unlimited_uses else skill and skill.uses,
            "uses_left": fields.control(f"{name}.uses_left"),
            "stab": fields.control(f"{name}.stab", [("", by_type), ("1", _("Yes")), ("0", _("No"))]),
            "effectiveness": fields.control(f"{name}.effectiveness", [("", by_type), *effectiveness_options()]),
            "multipliers": fields.control(f"{name}.multipliers"),
        }
        if is_custom:
            context["save_url"] = self._add_to_pack_url("skills", skill)
            context["custom"] = self._custom_entry(name) | {
                "category": fields.control(f"{name}.category", [(c, category_name(c)) for c in CATEGORIES]),
                "power": fields.control(f"{name}.power"),
                "damage": fields.control(f"{name}.damage"),
                "uses": fields.control(f"{name}.uses"),
                "priority": fields.control(f"{name}.priority", PRIORITIES, "0"),
                "strikes": fields.control(f"{name}.strikes"),
            }
        return context


_FIELD_LABELS = {
    "hero": gettext_noop("Hero"),
    "item": gettext_noop("Item"),
    "trait": gettext_noop("Trait"),
    "points": gettext_noop("Points"),
    "stages": gettext_noop("Stage"),
    "hp": gettext_noop("HP left"),
    "status": gettext_noop("Status"),
    "shield": gettext_noop("Shield"),
    "buffs": gettext_noop("Buffs"),
    "hazards": gettext_noop("Field"),
}


def field_label(name: str, heroes: Sequence[str]) -> str:
    """Name a field for the list of errors, such as “Grondin, HP left”."""
    prefix, _dot, rest = name.partition(".")
    if prefix not in PREFIXES:
        return _("Pack") if name == "pack" else _("Terrain")
    group, _dot, detail = rest.partition(".")
    parts = [heroes[PREFIXES.index(prefix)]]
    if group in SLOTS:
        parts.append(_("Skill %(number)s") % {"number": group[-1]})
    elif group in _FIELD_LABELS:
        parts.append(_(_FIELD_LABELS[group]))
    return ", ".join(parts + [stat_name(stat) for stat in STATS if stat == detail])
