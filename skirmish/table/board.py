"""What the table's page shows: a row for each model, and each model's controls. It holds no rule."""

import re
from typing import NamedTuple, cast

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.pages.responses import Context
from core.wording.faults import fault_message
from core.wording.names import capitalized, name_of
from skirmish.engine.table_state import TABLE_EVENT_KINDS, TableEvent, TableEventKind
from skirmish.engine.terms import CONDITIONS
from skirmish.icons import emblem
from skirmish.links import attack_address
from skirmish.table.games import OpenGame
from skirmish.table.opponent import OpposingModel
from skirmish.table.wording import TableWording, mine_name
from skirmish.warbands.attack_fields import attack_fields, target_fields
from skirmish.warbands.cards import armor_rows, by_source, short_name, weapon_lines
from skirmish.warbands.profiles import model_profile
from skirmish.warbands.schemas import WeaponProfile
from skirmish.wording.effects import describe
from skirmish.wording.terms import attribute_name, condition_name, ruler_name

DAMAGE_KEYS = (1, 2, 3, 4)
_EVENT = re.compile(
    f"({'|'.join(TABLE_EVENT_KINDS)}):([0-9]{{1,4}}):([0-9]{{1,4}}|{'|'.join(CONDITIONS)}):(-?[0-9]{{1,4}})"
)


def read_event(text: str) -> TableEvent | None:
    """Parse a `Button`'s value into an event, or `None`."""
    if not (found := _EVENT.fullmatch(text)):
        return None
    do, who, what, by = found.groups()
    return TableEvent(cast(TableEventKind, do), int(who), int(what) if what.isdecimal() else what, int(by))


def event_text(event: TableEvent) -> str:
    return ":".join(map(str, event))


class Button(NamedTuple):
    """A button of the table. One that the rules refuse can still be pressed, and the answer says why."""

    id: str
    value: str
    label: str
    name: str  # for a screen reader, if the label is not enough
    why_not: str
    says: str  # the log's text for its tap, while that waits to be sent


class Switch(NamedTuple):
    """A toggle. It has the buttons of both states, so that it can be turned again before the server answers."""

    on: Button
    off: Button
    is_on: bool
    glyph: str = ""

    @property
    def button(self) -> Button:
        return self.off if self.is_on else self.on


def button_id(event: TableEvent) -> str:
    """Return a button's HTML id. Both states of a switch have the same one, so that it keeps the focus."""
    do, who, what, by = event
    if do in ("gain", "lose", "aura"):
        return f"{'aura' if do == 'aura' else 'condition'}-{who}-{what}"
    if do == "flip":
        return f"flip-{who}-{by}"
    if do in ("activate", "finish"):
        return f"turn-{who}"
    return "next-round" if do == "round" else f"{do}-{who}-{what}-{by}"


def turn_labels() -> dict[str, str]:
    """Return the labels of the button beside a model's name, by the model's state."""
    return {
        "ready": pgettext("table", "Activate"),
        "active": pgettext("table", "Finish"),
        "spent": "✓ " + pgettext("model", "Activated"),
        "removed": pgettext("model", "Removed"),
    }


class Board:
    def __init__(self, game: OpenGame, foe: OpposingModel | None) -> None:
        self._table, self._catalogue, self._foe = game.table, game.lineup.catalogue, foe
        self.wording = TableWording(game.table.warband)
        self._conditions = {name: capitalized(condition_name(name)) for name in CONDITIONS}
        self._patients = [
            who for who, miniature in enumerate(game.table.miniatures) if miniature.wounds or miniature.conditions
        ]

    def button(self, event: TableEvent, label: str, name: str = "") -> Button:
        fault = self._table.refusal(event)
        why_not = fault_message(fault) if fault else ""
        return Button(button_id(event), event_text(event), label, name, why_not, self.wording.event(event))

    def row(self, who: int) -> Context:
        table, miniature = self._table, self._table.miniatures[who]
        profile, is_active = table.profile(who), table.active == who
        suit, left = profile.model.power_armor, max(0, profile.health - miniature.all_wounds)
        is_turret = profile.model.unit.kind == "turret"
        return {
            "who": who,
            "number": who + 1,
            "name": self.wording.names[who],
            "emblem": emblem(profile.model.unit, self._catalogue),
            "miniature": miniature,
            "state": "removed"
            if miniature.is_removed
            else "active"
            if is_active
            else "spent"
            if miniature.has_activated
            else "ready",
            "health": _gauge(0 if miniature.is_removed else left, profile.health, miniature.radiation),
            "suit": suit and _gauge(suit.endurance - miniature.suit_damage, suit.endurance),
            "is_turret": is_turret,
            "conditions": [(each, self._conditions[each]) for each in CONDITIONS if each in miniature.conditions],
            "mines": [mine_name(state.mine) for state in miniature.weapons if state.mine in ("laid", "armed")],
            "turn": Switch(
                self.button(TableEvent("activate", who), ""), self.button(TableEvent("finish", who), ""), is_active
            ),
        }

    def flips(self) -> list[Context]:
        """Return each model's earliest unanswered fire flip. If the fire went out then, the later ones lapse."""
        answers = ((1, _("It goes out")), (0, _("It burns on")))
        return [
            {
                "who": who,
                "name": self.wording.names[who],
                "round": miniature.flips_due[0],
                "buttons": [
                    self.button(TableEvent("flip", who, miniature.flips_due[0], by), label) for by, label in answers
                ],
            }
            for who, miniature in enumerate(self._table.miniatures)
            if miniature.flips_due
        ]

    def panel(self, who: int) -> Context:
        table, miniature, button = self._table, self._table.miniatures[who], self.button
        squad, profile = table.warband.squads[miniature.unit], table.profile(who)
        now, suit = model_profile(profile, squad.weapons, frozenset(miniature.conditions)), profile.model.power_armor
        own, *of_suit = armor_rows(now)
        counters = []
        if most := max(miniature.luck, table.most_luck(who)):
            counters.append(self._counter(_("Luck"), TableEvent("luck", who), miniature.luck, most))
        if most := squad.model.unit.reactions or 0:
            counters.append(self._counter(_("Reactions"), TableEvent("reactions", who), miniature.reactions, most))
        return {
            "damage": [
                button(TableEvent("damage", who, by=by), str(by), _("Take %(count)s damage") % {"count": by})
                for by in DAMAGE_KEYS
            ],
            "radiation": [
                button(TableEvent("radiation", who, by=by), str(by), _("Take %(count)s radiation") % {"count": by})
                for by in DAMAGE_KEYS
                if "radiation" not in table.profile(who, near=()).immune
            ],
            "heal_radiation": button(TableEvent("heal_radiation", who, by=1), _("Heal 1 radiation")),
            "heal": button(TableEvent("heal", who, by=1), _("Bring back") if miniature.is_removed else _("Heal 1")),
            "repair": suit and button(TableEvent("repair", who, by=1), _("Repair 1")),
            "counters": counters,
            "move": now.move,
            "charge": now.charge,
            "armors": [own, of_suit[profile.model.is_degraded]] if of_suit else [own],
            "attributes": [(attribute_name(name), short_name(name), value) for name, value in now.attributes.items()],
            "changes": by_source(now.changes),
            "weapons": [self._weapon(who, place, weapon) for place, weapon in enumerate(now.weapons)],
            "conditions": [
                Switch(
                    button(TableEvent("gain", who, name), label),
                    button(TableEvent("lose", who, name), label),
                    name in miniature.conditions,
                    name,
                )
                for name, label in self._conditions.items()
            ],
            "auras": [self._aura(who, unit) for unit in table.auras[miniature.unit] if unit in table.standing],
            "has_handler": table.model(who).unit.kind == "dog"
            and any(table.model(first).unit.handler for first in table.standing.values()),
            "items": [self._item(who, place) for place in range(len(squad.model.items))],
            "as_target": not miniature.is_removed and attack_address(self._catalogue, target_fields(table, who)),
            "threats": self._threats(who),
        }

    def _threats(self, who: int) -> list[tuple[str, str]]:
        if self._foe is None or self._table.miniatures[who].is_removed:
            return []
        target = self._foe.fields_of_target(self._table, who)
        return [(name, attack_address(self._foe.side.catalogue, fields | target)) for name, fields in self._foe.attacks]

    def _counter(self, label: str, event: TableEvent, count: int, most: int) -> Context:
        less, more = (
            self.button(event._replace(by=by), sign, f"{label} {sign}1") for by, sign in ((-1, "−"), (1, "+"))
        )
        return {"id": f"{event.do}-{event.who}-{event.what}", "label": label, "less": less, "more": more} | _gauge(
            count, most
        )

    def _weapon(self, who: int, place: int, now: WeaponProfile) -> Context:
        miniature = self._table.miniatures[who]
        card, state = self._table.warband.squads[miniature.unit].weapons[place].weapon, miniature.weapons[place]
        actions: dict[TableEventKind, str] = {"miss": pgettext("table", "Miss"), "hit": pgettext("table", "Hit")}
        counters, status = [], ""
        # Check with every aura too, since the model may enter one while the page is offline.
        may_make_criticals = any(
            self._table.profile(who, near).criticals for near in (None, self._table.auras[miniature.unit])
        )
        if card.critical and (state.meter or may_make_criticals):
            actions |= {"critical_face": _("Critical face"), "critical": _("Critical attack")}
            counters.append(
                self._counter(_("Meter"), TableEvent("meter", who, place), state.meter, card.critical.meter)
            )
        if card.primed:
            counters.append(self._counter(_("Tokens"), TableEvent("tokens", who, place), state.tokens, card.primed))
        if card.slow:
            status = pgettext("weapon", "empty") if state.is_empty else pgettext("weapon", "loaded")
        if card.mine:
            actions, status = {"lay": _("Lay the mine"), "explode": _("It goes off")}, mine_name(state.mine)
        buttons = [self.button(TableEvent(do, who, place), label) for do, label in actions.items()]
        target = self._foe.as_target if self._foe else {}
        return {
            "id": f"weapon-{who}-{place}",
            "now": now,
            "lines": weapon_lines(now, card, self._table.profile(who).criticals),
            "card": card,
            "status": status,
            "counters": counters,
            "buttons": buttons,
            "why_not": all(button.why_not for button in buttons) and buttons[-1 if card.mine else 0].why_not,
            "odds": (card.mine or (now.skill is not None and not miniature.is_removed))
            and attack_address(self._catalogue, attack_fields(self._table, who, place) | target),
        }

    def _aura(self, who: int, unit: int) -> Switch:
        is_in, reach = unit in self._table.miniatures[who].near, self._table.warband.squads[unit].model.unit.presence
        label = f"{self.wording.unit(unit)} · {ruler_name(reach)}"
        return Switch(
            self.button(TableEvent("aura", who, unit, 1), label),
            self.button(TableEvent("aura", who, unit, 0), label),
            is_in,
            "aura",
        )

    def _item(self, who: int, place: int) -> Context:
        """Return an item's context, with a button for each model that it can help now."""
        item = self._table.model(who).items[place]
        is_usable = bool(item.heals or item.cures)
        uses = [TableEvent("use", who, place, patient) for patient in self._patients if is_usable]
        buttons = [
            self.button(use, _("Use on %(model)s") % {"model": self.wording.names[use.by]})
            for use in uses
            if not self._table.refusal(use)
        ]
        return {
            "id": f"item-{who}-{place}",
            "card": item,
            "name": name_of(item),
            "lines": describe(item),
            "buttons": buttons,
            "why_not": is_usable and not buttons and self.button(TableEvent("use", who, place, who), "").why_not,
            "use": is_usable and place not in self._table.miniatures[who].used_items and f"use:{who}:{place}",
        }


def _gauge(left: int, most: int, radiation: int = 0) -> Context:
    pips = ["on" if pip < left else "radiation" if pip >= most - radiation else "" for pip in range(most)]
    return {"left": left, "most": most, "pips": pips}
