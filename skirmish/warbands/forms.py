"""The warband editor's form, read into a warband. One that breaks a rule of recruiting is read all the same."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from core.faults import Fault, faults_of
from core.wording.faults import fault_message
from core.wording.names import name_of
from packs.names import Suggester
from skirmish.engine.entries import Mod, Unit, Weapon
from skirmish.engine.profile import Model
from skirmish.engine.warband import MAX_BUDGET, MAX_ITEMS, MAX_UNITS, MAX_WEAPONS, CarriedWeapon, Squad
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.warbands.lineup import CARD_FIELDS, WarbandLineup, resolve_warband, squad_of
from skirmish.warbands.profiles import unit_name
from skirmish.warbands.schemas import UnitRequest, WarbandRequest
from skirmish.warbands.store import unit_fields
from skirmish.wording.faults import short_fault_message
from teambuilder.common.forms import BaseEditorForm, UndoStep

_UNITS = TypeAdapter(tuple[UnitRequest, ...])
# “1 000”, “1,000” and “1.000 caps” are all a thousand.
_BUDGET = re.compile(r"([0-9]{1,9}|[0-9]{1,3}(?:[.,'’][0-9]{3}){1,2})(?:caps?|capsules?)?")


def read_budget(text: str) -> int | Fault:
    found = _BUDGET.fullmatch("".join(text.lower().split()))
    if found and (budget := int(re.sub(r"\D", "", found[1]))) <= MAX_BUDGET:
        return budget
    return Fault("bad_budget", ("budget",), {"limit": MAX_BUDGET})


class WeaponRow(NamedTuple):
    name: str  # the weapon's field; its mod's field adds `.mod`
    place: int  # its index among the unit's weapons
    carried: CarriedWeapon


def weapon_rows(squad: Squad) -> list[WeaponRow]:
    """Return a unit's weapon rows. Own weapons come first, in the card's order, so a mod does not move a row."""
    printed = squad.model.unit.weapons
    own = [pair for pair in enumerate(squad.weapons) if pair[1].is_own]
    own.sort(key=lambda pair: printed.index(pair[1].weapon.slug))
    bought = [pair for pair in enumerate(squad.weapons) if not pair[1].is_own]
    return [
        WeaponRow(f"u.{stem}{number}", *pair)
        for stem, pairs in (("own", own), ("weapon", bought))
        for number, pair in enumerate(pairs, 1)
    ]


class WarbandForm(BaseEditorForm[WarbandLineup, Squad]):
    members_field, max_members = "units", MAX_UNITS

    @classmethod
    def _empty_lineup(cls, typed: Mapping[str, str], catalogue: SkirmishCatalogue) -> WarbandLineup:
        return WarbandLineup(catalogue, None, None, WarbandRequest(budget=int(typed["last_budget"])).budget, ())

    @classmethod
    def _read_members(cls, text: str, catalogue: SkirmishCatalogue) -> tuple[Squad, ...]:
        return resolve_warband(WarbandRequest(units=_UNITS.validate_json(text)), catalogue, Suggester(scans=0)).units

    def _write_members(self, members: Sequence[Squad]) -> str:
        return json.dumps([*map(unit_fields, members)], ensure_ascii=False, separators=(",", ":"))

    def _team_fields(self) -> dict[str, str]:
        return super()._team_fields() | {"budget": str(self.lineup.budget)}

    def _read_team_fields(self) -> None:
        super()._read_team_fields()
        if isinstance(budget := read_budget(self.fields.state["budget"]), Fault):
            self.fields.error("budget", fault_message(budget))
        else:
            self.lineup = self.lineup._replace(budget=budget)

    def _member_fields(self, member: Squad) -> dict[str, str]:
        model = member.model
        cards = {f"u.{name}": getattr(model, name) for name in ("unit", *CARD_FIELDS)}
        cards |= {f"u.item{number}": item for number, item in enumerate(model.items, 1)}
        for name, _place, carried in weapon_rows(member):
            cards |= {name: carried.weapon, f"{name}.mod": carried.mod}
        state = {"u.nickname": member.nickname or "", "u.models": str(member.models), "u.heroic": "1" * model.heroic}
        return state | {name: card.slug for name, card in cards.items() if card}

    def _undo_label(self, step: UndoStep[Squad]) -> str:
        if step.change == "removed":
            return _("The unit “%(unit)s” was removed.") % {"unit": unit_name(step.member)}
        names = {"new": name_of(self.members[step.place].model.unit), "old": name_of(step.member.model.unit)}
        return _("%(new)s takes the place of %(old)s, and keeps the cards that it bought.") % names

    def _arrange(self, action: str, wanted: int) -> None:
        if action == "copy_unit" and self.member and len(self.members) < MAX_UNITS:
            self.replace_member(self.member, self.member)
            self.open(self.index + 1)
        else:
            super()._arrange(action, wanted)

    def _read_member(self) -> bool:
        fields, before = self.fields, self.member
        if not fields.text("u.unit"):
            if before:
                fields.error("u.unit", fault_message(Fault("missing")))
            return before is None
        if not (unit := self._card("units", "u.unit")) or not (after := self._squad(unit)):
            return False
        if before and before.model.unit is not unit:
            self._push_undo("replaced", before)
        # The fields do not hold the order of an imported unit's weapons, and merely opening it must change nothing.
        if not before or self._member_fields(before) != self._member_fields(after):
            self.replace_member(after)
        nickname = fields.state.get("u.nickname", "")
        self.open(self.index)  # reopening closes the gaps between rows
        fields.state["u.nickname"] = nickname  # keep a space that was just typed
        return True

    def _squad(self, unit: Unit) -> Squad | None:
        fields, catalogue = self.fields, self.lineup.catalogue
        cards = {name: self._card(kind, f"u.{name}") for name, kind in CARD_FIELDS.items()}
        items = tuple(filter(None, [self._card("items", f"u.item{n}") for n in range(1, MAX_ITEMS + 1)]))
        model, weapons = Model(unit, bool(fields.flag("u.heroic")), items=items, **cards), self._weapons(unit)
        listed = [(weapon, mod) for weapon, mod, _is_own in squad_of(catalogue, model, 1, weapons).listed]
        if len(listed) > MAX_WEAPONS:
            fields.error("u.unit", _("A unit lists %(limit)s weapons at most: remove one.") % {"limit": MAX_WEAPONS})
        models = fields.integer("u.models")
        try:
            given = UnitRequest(
                unit=unit.slug, nickname=fields.text("u.nickname"), models=1 if models is None else models
            )
        except ValidationError as error:
            for fault in faults_of(error):
                fields.error(f"u.{fault.path[0]}", fault_message(fault))
            return None
        if any(name.startswith("u.") for name in fields.errors()):
            return None
        return squad_of(catalogue, model, given.models, listed, given.nickname)

    def _weapons(self, unit: Unit) -> list[tuple[Weapon, Mod | None]]:
        """Read the weapon rows. Rows of own weapons that belong to a unit card just replaced are ignored."""
        numbers, catalogue = range(1, MAX_WEAPONS + 1), self.lineup.catalogue
        rows = {f"u.own{number}": self.fields.text(f"u.own{number}") for number in numbers}
        weapons = []
        for slug in unit.weapons:
            name = next((name for name, held in rows.items() if held == slug), "")
            weapons.append((catalogue.weapons[slug], self._card("mods", f"{name}.mod") if name else None))
            rows.pop(name, None)
        for name in (f"u.weapon{number}" for number in numbers):
            if weapon := self._card("weapons", name):
                weapons.append((weapon, self._card("mods", f"{name}.mod")))
        return weapons

    def _card(self, kind: str, name: str) -> Any:
        slug = self.fields.text(name)
        card = self.lineup.catalogue.entries(kind).get(slug or "")
        if slug and not card:
            self.fields.error(name, fault_message(Fault("unknown", details={"kind": kind, "given": slug})))
        return card


class RuleMessage(NamedTuple):
    level: Literal["error", "note"]
    text: str
    short: str  # the text without the unit's name
    unit: int | None  # the unit's index, or `None` for a field of the warband
    field: str

    @property
    def field_id(self) -> str:
        return self.field.replace(".", "-")


def rule_messages(lineup: WarbandLineup) -> list[RuleMessage]:
    """Return a warband's recruiting errors, then its warnings, each with the field that can fix it."""
    errors, warnings = lineup.faults
    return [
        RuleMessage(
            "error" if faults is errors else "note",
            fault_message(f),
            short_fault_message(f),
            *_field_for_fault(f, lineup),
        )
        for faults in (errors, warnings)
        for f in faults
    ]


def _field_for_fault(fault: Fault, lineup: WarbandLineup) -> tuple[int | None, str]:
    match fault.path:
        case ("units", int(index), "weapons", int(place), *rest):
            row = next(row for row in weapon_rows(lineup.units[index]) if row.place == place)
            return index, f"{row.name}.mod" if rest or row.carried.is_own else row.name
        case ("units", int(index), "weapons"):
            return index, "u.weapon1"
        case ("units", int(index), *rest):
            return index, f"u.{rest[0] if rest else 'unit'}"
        case ("units",):
            return _likely_leader(lineup), "u.leader"
    return None, "budget"


def _likely_leader(lineup: WarbandLineup) -> int:
    units = lineup.units
    return min(range(len(units)), key=lambda at: (units[at].model.unit.kind in ("dog", "turret"), units[at].models > 1))
