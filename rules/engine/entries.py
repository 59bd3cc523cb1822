"""The entries of a pack, which are the engine's values too.

A request may give a hero, an item or a skill inline, with no slug or name; the `Pack…` forms require them.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal, cast

from pydantic import (
    Field,
    StrictInt,
    StrictStr,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
)

from core.entry import Entry, Format, MayBeUnmodelled, PackDocument, PackEntry, Unmodelled
from core.faults import Fault
from core.icons import Color, Icon
from core.schemas import (
    AS_OBJECT,
    AS_TEXT,
    NOT_EMPTY,
    TEXT_OR_OBJECT,
    Description,
    Name,
    Reference,
    ReferenceLookup,
    Schema,
    Slug,
    between,
    checking_the_first,
    matching,
    names_a,
    validated,
)
from rules.engine.effects.inputs import Multiplier, TypeName
from rules.engine.effects.schema import BuffEffects, Effects, HazardEffects, SkillEffects, TerrainEffects
from rules.engine.terms import MAX_USES, STAGED_STATS, Category, Rounding, StagedStat, Stat

MAX_TYPES, MAX_HEROES, MAX_PACK_SKILLS = 64, 5000, 10_000
MAX_SETS = 32  # of one hero

BaseStat = Annotated[int, between(1, 9999)]
Uses = Annotated[int, between(1, MAX_USES)]
ImageUrl = Annotated[StrictStr, Field(max_length=2000), matching(r"https://[^\s/\\\"<>]+[^\s\\\"<>]*", "image")]


AttackStat = Literal[StagedStat, "foe_attack", "foe_defense", "foe_sp_attack", "foe_sp_defense", "foe_speed"]
_OWN_STAT: dict[str, StagedStat] = {prefix + stat: stat for stat in STAGED_STATS for prefix in ("", "foe_")}
_USUAL_STATS: dict[bool, tuple[StagedStat, StagedStat]] = {
    True: ("attack", "defense"),
    False: ("sp_attack", "sp_defense"),
}


def _repeats(kind: str, names: Iterable[tuple[Any, Any]], info: ValidationInfo) -> Iterator[tuple[Any, str]]:
    """Yield the place and the slug of each name that refers to an entry a second time."""
    seen = set()
    for place, name in names:
        slug = (
            info.context.find(kind, name)
            if isinstance(info.context, ReferenceLookup) and isinstance(name, str)
            else name
        )
        if isinstance(slug, str):
            if slug in seen:
                yield place, slug
            seen.add(slug)


class Type(PackEntry):
    color: Color | None = None
    icon: Icon | None = None
    takes: dict[TypeName, Multiplier] = Field({}, description="By attacking type; 1 for any other.")

    @field_validator("takes", mode="wrap")
    @classmethod
    def _without_neutrals(cls, given: Any, validate: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
        keys = ((name, name) for name in given) if isinstance(given, dict) else ()
        takes = validated(given, validate, (Fault("repeated", (key,)) for key, _ in _repeats("types", keys, info)))
        return {attacker: multiplier for attacker, multiplier in takes.items() if multiplier != 1}


class Trait(PackEntry):
    up: Stat
    down: Stat

    @field_validator("down")
    @classmethod
    def _is_another_stat(cls, down: Stat, info: ValidationInfo) -> Stat:
        if down == info.data.get("up"):
            raise Fault("trait", details={"up": down, "down": down}).as_error()
        return down


class Skill(Entry, MayBeUnmodelled):
    type: TypeName
    category: Category
    damage: Annotated[int, between(1, 9999)] | None = Field(None, description="In place of `power`: each strike’s own.")
    power: Annotated[int, between(1, 999)] | None = Field(None, validate_default=True)
    power_scales_with: Literal["hp", "missing_hp", "foe_hp", "foe_missing_hp"] | None = None
    uses: Uses = 10
    priority: Annotated[int, between(-1, 1)] = 0
    strikes: Annotated[tuple[Annotated[int, between(1, 10)], ...], Field(max_length=20), NOT_EMPTY] = (1,)
    tags: Annotated[tuple[Slug, ...], Field(max_length=64)] = ()
    attack_stat: AttackStat | None = None
    defense_stat: StagedStat | None = None
    effects: SkillEffects = ()
    unmodelled: Unmodelled = None

    @field_validator("damage")
    @classmethod
    def _for_attacks_only(cls, damage: int | None, info: ValidationInfo) -> int | None:
        if damage is not None and info.data.get("category") == "effect":
            raise Fault("effect_damage").as_error()
        return damage

    @field_validator("power")
    @classmethod
    def _for_attacks_with_no_damage(cls, power: int | None, info: ValidationInfo) -> int | None:
        if (category := info.data.get("category")) == "effect":
            if power is not None:
                raise Fault("effect_power").as_error()
        elif category and "damage" in info.data and (power is None) == (info.data["damage"] is None):
            raise Fault("missing" if power is None else "power_and_damage").as_error()
        return power

    @field_validator("power_scales_with")
    @classmethod
    def _with_a_power(cls, scales_with: str | None, info: ValidationInfo) -> str | None:
        if scales_with and "power" in info.data and info.data["power"] is None:
            raise Fault("needs_power").as_error()
        return scales_with

    @property
    def has_figures(self) -> bool:
        return self.is_attack

    @property
    def is_attack(self) -> bool:
        return self.category != "effect"

    @property
    def stats(self) -> tuple[StagedStat, StagedStat]:
        """The stat that an attack strikes with, and the target's stat that it meets. See `uses_foes_stat`."""
        attack, defense = _USUAL_STATS[self.category == "physical"]
        return _OWN_STAT[self.attack_stat] if self.attack_stat else attack, self.defense_stat or defense

    @property
    def uses_foes_stat(self) -> bool:
        """Whether the stat that it strikes with is its target's."""
        return self.attack_stat is not None and self.attack_stat.startswith("foe_")

    def multiplier_at(self, effectiveness: float) -> float:
        """What that effectiveness multiplies this attack's damage by. Only ×0 changes a fixed damage."""
        return 1 if self.damage and effectiveness else effectiveness

    def stats_read(self, of_target: bool) -> tuple[StagedStat, ...]:
        """The stats of its user, or of its target, that the damage formula reads."""
        if self.power is None:
            return ()
        attack, defense = self.stats
        if self.uses_foes_stat:
            return tuple(dict.fromkeys((defense, attack))) if of_target else ()
        return (defense,) if of_target else (attack,)


class BaseStats(Schema):
    hp: BaseStat
    attack: BaseStat
    defense: BaseStat
    sp_attack: BaseStat
    sp_defense: BaseStat
    speed: BaseStat


class Passive(MayBeUnmodelled):
    name: Name | None = None
    description: Description | None = None
    effects: Effects = ()
    unmodelled: Unmodelled = None


def _each_once(given: Any, validate: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    names = enumerate(given[:MAX_PACK_SKILLS] if isinstance(given, list | tuple) else ())
    faults = (Fault("skill_repeated", (index,), {"skill": slug}) for index, slug in _repeats("skills", names, info))
    return validated(given, validate, faults)


SkillList = Annotated[
    tuple[Annotated[Reference, names_a("skills")], ...], Field(max_length=MAX_PACK_SKILLS), WrapValidator(_each_once)
]


class StatPoints(Schema):
    """0 to 30 a stat, and 61 in all at most."""

    hp: StrictInt = 0
    attack: StrictInt = 0
    defense: StrictInt = 0
    sp_attack: StrictInt = 0
    sp_defense: StrictInt = 0
    speed: StrictInt = 0

    def by_stat(self) -> Mapping[Stat, int]:
        return cast("Mapping[Stat, int]", vars(self))


class TraitPair(Schema):
    up: Stat
    down: Stat


_SetTrait = Annotated[
    Annotated[Reference, names_a("traits"), AS_TEXT] | Annotated[TraitPair, AS_OBJECT], TEXT_OR_OBJECT
]


class HeroSet(PackEntry):
    """A named build. `rules/set_rules.py` holds it to the team rules."""

    item: Annotated[Reference, names_a("items")] | None = None
    trait: _SetTrait | None = None
    points: StatPoints = StatPoints()
    skills: Annotated[tuple[Annotated[Reference, names_a("skills")], ...], Field(max_length=64)]


class Hero(Entry):
    type: TypeName
    stats: BaseStats
    passive: Passive = Passive()
    skills: SkillList | None = None
    icon: Icon | None = None
    image: ImageUrl | None = None
    sets: Annotated[tuple[HeroSet, ...], Field(max_length=MAX_SETS)] = ()


class Holders(Schema):
    """The holder must match either list."""

    types: Annotated[tuple[TypeName, ...], Field(max_length=MAX_TYPES)] = ()
    heroes: Annotated[tuple[Annotated[Reference, names_a("heroes")], ...], Field(max_length=MAX_HEROES)] = ()


class Item(Entry, MayBeUnmodelled):
    icon: Icon | None = None
    effects: Effects = ()
    only_for: Holders | None = None
    unmodelled: Unmodelled = None


class Terrain(PackEntry, MayBeUnmodelled):
    turns: Annotated[int, between(1, 64)]
    effects: TerrainEffects = ()
    unmodelled: Unmodelled = None


class Hazard(PackEntry, MayBeUnmodelled):
    max_layers: Annotated[int, between(1, 5)]
    effects: HazardEffects = ()
    unmodelled: Unmodelled = None


class Buff(PackEntry, MayBeUnmodelled):
    """A debuff is a buff that is aimed at the foe."""

    icon: Icon | None = None
    turns: Annotated[int, between(1, 64)] | None = Field(None, description="Left out: it has no countdown.")
    scope: Literal["hero", "side"] = Field("hero", description="A `side` buff stays when its hero leaves.")
    effects: BuffEffects = ()
    unmodelled: Unmodelled = None


# Whatever carries effects.
Carrier = Skill | Passive | Item | Terrain | Hazard | Buff


class PackSkill(PackEntry, Skill):
    uses: Uses


class PackPassive(Passive):
    name: Name


class PackHero(PackEntry, Hero):
    passive: PackPassive
    skills: SkillList


class PackItem(PackEntry, Item):
    pass


class HeroPack(PackDocument):
    """A whole pack document."""

    format: Format
    game: Literal["heroes"]
    slug: Slug
    name: Name
    description: Description | None = None
    rounding: Rounding = "each_step"
    types: Annotated[tuple[Type, ...], Field(max_length=MAX_TYPES), checking_the_first(MAX_TYPES)]
    traits: tuple[Trait, ...] | None = Field(None, description="Left out: all 30 pairs.")
    skills: Annotated[tuple[PackSkill, ...], Field(max_length=MAX_PACK_SKILLS), checking_the_first(MAX_PACK_SKILLS)]
    heroes: Annotated[tuple[PackHero, ...], Field(max_length=MAX_HEROES), checking_the_first(MAX_HEROES)]
    items: tuple[PackItem, ...] = ()
    terrains: tuple[Terrain, ...] = ()
    hazards: tuple[Hazard, ...] = ()
    buffs: tuple[Buff, ...] = ()
