"""From a request to a scenario: its names found in the catalogue, and its figures held to the game's rules."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar, cast

from pydantic import ValidationError

from calculator.request import ROLES, CalcRequest, FieldRequest, SideRequest
from core.entry import Entry
from core.faults import Fault, InvalidInput, Path, faults_of
from packs.names import Lookup
from packs.repository import PackRepository
from rules.catalogue import Catalogue, Kind
from rules.engine.builds import build_faults, built_stats, hp_at, learns
from rules.engine.entries import Hero, Item, Skill
from rules.engine.scenario import Adjust, Scenario, Side
from rules.engine.terms import NO_TYPE, StagedStat
from rules.schemas import NameResolver

E = TypeVar("E", bound=Entry)

# A calculation enforces the caps and the trait. Any other rule of a build is a warning.
_ENFORCED = ("points_stat", "points_total")


class Question(NamedTuple):
    catalogue: Catalogue
    scenario: Scenario
    skills: tuple[tuple[Skill, ...], ...]  # those that each side lists
    warnings: list[Fault]


def resolve(request: CalcRequest, repository: PackRepository) -> Question:
    """Raises `InvalidInput` with every broken rule."""
    catalogue = repository.find(Catalogue, request.pack)
    if isinstance(catalogue, Fault):
        caps = [
            fault.under(role)
            for role in ROLES
            for fault in build_faults(None, getattr(request, role).points.by_stat(), None, ())
        ]
        raise InvalidInput([catalogue.under("pack"), *caps])
    reader = Reader(catalogue, repository)
    attacker, attacker_skills = reader.side(request.attacker, "attacker")
    defender, defender_skills = reader.side(request.defender, "defender")
    skill = reader.entry("skills", Skill, request.skill, ("skill",))
    terrain, terrain_turns = reader.field(request.field)
    uses = reader.within(request.attacker.uses_left, 1, skill.uses, ("attacker", "uses_left")) if skill else 0
    if request.attacker.exhausted:
        reader.faults.append(Fault("defender_only", ("attacker", "exhausted")))
    if request.defender.uses_left is not None:
        reader.faults.append(Fault("attacker_only", ("defender", "uses_left")))
    if reader.faults or not (attacker and defender and skill):
        raise InvalidInput(reader.faults)
    if not learns(attacker.hero, skill):
        reader.warnings.append(Fault("skill_not_learned", ("skill",), {"hero": attacker.hero, "skill": skill}))
    adjust = Adjust(request.adjust.effectiveness, request.adjust.stab, request.adjust.multipliers)
    scenario = Scenario(catalogue, (attacker, defender), skill, uses, terrain, terrain_turns, adjust)
    return Question(catalogue, scenario, (attacker_skills, defender_skills), reader.warnings)


class _InlineLookup(Lookup):
    def slug(self, kind: str, text: str) -> str | Fault:
        return text if (kind, text) == ("types", NO_TYPE) else super().slug(kind, text)


class Reader(NameResolver):
    def __init__(self, catalogue: Catalogue, repository: PackRepository) -> None:
        super().__init__(catalogue, repository.suggester)

    def side(self, request: SideRequest, role: str) -> tuple[Side | None, tuple[Skill, ...]]:
        hero = self.entry("heroes", Hero, request.hero, (role, "hero"))
        item = None if request.item is None else self.entry("items", Item, request.item, (role, "item"))
        skills = [self.entry("skills", Skill, name, (role, "skills", i)) for i, name in enumerate(request.skills)]
        hazards = self._hazards(request.hazards, (role, "hazards"))
        faults_before_build, points = len(self.faults), request.points.by_stat()
        trait = self.trait(request.trait, (role, "trait"))
        for fault in build_faults(hero, points, item, skills):
            (self.faults if fault.code in _ENFORCED else self.warnings).append(fault.under(role))
        # Max HP means nothing on a build that is at fault, so only the lower bound can then be checked.
        stats = built_stats(hero, points, trait) if hero and len(self.faults) == faults_before_build else None
        hp = self._hp(request, stats["hp"] if stats else None, role)
        if not (hero and stats):
            return None, ()
        stages = cast("dict[StagedStat, int]", {stat: by for stat, by in vars(request.stages).items() if by})
        entering = bool(hazards) if request.entering is None else request.entering
        state = (request.status, entering, hazards, frozenset(request.spent), request.exhausted)
        return Side(hero, points, trait, stats, hp, item, stages, *state), tuple(filter(None, skills))

    def field(self, request: FieldRequest) -> tuple[str | None, int]:
        turns_path = ("field", "terrain_turns")
        if request.terrain is None:
            if request.terrain_turns is not None:
                self.faults.append(Fault("needs_terrain", turns_path))
            return None, 0
        slug = self.slug("terrains", request.terrain, ("field", "terrain"))
        if slug is None:
            return None, 0
        return slug, self.within(request.terrain_turns, 1, self.catalogue.terrains[slug].turns, turns_path)

    def entry(self, kind: Kind, shape: type[E], given: str | E, path: Path) -> E | None:
        if isinstance(given, str):
            slug = self.slug(kind, given, path)
            return cast("E", self.catalogue.entries(kind)[slug]) if slug else None
        try:
            # Its shape is known to be right; this time its references are resolved.
            lookup = _InlineLookup(self.catalogue.indexes, self.suggester)
            return shape.model_validate(given.model_dump(exclude_defaults=True), context=lookup)
        except ValidationError as error:
            self.faults += [fault.under(*path) for fault in faults_of(error)]
            return None

    def within(self, given: int | None, low: int, high: int, path: Path) -> int:
        """`high` stands for a figure that is not given."""
        if given is not None and not low <= given <= high:
            self.faults.append(Fault("out_of_range", path, {"low": low, "high": high}))
        return high if given is None else given

    def _hp(self, request: SideRequest, max_hp: int | None, role: str) -> int:
        if request.hp is not None and request.hp_percent is not None:
            self.faults.append(Fault("hp_twice", (role, "hp")))
        elif max_hp and request.hp_percent is not None:
            return hp_at(max_hp, request.hp_percent)
        elif max_hp:
            return self.within(request.hp, 1, max_hp, (role, "hp"))
        elif request.hp is not None and request.hp < 1:
            self.faults.append(Fault("too_small", (role, "hp"), {"ge": 1}))
        return 0

    def _hazards(self, given: Mapping[str, int | None], path: Path) -> dict[str, int]:
        layers: dict[str, int] = {}
        for name, count in given.items():
            slug = self.slug("hazards", name, (*path, name))
            if slug in layers:
                self.faults.append(Fault("repeated", (*path, name)))
            elif slug:
                layers[slug] = self.within(count or 0, 0, self.catalogue.hazards[slug].max_layers, (*path, name))
        return {slug: count for slug, count in sorted(layers.items()) if count}
