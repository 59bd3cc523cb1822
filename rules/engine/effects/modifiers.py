"""The effects that have no moment: they hold while their conditions do."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

from core.faults import Fault
from rules.engine.effects.base import Holder, Modifier
from rules.engine.effects.fields import Input, MultiplierField, StatField, Whose, Words, gettext_noop

if TYPE_CHECKING:
    from rules.engine.matchup import SkillUse
    from rules.engine.state import SideState

Immunity = Literal["poison", "burn", "burn_penalty", "hazards", "terrain", "attacks", "stage_drops", "indirect"]
IMMUNITIES = {
    "poison": gettext_noop("cannot be poisoned"),
    "burn": gettext_noop("cannot be burned"),
    "burn_penalty": gettext_noop("keeps its Atk under burn"),
    "hazards": gettext_noop("ignores hazards"),
    "terrain": gettext_noop("ignores the terrain"),
    "attacks": gettext_noop("is immune to attacks"),
    "stage_drops": gettext_noop("ignores stat drops from the foe"),
    "indirect": gettext_noop("takes no indirect damage"),
}
_RESTRICTIONS = {"one_skill": gettext_noop("Only the first skill used"), "attacks": gettext_noop("Only attacks")}


class ScaleDealt(Modifier):
    do: Literal["scale_dealt"]
    percent: MultiplierField

    label = gettext_noop("Multiply the damage dealt")
    initial = {"percent": "150"}
    skill_of = "self"
    on_skills = True

    def describe(self, words: Words) -> str:
        return words.gettext("damage dealt %(times)s") % {"times": words.times(self.percent)}


class ScaleTaken(Modifier):
    do: Literal["scale_taken"]
    percent: MultiplierField

    label = gettext_noop("Multiply the damage taken")
    initial = {"percent": "50"}
    skill_of = "foe"

    def describe(self, words: Words) -> str:
        return words.gettext("damage taken %(times)s") % {"times": words.times(self.percent)}


class ScaleStat(Modifier):
    do: Literal["scale_stat"]
    stat: StatField
    percent: MultiplierField

    label = gettext_noop("Multiply a stat")
    initial = {"stat": "attack", "percent": "150"}
    may_be_once = False

    def describe(self, words: Words) -> str:
        return f"{words.name('stat', self.stat)} {words.times(self.percent)}"


class Endure(Modifier):
    do: Literal["endure"]

    label = gettext_noop("Survive a fatal strike")
    initial = {}
    skill_of = "foe"

    def describe(self, words: Words) -> str:
        return words.gettext("survives a fatal strike with 1 HP")


class Immune(Modifier):
    """The engine asks for it by its `to`."""

    do: Literal["immune"]
    to: Annotated[Immunity, Input(gettext_noop("Which"), "choice", IMMUNITIES)]

    label = gettext_noop("Be immune")
    initial = {"to": "poison"}
    may_be_once = False

    @classmethod
    def moment_of(cls, fields: Mapping[str, Any]) -> str | None:
        return fields["to"] if fields.get("to") in tuple(IMMUNITIES) else None

    @classmethod
    def skill_read_at(cls, moment: str) -> Whose | None:
        return "foe" if moment == "attacks" else None

    @classmethod
    def own_faults(cls, fields: Mapping[str, Any], holder: Holder) -> Iterator[Fault]:
        if holder == "terrain" and fields.get("to") == "terrain":
            yield Fault("terrain_effect")

    def describe(self, words: Words) -> str:
        return words.gettext(IMMUNITIES[self.to])


class Restrict(Modifier):
    do: Literal["restrict"]
    to: Annotated[Literal["one_skill", "attacks"], Input(gettext_noop("Which"), "choice", _RESTRICTIONS)]

    label = gettext_noop("Limit its choice of skills")
    initial = {"to": "one_skill"}
    may_be_once = False

    def forbids(self, holder: "SideState", use: "SkillUse") -> bool:
        if self.to == "attacks":
            return not use.is_attack
        return holder.first_skill is not None and holder.first_skill != use.index

    def describe(self, words: Words) -> str:
        if self.to == "attacks":
            return words.gettext("cannot use effect skills")
        return words.gettext("keeps to the first skill that it uses after entering")
