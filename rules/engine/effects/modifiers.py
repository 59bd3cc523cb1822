"""The effects that have no moment: they hold while their conditions do."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from core.faults import Fault
from core.schemas import OneOrMore, between
from rules.engine.effects.base import Holder, Modifier, Read, SkillOf
from rules.engine.effects.inputs import BuffName, Input, MultiplierField, StatField, Words, gettext_noop

if TYPE_CHECKING:
    from rules.engine.matchup import SkillUse
    from rules.engine.state import SideState

Immunity = Literal[
    "poison",
    "burn",
    "burn_penalty",
    "hazards",
    "terrain",
    "attacks",
    "stage_drops",
    "indirect",
    "effect_skills",
    "healing",
    "buffs",
]
Restriction = Literal["one_skill", "attacks", "last_skill", "other_skills", "no_switch"]
IMMUNITIES = {
    "poison": gettext_noop("cannot be poisoned"),
    "burn": gettext_noop("cannot be burned"),
    "burn_penalty": gettext_noop("keeps its full Atk when burned"),
    "hazards": gettext_noop("ignores hazards"),
    "terrain": gettext_noop("ignores the terrain"),
    "attacks": gettext_noop("is immune to attacks"),
    "stage_drops": gettext_noop("ignores stat drops from the foe"),
    "indirect": gettext_noop("takes no indirect damage"),
    "effect_skills": gettext_noop("ignores the foe’s effect skills"),
    "healing": gettext_noop("cannot regain HP"),
    "buffs": gettext_noop("cannot gain some buffs"),
}
_RESTRICTIONS = {
    "one_skill": gettext_noop("locked into its first skill until it switches out"),
    "attacks": gettext_noop("cannot use effect skills"),
    "last_skill": gettext_noop("must repeat its last skill"),
    "other_skills": gettext_noop("cannot use the same skill twice in a row"),
    "no_switch": gettext_noop("cannot switch out"),
}


class ScaleDealt(Modifier):
    do: Literal["scale_dealt"]
    percent: MultiplierField

    label = gettext_noop("Multiply the damage dealt")
    initial = {"percent": "150"}
    skill_of = "self"
    on_skills = True
    changes_strikes = True

    def describe(self, words: Words) -> str:
        return words.gettext("deals %(times)s damage") % {"times": words.times(self.percent)}

    def describe_with(self, words: Words, skills: str) -> str:
        return words.gettext("%(skills)s deal %(times)s") % {"skills": skills, "times": words.times(self.percent)}


class ScaleTaken(Modifier):
    do: Literal["scale_taken"]
    percent: MultiplierField

    label = gettext_noop("Multiply the damage taken")
    initial = {"percent": "50"}
    skill_of = "foe"
    changes_strikes = True

    def describe(self, words: Words) -> str:
        return words.gettext("takes %(times)s damage") % {"times": words.times(self.percent)}

    def describe_with(self, words: Words, skills: str) -> str:
        text = words.gettext("takes %(times)s damage from %(skills)s")
        return text % {"skills": skills, "times": words.times(self.percent)}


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
    changes_strikes = True
    conditions_first = True

    def describe(self, words: Words) -> str:
        return words.gettext("survives a fatal strike with 1 HP")


class Immune(Modifier):
    """The engine asks for it by its `to`."""

    do: Literal["immune"]
    to: Annotated[Immunity, Input(gettext_noop("Which"), "choice", IMMUNITIES)]
    buff: Annotated[
        OneOrMore[BuffName] | None, Input(gettext_noop("Buffs"), "buffs", is_list=True, only_with=("to", "buffs"))
    ] = None

    label = gettext_noop("Be immune")
    initial = {"to": "poison", "buff": ""}
    may_be_once = False

    @classmethod
    def moment_of(cls, fields: Mapping[str, Any]) -> str | None:
        return fields["to"] if fields.get("to") in tuple(IMMUNITIES) else None

    @classmethod
    def skill_read_at(cls, moment: str) -> SkillOf | None:
        return "foe" if moment in ("attacks", "effect_skills") else None

    @classmethod
    def own_faults(cls, fields: Mapping[str, Any], holder: Holder) -> Iterator[Fault]:
        if holder == "terrain" and fields.get("to") == "terrain":
            yield Fault("terrain_effect")
        if cls.moment_of(fields) and (fields["to"] == "buffs") == (fields.get("buff") is None):
            yield Fault("missing" if fields["to"] == "buffs" else "buff_list", ("buff",))

    def describe(self, words: Words) -> str:
        if self.buff is not None:
            buffs = words.one_of(words.name("buffs", slug) for slug in self.buff)
            return words.gettext("cannot gain %(buffs)s") % {"buffs": buffs}
        return self.describe_with(words, words.gettext("attacks")) or words.gettext(IMMUNITIES[self.to])

    @property
    def needs_attack(self) -> bool:
        return self.to == "attacks"

    def describe_with(self, words: Words, skills: str) -> str | None:
        return words.gettext("immune to %(skills)s") % {"skills": skills} if self.to == "attacks" else None


class Restrict(Modifier):
    do: Literal["restrict"]
    to: Annotated[Restriction, Input(gettext_noop("Which"), "choice", _RESTRICTIONS)]

    label = gettext_noop("Limit its choices")
    initial = {"to": "one_skill"}
    may_be_once = False

    @property
    def reads(self) -> tuple[Read, ...]:  # type: ignore[override]
        return () if self.to in ("attacks", "no_switch") else (Read("skills_used"),)

    def forbids(self, holder: "SideState", use: "SkillUse | None") -> bool:
        """Whether it forbids that skill, or, with none, a switch."""
        if use is None:
            return self.to == "no_switch"
        match self.to:
            case "one_skill":
                return holder.first_skill not in (None, use.index)
            case "last_skill":
                return holder.last_skill not in (None, use.index)
            case "other_skills":
                return holder.last_skill == use.index
        return self.to == "attacks" and not use.is_attack

    def describe(self, words: Words) -> str:
        return words.gettext(_RESTRICTIONS[self.to])


class SkillModifier(Modifier):
    """It changes how its holder's skill works, and the skill itself may carry it."""

    skill_of: ClassVar[SkillOf | None] = "self"
    on_skills = True
    may_be_once = False


class ShiftPriority(SkillModifier):
    do: Literal["shift_priority"]
    by: Annotated[int, between(-2, 2), Input(gettext_noop("Priority"))]

    label = gettext_noop("Change a skill’s priority")
    initial = {"by": "1"}

    def describe(self, words: Words) -> str:
        return words.gettext("priority %(priority)s") % {"priority": words.signed(self.by)}

    def describe_with(self, words: Words, skills: str) -> str:
        text = words.gettext("%(skills)s get priority %(priority)s")
        return text % {"skills": skills, "priority": words.signed(self.by)}


class ScaleChance(SkillModifier):
    do: Literal["scale_chance"]
    percent: MultiplierField

    label = gettext_noop("Multiply a skill’s chances")
    initial = {"percent": "200"}

    def describe(self, words: Words) -> str:
        return words.gettext("skill effects are %(times)s as likely") % {"times": words.times(self.percent)}


class MostStrikes(SkillModifier):
    do: Literal["most_strikes"]

    label = gettext_noop("Always make the most strikes")
    initial = {}
    changes_strikes = True

    def describe(self, words: Words) -> str:
        return words.gettext("always strikes as many times as it can")


class IgnoreStages(SkillModifier):
    do: Literal["ignore_stages"]

    label = gettext_noop("Ignore the foe’s stages")
    initial = {}
    skill_of = "either"
    changes_strikes = True
    conditions_first = True

    def describe(self, words: Words) -> str:
        return words.gettext("damage ignores the foe’s stages")


class InvertStages(Modifier):
    do: Literal["invert_stages"]

    label = gettext_noop("Invert stage changes")
    initial = {}
    may_be_once = False

    def describe(self, words: Words) -> str:
        return words.gettext("its stat raises and drops are reversed")
