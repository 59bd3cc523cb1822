"""The triggers that change a hero's stages, status, buffs, item or skills."""

from typing import TYPE_CHECKING, Annotated, Literal

from core.schemas import OneOrMore, between
from rules.engine.effects.base import Aimed, Change, Read, Trigger
from rules.engine.effects.inputs import (
    BuffName,
    Input,
    StatField,
    Words,
    gettext_noop,
)
from rules.engine.terms import MAX_USES, STAGED_STATS, Ailment

if TYPE_CHECKING:
    from rules.engine.firing import Firing


class ChangeStage(Aimed):
    do: Literal["stage"]
    stat: StatField
    by: Annotated[int, between(-12, 12), Input(gettext_noop("Stages"))]

    label = gettext_noop("Raise or lower a stat by stages")
    initial = {"when": "use", "target": "foe", "stat": "attack", "by": "-1"}
    reads = ()
    also_allowed = ("hazard", "hp_lost")
    subject = "stat"

    @property
    def change(self) -> Change:
        return Change("stage", self.target, self.stat, self.by)

    def apply(self, firing: "Firing") -> None:
        firing.change_stage(self.stat, self.by)

    def describe(self, words: Words) -> str:
        return f"{words.name('stat', self.stat)} {words.signed(self.by)}"


class ResetStages(Aimed):
    do: Literal["reset_stages"]
    only: Annotated[
        Literal["drops", "raises"] | None,
        Input(
            gettext_noop("Which"),
            "choice",
            {"drops": gettext_noop("Only drops"), "raises": gettext_noop("Only raises")},
            if_empty=gettext_noop("All stages"),
        ),
    ] = None

    label = gettext_noop("Reset stages")
    initial = {"when": "use", "target": "foe", "only": ""}
    reads = ()

    @property
    def change(self) -> Change:
        return Change("stage", self.target)

    def apply(self, firing: "Firing") -> None:
        for stat in STAGED_STATS:
            stage = firing.target.stage(stat)
            if stage and self.only in (None, "drops" if stage < 0 else "raises"):
                firing.target.move_stage(stat, -stage)
                firing.note("stage", -stage, stat)

    def describe(self, words: Words) -> str:
        is_foe = self.target == "foe"
        if self.only == "drops":
            return words.gettext("undoes the foe’s stat drops") if is_foe else words.gettext("undoes its stat drops")
        if self.only == "raises":
            return words.gettext("undoes the foe’s stat raises") if is_foe else words.gettext("undoes its stat raises")
        return words.gettext("resets the foe’s stages") if is_foe else words.gettext("resets its stages")


class GiveStatus(Aimed):
    do: Literal["status"]
    status: Annotated[Ailment, Input(gettext_noop("Status"), "status")]

    label = gettext_noop("Give a status")
    initial = {"when": "use", "target": "foe", "status": "poison"}
    reads = ()
    also_allowed = ("hazard",)

    @property
    def change(self) -> Change:
        return Change("status", self.target, self.status)

    def apply(self, firing: "Firing") -> None:
        if firing.target.status == "none" and not firing.is_blocked(self.status):
            firing.target.status = self.status
            firing.note("status", None, self.status)
            firing.reaction = "status_gained"

    def describe(self, words: Words) -> str:
        if self.status == "poison":
            return words.gettext("poisons the foe") if self.target == "foe" else words.gettext("gets poisoned")
        return words.gettext("burns the foe") if self.target == "foe" else words.gettext("gets burned")


class Cure(Aimed):
    do: Literal["cure"]

    label = gettext_noop("Cure a status")
    initial = {"when": "turn_end", "target": "self"}
    reads = ()
    also_allowed = ("hazard", "hp_lost", "leave")

    @property
    def change(self) -> Change:
        return Change("status", self.target)

    def apply(self, firing: "Firing") -> None:
        if (status := firing.target.status) != "none":
            firing.target.status = "none"
            firing.note("cure", None, status)

    def describe(self, words: Words) -> str:
        return words.gettext("cures the foe’s status") if self.target == "foe" else words.gettext("cures its status")


class GiveBuff(Aimed):
    do: Literal["buff"]
    buff: Annotated[BuffName, Input(gettext_noop("Buff"), "buffs")]

    label = gettext_noop("Give a buff or a debuff")
    initial = {"when": "use", "target": "self", "buff": ""}
    reads = ()
    also_allowed = ("hazard", "hp_lost")
    subject = "target"

    @property
    def change(self) -> Change:
        return Change("buff", self.target, self.buff)

    def apply(self, firing: "Firing") -> None:
        if not firing.target.has_buff((self.buff,)) and not firing.is_blocked("buffs", self.buff):
            turns = firing.ruleset.buffs[self.buff].turns
            firing.set_buffs(tuple(sorted((*firing.target.buffs, (self.buff, turns or 0)))))
            firing.note("buff", turns, self.buff)

    def describe(self, words: Words) -> str:
        return words.gettext("gains %(buff)s") % {"buff": words.name("buffs", self.buff)}


class Dispel(Aimed):
    do: Literal["dispel"]
    buff: Annotated[
        OneOrMore[BuffName] | None,
        Input(gettext_noop("Buffs"), "buffs", is_list=True, if_empty=gettext_noop("All buffs")),
    ] = None

    label = gettext_noop("End buffs")
    initial = {"when": "use", "target": "foe", "buff": ""}
    reads = ()
    subject = "target"

    @property
    def change(self) -> Change:
        return Change("buff", self.target)

    def apply(self, firing: "Firing") -> None:
        buffs = firing.target.buffs
        if buffs and (self.buff is None or firing.target.has_buff(self.buff)):
            ended = set(self.buff or dict(buffs)).intersection(dict(buffs))
            firing.set_buffs(tuple(each for each in buffs if each[0] not in ended))
            for slug in sorted(ended):
                firing.note("buff_end", None, slug)

    def describe(self, words: Words) -> str:
        if self.buff is None:
            return words.gettext("loses all its buffs")
        text = words.ngettext("loses %(buffs)s", "loses %(buffs)s", len(self.buff))
        return text % {"buffs": words.all_of(words.name("buffs", slug) for slug in self.buff)}


class RemoveItem(Aimed):
    do: Literal["remove_item"]

    label = gettext_noop("Remove an item")
    initial = {"when": "use", "target": "foe"}
    reads = ()
    also_allowed = ("hp_lost",)

    @property
    def change(self) -> Change:
        return Change("item", self.target)

    def apply(self, firing: "Firing") -> None:
        if firing.target.has_item:
            firing.target.has_item = False
            firing.state.update_effects(firing.run.budget)
            firing.note("remove_item", None, None)

    def describe(self, words: Words) -> str:
        return words.gettext("removes the foe’s item") if self.target == "foe" else words.gettext("loses its item")


class LoseUses(Aimed):
    do: Literal["lose_uses"]
    amount: Annotated[int, between(1, MAX_USES), Input(gettext_noop("Uses"))]

    label = gettext_noop("Take uses from the last skill")
    initial = {"when": "use", "target": "foe", "amount": "2"}
    subject = "none"

    @property
    def change(self) -> Change:
        return Change("uses", self.target)

    @property
    def reads(self) -> tuple[Read, ...]:  # type: ignore[override]
        return (Read("skills_used", self.target),)

    def apply(self, firing: "Firing") -> None:
        skill = firing.target.last_skill
        if skill is not None and (lost := min(self.amount, firing.target.uses_left(skill))):
            firing.target.spend_uses(skill, lost)
            firing.note("lose_uses", lost, firing.state.matchup.skills[firing.effect.target][skill].skill.slug)

    def describe(self, words: Words) -> str:
        if self.target == "foe":
            text = words.ngettext(
                "the foe’s last skill loses %(count)s use", "the foe’s last skill loses %(count)s uses", self.amount
            )
        else:
            text = words.ngettext(
                "its last skill loses %(count)s use", "its last skill loses %(count)s uses", self.amount
            )
        return text % {"count": self.amount}

    def describe_on_skill(self, words: Words) -> str:
        if self.target == "foe":
            return self.describe(words)
        text = words.ngettext("this skill loses %(count)s use", "this skill loses %(count)s uses", self.amount)
        return text % {"count": self.amount}


class Cancel(Trigger):
    do: Literal["cancel"]
    when: Annotated[Literal["before_use"], Input(gettext_noop("When"))]

    label = gettext_noop("Cancel the skill")
    initial = {"when": "before_use"}
    reads = ()
    subject = "none"

    @property
    def change(self) -> Change:
        return Change("turn")

    def apply(self, firing: "Firing") -> None:
        if not firing.state.is_cancelled:
            firing.state.is_cancelled = True
            firing.note("cancel", None, firing.run.use.skill.slug if firing.run.use else None)

    def describe(self, words: Words) -> str:
        return words.gettext("the skill fails")

    def describe_with(self, words: Words, skills: str) -> str:
        return words.gettext("its %(skills)s fail") % {"skills": skills}

    def describe_on_skill(self, words: Words) -> str:
        return words.gettext("fails")


class Switch(Aimed):
    """It only marks the hero: `rules/engine/play.py` switches once the whole use is over."""

    do: Literal["switch"]
    when: Annotated[Literal["use"], Input(gettext_noop("When"))]

    label = gettext_noop("Switch out")
    initial = {"when": "use", "target": "self"}
    reads = ()
    only_on_skills = True
    subject = "none"

    @property
    def change(self) -> Change:
        return Change("turn", self.target)

    def apply(self, firing: "Firing") -> None:
        if firing.state.fight.is_battle and firing.target.reserves():
            firing.target.must_switch = True

    def describe(self, words: Words) -> str:
        if self.target == "foe":
            return words.gettext("forces the foe out, for a random teammate")
        return words.gettext("its user then switches out")
