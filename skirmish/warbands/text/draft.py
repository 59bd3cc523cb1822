"""A unit, as far as its lines have been read."""

from dataclasses import dataclass, field
from typing import Any

from core.faults import Fault, Path
from skirmish.engine.entries import Kind
from skirmish.engine.warband import MAX_ITEMS, MAX_WEAPONS
from skirmish.warbands.team import UnitRequest

_FIELDS = {"leaders": "leader", "armors": "armor", "power_armors": "power_armor"}
_MOD_OF: dict[str, Path] = {"armors": ("armor_mod",), "power_armors": ("suit_mod",)}


@dataclass
class Draft:
    """Its methods take the number of the line, and give the fault that kept a value out, if any."""

    unit: str
    marker: str  # of the unit's own line
    lines: dict[Path, int]  # where each part was read
    values: dict[Path, Any] = field(default_factory=dict)
    mod_goes_to: Path | None = None  # that of the card just above

    @property
    def cost(self) -> int | None:
        return self.values.get(("cost",))

    @property
    def models(self) -> int:
        return int(self.values.get(("models",), 1))

    @property
    def request(self) -> UnitRequest:
        fields = {path[0]: value for path, value in self.values.items() if len(path) == 1 and path != ("cost",)}
        weapons = [
            {"card": slug, "mod": self.values.get(("weapons", place, "mod"))}
            for place, slug in enumerate(self._listed("weapons"))
        ]
        return UnitRequest.model_validate(
            fields | {"unit": self.unit, "weapons": weapons, "items": self._listed("items")}
        )

    def put(self, path: Path, value: Any, line: int) -> Fault | None:
        if path in self.values:
            return Fault("line_repeated", details={"line": self.lines[path]})
        self.values[path], self.lines[path] = value, line
        return None

    def add(self, kind: Kind, slug: str, line: int) -> Fault | None:
        if kind == "mods":
            return self.put(self.mod_goes_to, slug, line) if self.mod_goes_to else Fault("mod_alone")
        self.mod_goes_to = None
        if kind in _FIELDS:
            fault = self.put((_FIELDS[kind],), slug, line)
            self.mod_goes_to = None if fault else _MOD_OF.get(kind)
            return fault
        place, limit = len(self._listed(kind)), MAX_WEAPONS if kind == "weapons" else MAX_ITEMS
        if place == limit:
            return Fault("too_many", details={"max_length": limit})
        self.mod_goes_to = (kind, place, "mod") if kind == "weapons" else None
        return self.put((kind, place), slug, line)

    def _listed(self, kind: str) -> list[str]:
        return [slug for path, slug in self.values.items() if len(path) == 2 and path[0] == kind]
