"""What every effect declares. Its schema, its place, its form, its description and the solvers all read this."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from inspect import isabstract
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, get_args

from pydantic import AfterValidator, StrictBool

from core.faults import Fault
from core.schemas import Schema, between
from rules.engine.effects.conditions import Conditions
from rules.engine.effects.inputs import Input, TargetField, Whose, Words, gettext_noop, input_of

if TYPE_CHECKING:
    from rules.engine.firing import Firing

Holder = Literal["hero", "skill", "terrain", "hazard", "buff"]
When = Literal[
    "enter",
    "use",
    "struck",
    "hp_lost",
    "turn_end",
    "before_use",
    "absorb",
    "stage_dropped",
    "status_gained",
    "leave",
    "expire",
]
SkillOf = Literal[Whose, "either"]
# What goes before an effect's description: its "holder" (“poisons the foe”), its "target" (“regains 20 HP”),
# the owner of a "stat" (“Atk +1”), or "none", because it has its own subject.
Subject = Literal["holder", "target", "stat", "none"]


class Moment(NamedTuple):
    """A trigger's `when`."""

    label: str
    phrase: str  # it starts a description
    skill_of: Whose | None = None  # whose skill is being used, if one is
    on_skills: bool = False  # a skill may carry it
    only_on_buffs: bool = False
    during_entry: bool = False  # it can come before the first turn
    # If only some effects may fire then, and only on their holder: the code of the fault for any other.
    limit_fault: str | None = None
    phrase_with_skills: str = ""  # if its conditions say which, such as "Ember attacks"
    phrase_on_skills: str = ""  # in a skill's own description
    phrase_at_low_hp: str = ""  # it says `hp_at_most` too
    needs_attack: bool = False


MOMENTS: dict[str, Moment] = {
    "turn_end": Moment(gettext_noop("At the end of the turn"), gettext_noop("end of turn")),
    "enter": Moment(gettext_noop("On entry"), gettext_noop("on entry"), during_entry=True),
    "use": Moment(
        gettext_noop("After using a skill"),
        gettext_noop("after using a skill"),
        phrase_with_skills=gettext_noop("after its %(skills)s"),
        skill_of="self",
        on_skills=True,
    ),
    "struck": Moment(
        gettext_noop("When struck"),
        gettext_noop("when struck"),
        phrase_with_skills=gettext_noop("when struck by %(skills)s"),
        skill_of="foe",
        needs_attack=True,
    ),
    "hp_lost": Moment(
        gettext_noop("On losing HP"),
        gettext_noop("on losing HP"),
        phrase_at_low_hp=gettext_noop("on dropping to %(share)s HP or less"),
        during_entry=True,
        limit_fault="hp_lost_action",
    ),
    "before_use": Moment(
        gettext_noop("Before using a skill"),
        gettext_noop("before using a skill"),
        phrase_with_skills=gettext_noop("before its %(skills)s"),
        phrase_on_skills=gettext_noop("beforehand"),
        skill_of="self",
        on_skills=True,
    ),
    "absorb": Moment(
        gettext_noop("When this immunity stops an attack"),
        gettext_noop("on absorbing an attack"),
        phrase_with_skills=gettext_noop("on absorbing %(skills)s"),
        needs_attack=True,
        skill_of="foe",
    ),
    "stage_dropped": Moment(
        gettext_noop("When the foe lowers its stat"),
        gettext_noop("when one of its stats is lowered by the foe"),
        during_entry=True,
    ),
    "status_gained": Moment(
        gettext_noop("On gaining a status"), gettext_noop("on gaining a status"), during_entry=True
    ),
    "leave": Moment(gettext_noop("On switching out"), gettext_noop("on switching out"), limit_fault="leave_action"),
    "expire": Moment(gettext_noop("When this buff runs out"), gettext_noop("when it runs out"), only_on_buffs=True),
}


class Change(NamedTuple):
    """What a trigger may change. Pruning and the solvers rely on it changing nothing else."""

    part: Literal[
        "hp_loss", "hp_gain", "shield", "stage", "status", "buff", "item", "uses", "turn", "terrain", "hazards"
    ]
    whose: Whose = "self"
    subject: str | None = None  # the one stat that it moves, or the status, buff, terrain or hazard that it brings
    by: int = 0  # stages
    percent: float = 0  # of the target's max HP


class Read(NamedTuple):
    """What an effect reads, beside its conditions and the part that it changes."""

    part: Literal["hp", "max_hp", "stat", "hp_taken", "skills_used"]
    whose: Whose = "self"
    stat: str | None = None


# Each declared effect by its `do`.
EFFECTS: dict[str, type["Effect"]] = {}


def _none_if_empty(conditions: Conditions | None) -> Conditions | None:
    return conditions if conditions and conditions.model_fields_set else None


class Effect(Schema):
    """A subclass that gives `do` one value is a declaration, and is checked and registered as it is imported."""

    do: str
    only_if: Annotated[Conditions | None, AfterValidator(_none_if_empty)] = None
    once: StrictBool = False

    label: ClassVar[str]  # in the form's menu
    initial: ClassVar[Mapping[str, str]]  # the form's fields, each with its first value; "" takes a menu's first
    reads: ClassVar[tuple[Read, ...]]  # a property, if that depends on its fields
    may_be_once: ClassVar[bool] = True
    subject: ClassVar[Subject] = "holder"
    conditions_first: ClassVar[bool] = False  # a condition on its holder would be misread after its description

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if names := get_args(cls.model_fields["do"].annotation):
            if missing := sorted(cls._missing_parts()):
                raise TypeError(f"The declaration of {cls.__name__} lacks: {', '.join(missing)}.")
            if EFFECTS.setdefault(names[0], cls) is not cls:
                raise TypeError(f"Two effects are declared as {names[0]}.")

    @classmethod
    def _missing_parts(cls) -> Iterator[str]:
        yield from (name for name in ("label", "initial", "reads") if not hasattr(cls, name))
        if isabstract(cls):
            yield from cls.__abstractmethods__
        for name, field in cls.model_fields.items():
            if name not in Effect.model_fields and not input_of(field):
                yield f"an Input for {name}"
            if name != "do" and field.is_required() and name not in getattr(cls, "initial", {}):
                yield f"an initial value for {name}"

    @classmethod
    @abstractmethod
    def moment_of(cls, fields: Mapping[str, Any]) -> str | None:
        """When the engine looks for an effect with these fields, or `None` if the field that says so is wrong."""

    @classmethod
    @abstractmethod
    def skill_read_at(cls, moment: str) -> SkillOf | None:
        """Whose skill its conditions may read at that moment, if anyone's."""

    @classmethod
    def own_faults(cls, fields: Mapping[str, Any], holder: Holder) -> Iterator[Fault]:
        """The rules that only this effect has, judged on its fields as they were written."""
        return iter(())

    @property
    def moment(self) -> str:
        return self.moment_of(vars(self)) or ""

    @abstractmethod
    def describe(self, words: Words) -> str:
        """Say what it does, without its `subject`, moment, chance or conditions."""

    @property
    def needs_attack(self) -> bool:
        """Whether it can do nothing unless the skill in play is an attack."""
        return False

    def describe_with(self, words: Words, skills: str) -> str | None:
        """Say what it does with some skills, such as "Ember attacks", if it has better words for that than usual."""
        return None

    def describe_on_skill(self, words: Words) -> str:
        """Say what it does when a skill carries it."""
        return self.describe(words)


class Modifier(Effect):
    """An effect that holds while its conditions do. The engine asks for it by its `do`, where it applies."""

    reads = ()  # the rule that applies it does the reading
    skill_of: ClassVar[SkillOf | None] = None
    on_skills: ClassVar[bool] = False
    changes_strikes: ClassVar[bool] = False

    @property
    def needs_attack(self) -> bool:
        return self.changes_strikes

    @classmethod
    def moment_of(cls, fields: Mapping[str, Any]) -> str | None:
        return str(fields["do"])

    @classmethod
    def skill_read_at(cls, moment: str) -> SkillOf | None:
        return cls.skill_of


class Trigger(Effect):
    """An effect that changes the state when its moment comes."""

    when: Annotated[When, Input(gettext_noop("When"), "choice", {key: each.label for key, each in MOMENTS.items()})]
    chance: Annotated[int, between(1, 100), Input(gettext_noop("Chance, in percent"))] = 100

    # The places that take only some effects, and take this one: "hazard", or a moment with a `limit_fault`.
    also_allowed: ClassVar[tuple[str, ...]] = ()
    only_on_skills: ClassVar[bool] = False

    @classmethod
    def moments(cls) -> tuple[str, ...]:
        return get_args(cls.model_fields["when"].annotation)

    @classmethod
    def moment_of(cls, fields: Mapping[str, Any]) -> str | None:
        return fields["when"] if fields.get("when") in cls.moments() else None

    @classmethod
    def skill_read_at(cls, moment: str) -> SkillOf | None:
        return MOMENTS[moment].skill_of

    @property
    def needs_attack(self) -> bool:
        return MOMENTS[self.when].needs_attack or any(read.part == "hp_taken" for read in self.reads)

    @property
    @abstractmethod
    def change(self) -> Change: ...

    @abstractmethod
    def apply(self, firing: "Firing") -> None:
        """Change one state, on which its holder stands, its conditions hold and its chance has come up."""


class Aimed(Trigger):
    target: TargetField = "self"


def changes_of(effects: Iterable[Effect]) -> list[Change]:
    """What each trigger among these effects may change."""
    return [effect.change for effect in effects if isinstance(effect, Trigger)]
