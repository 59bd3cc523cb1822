"""Parse the form's state into the API's request, and put each fault beside the field that its path names."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from core.faults import Fault, InvalidInput, faults_of
from core.pages.fields import Fields
from core.wording.faults import fault_with_suggestions
from packs.repository import PackRepository
from skirmish.calculator.forms.state import (
    SECOND_SKILL,
    FormState,
    field_type,
    is_under,
    names_in,
    parents,
    subtree,
    without,
)
from skirmish.calculator.forms.values import FormValues
from skirmish.calculator.resolve import ResolvedAttack, resolve
from skirmish.calculator.schemas import AttackRequest
from skirmish.engine.terms import IMMUNE
from skirmish.packs.catalogue import SkirmishCatalogue

# Fields that were given for the first weapon. The second weapon gets each one that is valid for it.
_FIRST_WEAPON_FIELDS = ("attacker.tokens", "attacker.critical_points", "target.full_cover")


class ParsedForm:
    """The form resolved into one attack, or two to compare. A fault in the second hides only the comparison."""

    def __init__(self, fields: Fields, catalogue: SkirmishCatalogue, repository: PackRepository) -> None:
        self.fields, self.catalogue, self.repository = fields, catalogue, repository
        self.values = FormValues(fields.state, catalogue)
        self.second: ResolvedAttack | None = None
        self.notices: list[str] = []  # shown with the results
        state = without(fields.state, "compare")
        self.resolved, faults = self._resolve(state)
        if ignored := [fault.dotted_path for fault in faults if fault.code == "needs_area"]:
            self.resolved, faults = self._resolve(without(state, *ignored))
            self.notices.append(_("This weapon has no area, so “Others in the area” is set aside."))
            fields.note(ignored[0], self.notices[-1])
        self.report(faults)
        if fields.errors():
            self.resolved = None
        if subtree(fields.state, "compare"):
            self._read_second()

    def report(self, faults: Iterable[Fault], is_second: bool = False) -> None:
        for fault in faults:
            name = _field_for_fault(fault, is_second)
            if is_second and self.resolved is None and not is_under(name, "compare"):
                continue
            self.fields.error(name, fault_with_suggestions(fault, self.catalogue))

    def _read_second(self) -> None:
        state = without(self.fields.state, "weapon", "others", "band")
        values = self.values
        if not values.tests_alike(values.weapon_class("weapon"), values.weapon_class("compare")):
            state = without(state, "attacker.skill")
        resolved, faults = self._resolve(state)
        if unfit := [fault.dotted_path for fault in faults if fault.dotted_path in _FIRST_WEAPON_FIELDS]:
            resolved, faults = self._resolve(without(state, *unfit))
        self.report(faults, is_second=True)
        self.second = None if self.fields.errors() else resolved

    def _resolve(self, state: FormState) -> tuple[ResolvedAttack | None, list[Fault]]:
        body = self._body(state)
        if "compare" in body:
            body["weapon"] = body.pop("compare")
            if (skill := body["weapon"].pop("skill", None)) is not None:
                body.setdefault("attacker", {})["skill"] = skill
        try:
            return resolve(AttackRequest.model_validate(body | {"pack": self.catalogue.pinned}), self.repository), []
        except ValidationError as error:
            return None, faults_of(error)
        except InvalidInput as refusal:
            return None, refusal.faults

    def _body(self, state: FormState) -> dict[str, Any]:
        body: dict[str, Any] = {}
        for name in state:
            *steps, leaf = name.split(".")
            place = body
            for step in steps:
                place = place.setdefault(step, {})
            place[leaf] = self._value(name)
        return {name: _with_lists(value, name) for name, value in body.items()}

    def _value(self, name: str) -> Any:
        match field_type(name):
            case "integer" if ".armor." in name:
                return self._rating(name)
            case "integer":
                return self.fields.integer(name, "″" if name.endswith(".scatter") else "")
            case "flag":
                return self.fields.flag(name)
            case "names":
                return names_in(self.fields.text(name) or "")
            case "text":
                return self.fields.text(name)
        return {}

    def _rating(self, name: str) -> int | str | None:
        if (self.fields.text(name) or "").upper() == IMMUNE:
            return IMMUNE
        return self.fields.integer(name, error=_("Enter an armor as 3, as 3+1 with strong armor, or as X if immune."))


def _with_lists(value: Any, name: str) -> Any:
    if not isinstance(value, dict):
        return value
    parts = {step: _with_lists(each, f"{name}.{step}") for step, each in value.items()}
    return [parts[step] for step in sorted(parts, key=int)] if field_type(name) == "objects" else parts


def _field_for_fault(fault: Fault, is_second: bool) -> str:
    """Return the name of the field that shows a fault: the nearest on its path, or else the weapon."""
    path = fault.dotted_path
    name = next((each for each in reversed([*parents(path), path]) if field_type(each)), "weapon")
    if not is_second:
        return name
    if name == "attacker.skill":
        return SECOND_SKILL
    return name.replace("weapon", "compare", 1) if is_under(name, "weapon") else name
