"""The triggers that change HP or a shield."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

from core.faults import Fault
from core.schemas import between
from rules.engine.effects.base import Aimed, Change, Holder, Read, Trigger
from rules.engine.effects.inputs import (
    Input,
    Owner,
    Percent,
    PercentField,
    Whose,
    Words,
    gettext_noop,
)
from rules.engine.terms import STAGED_STATS

if TYPE_CHECKING:
    from rules.engine.firing import Firing


_Share = Literal[
    "max_hp",
    "hp",
    "missing_hp",
    "attack",
    "defense",
    "sp_attack",
    "sp_defense",
    "speed",
    "foe_max_hp",
    "foe_hp",
    "foe_missing_hp",
    "foe_attack",
    "foe_defense",
    "foe_sp_attack",
    "foe_sp_defense",
    "foe_speed",
]
_SHARES = {
    "max_hp": gettext_noop("the holder’s max HP"),
    "hp": gettext_noop("the holder’s current HP"),
    "missing_hp": gettext_noop("the holder’s missing HP"),
    "attack": gettext_noop("the holder’s Atk"),
    "defense": gettext_noop("the holder’s Def"),
    "sp_attack": gettext_noop("the holder’s SpA"),
    "sp_defense": gettext_noop("the holder’s SpD"),
    "speed": gettext_noop("the holder’s Spe"),
    "foe_max_hp": gettext_noop("the foe’s max HP"),
    "foe_hp": gettext_noop("the foe’s current HP"),
    "foe_missing_hp": gettext_noop("the foe’s missing HP"),
    "foe_attack": gettext_noop("the foe’s Atk"),
    "foe_defense": gettext_noop("the foe’s Def"),
    "foe_sp_attack": gettext_noop("the foe’s SpA"),
    "foe_sp_defense": gettext_noop("the foe’s SpD"),
    "foe_speed": gettext_noop("the foe’s Spe"),
}
_HP_FIGURES = {
    "max_hp": gettext_noop("max HP"),
    "hp": gettext_noop("remaining HP"),
    "missing_hp": gettext_noop("missing HP"),
}
_OF_HP: dict[Owner, str] = {
    "subject": gettext_noop("%(share)s of its %(hp)s"),
    "self": gettext_noop("%(share)s of this hero’s %(hp)s"),
    "foe": gettext_noop("%(share)s of the foe’s %(hp)s"),
}


class HpAmount(Aimed):
    """So many HP, or a percent: of the target's max HP, unless `of` names something else."""

    # A form asks for these two as a `figure` and its `unit`.
    percent: Annotated[Percent | None, Input(gettext_noop("Percent"), "percent")] = None
    amount: Annotated[Annotated[int, between(0, 9999)] | None, Input(gettext_noop("HP"))] = None
    of: Annotated[
        _Share | None,
        Input(
            gettext_noop("Percent of"),
            "choice",
            _SHARES,
            if_empty=gettext_noop("The target’s max HP"),
            only_with=("unit", "percent"),
        ),
    ] = None

    subject = "target"

    @classmethod
    def own_faults(cls, fields: Mapping[str, Any], holder: Holder) -> Iterator[Fault]:
        if (fields.get("percent") is None) == (fields.get("amount") is None):
            yield Fault("percent_or_amount")
        elif fields.get("percent") is None and fields.get("of") is not None:
            yield Fault("of_needs_percent", ("of",))

    @property
    def reads(self) -> tuple[Read, ...]:  # type: ignore[override]
        if self.of is None:
            return ()
        whose: Whose = "foe" if self.of.startswith("foe_") else "self"
        figure = self.of.removeprefix("foe_")
        if figure in STAGED_STATS:
            return (Read("stat", whose, figure),)
        return (Read("max_hp" if figure == "max_hp" else "hp", whose),)

    @property
    def percent_of_max_hp(self) -> float:
        return 0 if self.of else self.percent or 0

    def hp_text(self, words: Words) -> str:
        if self.percent is None:
            return f"{self.amount} {words.name('stat', 'hp')}"
        share = words.percent(self.percent)
        figure, whose = (self.of.removeprefix("foe_"), self.reads[0].whose) if self.of else ("max_hp", self.target)
        owner: Owner = "subject" if whose == self.target else whose
        if figure in _HP_FIGURES:
            return words.gettext(_OF_HP[owner]) % {"share": share, "hp": words.gettext(_HP_FIGURES[figure])}
        text = words.gettext("%(share)s of %(stat)s") % {"share": share, "stat": words.stat_of(owner, figure)}
        return text if self.change.part == "shield" else words.gettext("HP equal to %(share)s") % {"share": text}


class Heal(HpAmount):
    do: Literal["heal"]

    label = gettext_noop("Heal")
    initial = {"when": "turn_end", "target": "self", "figure": "6", "unit": "percent", "of": ""}
    also_allowed = ("hazard", "hp_lost", "leave")

    @property
    def change(self) -> Change:
        return Change("hp_gain", self.target, percent=self.percent_of_max_hp)

    def apply(self, firing: "Firing") -> None:
        firing.heal(self.amount, self.percent, self.of)

    def describe(self, words: Words) -> str:
        return words.gettext("regains %(hp)s") % {"hp": self.hp_text(words)}


class Hurt(HpAmount):
    do: Literal["hurt"]

    label = gettext_noop("Take HP away")
    initial = {"when": "use", "target": "foe", "figure": "12", "unit": "percent", "of": ""}
    also_allowed = ("hazard",)

    @property
    def change(self) -> Change:
        return Change("hp_loss", self.target, percent=self.percent_of_max_hp)

    def apply(self, firing: "Firing") -> None:
        firing.hurt(self.amount, self.percent, self.of)

    def describe(self, words: Words) -> str:
        return words.gettext("loses %(hp)s") % {"hp": self.hp_text(words)}


class Shield(HpAmount):
    do: Literal["shield"]

    label = gettext_noop("Give a shield")
    initial = {"when": "use", "target": "self", "figure": "25", "unit": "percent", "of": ""}
    also_allowed = ("hp_lost",)

    @property
    def change(self) -> Change:
        return Change("shield", self.target, percent=self.percent_of_max_hp)

    def apply(self, firing: "Firing") -> None:
        if (points := firing.hp_amount(self.amount, self.percent, self.of)) > firing.target.shield:
            firing.target.shield = points
            firing.note("shield", points, None)

    def describe(self, words: Words) -> str:
        return words.gettext("gains a shield worth %(hp)s") % {"hp": self.hp_text(words)}


class ShareOfDamage(Trigger):
    when: Annotated[Literal["use"], Input(gettext_noop("When"))]
    percent: PercentField

    reads = (Read("hp_taken"),)


class Drain(ShareOfDamage):
    do: Literal["drain"]

    label = gettext_noop("Regain a share of the damage")
    initial = {"when": "use", "percent": "50"}

    @property
    def change(self) -> Change:
        return Change("hp_gain")

    def apply(self, firing: "Firing") -> None:
        firing.heal(None, self.percent, "hp_taken")

    def describe(self, words: Words) -> str:
        return words.gettext("regains %(share)s of the HP that the foe lost") % {"share": words.percent(self.percent)}


class Recoil(ShareOfDamage):
    do: Literal["recoil"]

    label = gettext_noop("Lose a share of the damage")
    initial = {"when": "use", "percent": "33"}

    @property
    def change(self) -> Change:
        return Change("hp_loss")

    def apply(self, firing: "Firing") -> None:
        firing.hurt(None, self.percent, "hp_taken")

    def describe(self, words: Words) -> str:
        return words.gettext("loses %(share)s of the HP that the foe lost") % {"share": words.percent(self.percent)}
