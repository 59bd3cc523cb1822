"""The faults and warnings of recruiting, each with the field that can mend it."""

from typing import Literal, NamedTuple

from core.faults import Fault
from core.wording.faults import fault_message
from skirmish.warbands.page.draft import weapon_rows
from skirmish.warbands.team import Lineup
from skirmish.wording.faults import short_fault_message


class Finding(NamedTuple):
    level: Literal["error", "note"]
    text: str
    short: str  # for where its unit is already named
    unit: int | None  # its place, unless the field is the warband's
    field: str

    @property
    def field_id(self) -> str:
        return self.field.replace(".", "-")


def findings(lineup: Lineup) -> list[Finding]:
    """Faults first."""
    errors, warnings = lineup.verdict
    return [
        Finding("error" if faults is errors else "note", fault_message(f), short_fault_message(f), *_place(f, lineup))
        for faults in (errors, warnings)
        for f in faults
    ]


def _place(fault: Fault, lineup: Lineup) -> tuple[int | None, str]:
    match fault.path:
        case ("units", int(index), "weapons", int(place), *rest):
            row = next(row for row in weapon_rows(lineup.units[index]) if row.place == place)
            return index, f"{row.name}.mod" if rest or row.armed.is_own else row.name
        case ("units", int(index), "weapons"):
            return index, "u.weapon1"
        case ("units", int(index), *rest):
            return index, f"u.{rest[0] if rest else 'unit'}"
        case ("units",):
            return _likely_leader(lineup), "u.leader"
    return None, "budget"


def _likely_leader(lineup: Lineup) -> int:
    units = lineup.units
    return min(range(len(units)), key=lambda at: (units[at].model.unit.kind in ("dog", "turret"), units[at].models > 1))
