"""The warband editor."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.forms import Options
from core.pages.controls import Control, FieldMessage
from core.pages.responses import Context, is_update
from core.wording.faults import fault_message
from core.wording.names import name_of
from skirmish import choices
from skirmish.engine.entries import MAX_MODELS, Kind
from skirmish.engine.warband import MAX_ITEMS, MAX_UNITS, MAX_WEAPONS, USUAL_BUDGETS, Squad
from skirmish.icons import card_icon, emblem
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.cards import armor_rows, unit_card
from skirmish.warbands.forms import RuleMessage, WarbandForm, rule_messages, weapon_rows
from skirmish.warbands.lineup import WarbandLineup
from skirmish.warbands.patches import LostCard, NowFreeWeapon, apply_patch
from skirmish.warbands.profiles import model_profile, unit_name
from skirmish.warbands.text.write import write_warband
from skirmish.warbands.views import budget_bar, my_warbands
from teambuilder.common.views.editor import BaseEditorView


class WarbandEditor(BaseEditorView[WarbandLineup, WarbandForm]):
    list_views, form_class = my_warbands, WarbandForm
    template, member_param = "skirmish/warbands/editor.html", "unit"
    changed_elsewhere_text = gettext_noop("This warband was changed elsewhere, and this page now shows that.")

    def _paragraphs(self, lineup: WarbandLineup) -> list[str]:
        return write_warband(lineup).split("\n\n")

    def _move_to(self, lineup: WarbandLineup, current: SkirmishCatalogue) -> WarbandLineup:
        return apply_patch(lineup, current).lineup

    def _patch_context(self, lineup: WarbandLineup, current: SkirmishCatalogue) -> Context:
        patch = apply_patch(lineup, current)
        return {
            "faults": [
                *map(_loss_text, patch.losses),
                *map(_gift_text, patch.now_free),
                *map(fault_message, patch.faults),
            ],
            "cost": lineup.warband.cost,
            "new_cost": patch.lineup.warband.cost,
        }

    def _context(self, form: WarbandForm) -> Context:
        lineup, found = form.lineup, rule_messages(form.lineup)
        fields, warband = _UnitFields(form, found, with_all_options=not is_update(self.request)), lineup.warband
        return {
            "budget": fields.control("budget"),
            "budgets": USUAL_BUDGETS,
            "total": budget_bar(warband.cost, lineup.budget),
            "faction": warband.faction and name_of(warband.faction),
            "model_count": sum(squad.models for squad in lineup.units),
            "tiles": [_tile(lineup, index, found) for index in range(len(lineup.units))],
            "has_room": len(lineup.units) < MAX_UNITS,
            "findings": found,
            "fault_count": sum(message.level == "error" for message in found),
            "member_name": form.member and unit_name(form.member),
            "unit_fields": fields.context(),
            "card": form.member and unit_card(lineup, form.index),
        }


def _tile(lineup: WarbandLineup, index: int, found: Sequence[RuleMessage]) -> Context:
    squad = lineup.units[index]
    model, profile = squad.model, model_profile(lineup.warband.profile(index), squad.weapons)
    gear = (squad.nickname and model.unit, model.power_armor, model.armor, *model.items)
    return {
        "name": unit_name(squad),
        "emblem": emblem(model.unit, lineup.catalogue),
        "models": squad.models,
        "leads": bool(model.leader),
        "cost": lineup.warband.cost_of(squad),
        "profile": profile,
        "armor": "/".join(armor_rows(profile)[bool(model.power_armor)][1]),
        "weapons": list(zip(squad.weapons, profile.weapons, strict=True)),
        "gear": [card for card in gear if card],
        # A missing leader points at a unit's field, but is not that unit's fault.
        "findings": [message for message in found if message.unit == index and message.short != message.text],
    }


def _gift_text(free: NowFreeWeapon) -> str:
    names = {"number": free.number, "unit": unit_name(free.squad), "card": name_of(free.card)}
    return _("Unit %(number)s, %(unit)s, would no longer pay for %(card)s: its card now gives it.") % names


def _loss_text(loss: LostCard) -> str:
    names = {"number": loss.number, "unit": unit_name(loss.squad), "card": name_of(loss.card)}
    if loss.card is loss.squad.model.unit:
        return _("Unit %(number)s, %(unit)s, is no longer in the pack, and would be removed.") % names
    if loss.was_given:
        return (
            _("Unit %(number)s, %(unit)s, would lose %(card)s and any mod on it: its card no longer gives it.") % names
        )
    return _("Unit %(number)s, %(unit)s, would lose %(card)s, which is no longer in the pack.") % names


class _UnitFields:
    """Builds the open unit's fields. A live update sends only each picker's choice: the browser has the rest."""

    def __init__(self, form: WarbandForm, found: Sequence[RuleMessage], with_all_options: bool) -> None:
        self._form, self._catalogue, self._with_all_options = form, form.lineup.catalogue, with_all_options
        self._found = [message for message in found if message.unit in (None, form.index)]

    def control(self, name: str, options: Options = (), default: str = "") -> Control:
        """Return a field's control, with its input error, or else with the rules that it breaks."""
        control = self._form.fields.control(name, options, default)
        if not control.message and (found := [message for message in self._found if message.field == name]):
            control.message = FieldMessage(found[0].level, " ".join(message.short for message in found))
        return control

    def context(self) -> Context:
        squad, suits = self._form.member, choices.tags_for_warband(self._form.lineup.warband.faction)
        context: Context = {"unit": self._picker("u.unit", "units", _("Unit card"), suits)}
        if squad is None:
            return context
        unit, state = squad.model.unit, self._form.fields.state
        sizes = range(1, min(MAX_MODELS, max(unit.models, squad.models)) + 1)
        worn = [
            ("u.armor", "armors", _("Armor"), "u.armor_mod", "armor", _("Armor mod")),
            ("u.power_armor", "power_armors", _("Power armor"), "u.suit_mod", "power_armor", _("Power armor mod")),
        ]
        return context | {
            "nickname": self.control("u.nickname"),
            "models": self.control("u.models", [(str(size), str(size)) for size in sizes], "1"),
            "heroic": self.control("u.heroic"),
            "heroic_cost": self._catalogue.pack.heroic_cost,
            "leader": self._picker("u.leader", "leaders", _("Leader card"), choices.tags_for_unit("leaders", unit)),
            "worn": [
                {
                    "card": self._picker(name, kind, label),  # type: ignore[arg-type]
                    "mod": (state.get(name) or state.get(mod)) and self._picker(mod, "mods", mod_label, [host]),
                }
                for name, kind, label, mod, host, mod_label in worn
            ],
            "own": self._own(squad),
            "weapons": self._bought(squad),
            "carried": [
                self._picker(
                    f"u.item{n}", "items", _("Item %(number)s") % {"number": n}, choices.tags_for_unit("items", unit)
                )
                for n in self._row_numbers("u.item", MAX_ITEMS, has_room=True)
            ],
        }

    def _own(self, squad: Squad) -> list[Context]:
        rows = [row for row in weapon_rows(squad) if row.carried.is_own]
        return [
            {
                "control": Control(name, carried.weapon.slug),
                "card": carried.weapon,
                "mod": self._picker(
                    f"{name}.mod", "mods", _("Own weapon %(number)s’s mod") % {"number": number}, [carried.weapon.skill]
                ),
            }
            for number, (name, _place, carried) in enumerate(rows, 1)
        ]

    def _bought(self, squad: Squad) -> list[Context]:
        rows, suits = [], choices.tags_for_unit("weapons", squad.model.unit)
        for number in self._row_numbers("u.weapon", MAX_WEAPONS, has_room=len(squad.listed) < MAX_WEAPONS):
            name, named = f"u.weapon{number}", {"number": number}
            weapon = self._catalogue.weapons.get(self._form.fields.state.get(name, ""))
            mod = weapon and self._picker(f"{name}.mod", "mods", _("Weapon %(number)s’s mod") % named, [weapon.skill])
            rows.append({"card": self._picker(name, "weapons", _("Weapon %(number)s") % named, suits), "mod": mod})
        return rows

    def _row_numbers(self, stem: str, limit: int, has_room: bool) -> range:
        """Return the numbers of the rows in use, and of one free row if there is room."""
        last = max((n for n in range(1, limit + 1) if self._form.fields.state.get(f"{stem}{n}")), default=0)
        return range(1, min(limit, last + has_room) + 1)

    def _picker(self, name: str, kind: Kind, label: str, suits: Iterable[str] = ()) -> Context:
        catalogue, suits = self._catalogue, list(suits)
        card: Any = catalogue.entries(kind).get(self._form.fields.state.get(name, ""))
        options = [] if card and kind == "units" else [("", choices.no_card_label(kind))]
        options += [(card.slug, name_of(card))] if card else []
        if self._with_all_options:
            options += [
                pair for pair in choices.plain_options(catalogue, kind, suits) if not card or pair[0] != card.slug
            ]
        return {
            "control": self.control(name, options),
            "kind": kind,
            "label": label,
            "suits": " ".join(suits),
            "card": card,
            "icon": card and card_icon(card),
        }
