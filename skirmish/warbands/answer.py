"""The shape of the answers about warbands."""

from pydantic import Field

from core.api import Answer, FaultRow
from packs.repository import public_name
from skirmish.warbands.profiles import UnitProfile
from skirmish.warbands.snapshot import Snapshot
from skirmish.warbands.team import Lineup
from teambuilder.common.schemas import LineFaultRow


class CarriedAnswer(Answer):
    card: str
    mod: str | None = None


class UnitAnswer(Answer):
    unit: str
    nickname: str | None = None
    models: int = 1
    heroic: bool = False
    leader: str | None = None
    armor: str | None = None
    armor_mod: str | None = None
    power_armor: str | None = None
    suit_mod: str | None = None
    weapons: list[CarriedAnswer] = Field([])
    items: list[str] = Field([])


class WarbandAnswer(Answer):
    """The normal form: slugs, and null for what is absent. It can be sent back as a request."""

    pack: str
    name: str | None = None
    notes: str | None = None
    budget: int
    units: list[UnitAnswer]

    @classmethod
    def of(cls, lineup: Lineup) -> "WarbandAnswer":
        return cls.model_validate(Snapshot.of(lineup).document | {"pack": public_name(lineup.catalogue)})


class WarbandValidation(Answer):
    pack: str | None = Field(None, description="Null if the pack is unknown.")
    revision: str | None = None
    valid: bool
    cost: int | None = Field(None, description="In caps, without what is unknown.")
    faction: str | None = Field(None, description="Its leader’s.")
    errors: list[FaultRow]
    warnings: list[FaultRow] = Field([])
    units: list[UnitProfile | None] = Field(description="In the request’s order; null for an unknown unit.")


class ImportedWarband(Answer):
    pack: str
    revision: str
    warband: WarbandAnswer = Field(description="All that could be read. It may break the rules that `errors` names.")
    errors: list[LineFaultRow]
    warnings: list[LineFaultRow]


class SharedWarband(Answer):
    warband: WarbandAnswer
    pack: str
    revision: str
