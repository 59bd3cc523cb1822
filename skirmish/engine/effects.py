"""The effects of cards: bonuses that always hold, and special effects that a shot buys with icons."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from core.faults import Fault, as_error
from core.schemas import NOT_EMPTY, OneOrMore, Schema, between
from skirmish.engine.terms import Attribute, Colour, Condition, DamageType, WeaponClass

MAX_EFFECTS = 8

BonusKind = Literal[
    "attribute", "health", "die", "damage", "armor", "strong_armor", "luck", "criticals", "immune", "action_points"
]
Reach = Literal["bearer", "faction", "aura"]
SpecialKind = Literal["damage", "armor_reduction", "ignore_armor", "condition"]

# For each `do`: the fields that it needs, and those that it may have.
BONUS_FIELDS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "attribute": (("attribute", "by"), ()),
    "health": (("by",), ()),
    "die": (("die", "by"), ("weapons",)),
    "damage": (("by",), ("weapons",)),
    "armor": (("by",), ("against",)),
    "strong_armor": (("by",), ("against",)),
    "luck": (("by",), ()),
    "criticals": ((), ()),
    "immune": (("to",), ()),
    "action_points": (("by",), ()),
}
SPECIAL_FIELDS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "damage": (("by",), ()),
    "armor_reduction": (("by",), ()),
    "ignore_armor": ((), ()),
    "condition": (("condition",), ()),
}

IconCount = Annotated[int, between(0, 8)]


def _field_faults(effect: Schema, do: str, table: dict[str, tuple[tuple[str, ...], tuple[str, ...]]]) -> list[Fault]:
    needed, allowed = table[do]
    varying = dict.fromkeys(name for fields in table.values() for name in fields[0] + fields[1])
    return [
        Fault("missing" if name in needed else "not_for_this_effect", (name,), {"do": do})
        for name in varying
        if name not in allowed and (getattr(effect, name) is None) == (name in needed)
    ]


class Bonus(Schema):
    do: BonusKind
    by: Annotated[int, between(-10, 10)] | None = None
    attribute: Attribute | None = None
    die: Colour | None = None
    weapons: Annotated[OneOrMore[WeaponClass], NOT_EMPTY] | None = Field(None, description="Left out: with any weapon.")
    against: Annotated[OneOrMore[DamageType], NOT_EMPTY] | None = Field(
        None, description="Left out: against all three types."
    )
    to: Literal[Condition, DamageType, "falls"] | None = None
    reach: Reach = Field("bearer", description="`faction` and `aura` reach the bearer’s faction only, and the bearer.")

    @model_validator(mode="after")
    def _has_its_fields(self) -> Self:
        if faults := _field_faults(self, self.do, BONUS_FIELDS):
            raise as_error(faults)
        return self


class Special(Schema):
    """A special effect. A hit buys each once at most, in the card's order, while its icons last.

    One with no price comes with any hit.
    """

    do: SpecialKind
    by: Annotated[int, between(1, 10)] | None = None
    condition: Condition | None = None
    bottles: IconCount = 0
    stars: IconCount = 0
    blasts: IconCount = 0

    @model_validator(mode="after")
    def _has_its_fields(self) -> Self:
        if faults := _field_faults(self, self.do, SPECIAL_FIELDS):
            raise as_error(faults)
        return self


Bonuses = Annotated[tuple[Bonus, ...], Field(max_length=MAX_EFFECTS)]
Specials = Annotated[tuple[Special, ...], Field(max_length=MAX_EFFECTS)]
