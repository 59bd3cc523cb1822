"""From a request to a calculation: names are found in the pack, and figures checked against the game's rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar, cast

from pydantic import ValidationError

from calculator.schemas import ROLES, CalcRequest, FieldRequest, SideRequest
from core.entry import Entry
from core.faults import Fault, InvalidInput, Path, faults_of
from packs.names import Lookup
from packs.repository import PackRepository
from rules.catalogue import Catalogue, Kind
from rules.engine.builds import build_faults, built_stats, hp_at, learns
from rules.engine.entries import Hero, Item, Skill
from rules.engine.scenario import Scenario, Side
from rules.engine.terms import ATTACKER, NO_TYPE
from rules.schemas import NameResolver

E = TypeVar("E", bound=Entry)

# A calculation refuses a build over the point caps. Any other broken build rule is only a warning.
_ENFORCED = ("points_stat", "points_total")


class Calculation(NamedTuple):
    """A scenario that is ready for the engine, with the warnings found while resolving it."""

    catalogue: Catalogue
    scenario: Scenario
    warnings: Sequence[Fault] = ()
    skills: tuple[tuple[Skill, ...], ...] = ((), ())  # the skills that each side lists, for the link to the page


def resolve(request: CalcRequest, repository: PackRepository) -> Calculation:
    """Find a request's names in its pack. Raises `InvalidInput` with every broken rule."""
    catalogue = find_pack(request.pack, [((role,), getattr(request, role)) for role in ROLES], repository)
    resolver = Resolver(catalogue, repository.suggester)
    attacker, attacker_skills = resolver.side(request.attacker, ("attacker",))
    defender, defender_skills = resolver.side(request.defender, ("defender",))
    skill = resolver.entry("skills", Skill, request.skill, ("skill",))
    terrain = resolver.terrain(request.field, ("field",))
    uses = resolver.within(request.attacker.uses_left, 1, skill.uses, ("attacker", "uses_left")) if skill else 0
    resolver.check_roles(request.attacker, ("attacker",), attacks=True, defends=False)
    resolver.check_roles(request.defender, ("defender",), attacks=False, defends=True)
    if resolver.faults or not (attacker and defender and skill):
        raise InvalidInput(resolver.faults)
    scenario = Scenario(catalogue, (attacker, defender), skill, uses, *terrain, request.adjust.as_adjust())
    warnings = resolver.warnings + unlearned_skill_warnings(scenario)
    return Calculation(catalogue, scenario, warnings, (attacker_skills, defender_skills))


def find_pack(name: str, sides: Iterable[tuple[Path, SideRequest]], repository: PackRepository) -> Catalogue:
    """Return the pack. If it is unknown, raise `InvalidInput`, with the faults of `sides` that need no pack."""
    catalogue = repository.find(Catalogue, name)
    if isinstance(catalogue, Fault):
        caps = [f.under(*path) for path, side in sides for f in build_faults(None, side.points.by_stat(), None, ())]
        raise InvalidInput([catalogue.under("pack"), *caps])
    return catalogue


def unlearned_skill_warnings(scenario: Scenario, path: Path = ()) -> list[Fault]:
    hero, skill = scenario.sides[ATTACKER].hero, scenario.skill
    return [] if learns(hero, skill) else [Fault("skill_not_learned", (*path, "skill"), {"hero": hero, "skill": skill})]


def buffs_of(scope: Literal["hero", "side"], side: Side, catalogue: Catalogue) -> dict[str, int]:
    """Return the buffs that leave with the hero, or those that stay on its side."""
    return {slug: turns for slug, turns in side.buffs.items() if catalogue.buffs[slug].scope == scope}


def unique_faults(faults: Iterable[Fault]) -> list[Fault]:
    """Drop the repeats that arise when one hero takes part in several calculations."""
    return list({(fault.code, fault.path, id(fault.details.get("entry"))): fault for fault in faults}.values())


class _InlineLookup(Lookup):
    """A lookup that also accepts "no type", which only an inline entry may have."""

    def slug(self, kind: str, text: str) -> str | Fault:
        return text if (kind, text) == ("types", NO_TYPE) else super().slug(kind, text)


class Resolver(NameResolver):
    """Turns the parts of a request into engine values, and collects their faults under the given paths."""

    def side(self, request: SideRequest, path: Path) -> tuple[Side | None, tuple[Skill, ...]]:
        """Return the side, or `None` if its hero or build is at fault, and the skills that it lists."""
        request = self.with_set(request, path)
        hero = self.entry("heroes", Hero, request.hero, (*path, "hero"))
        item = None if request.item is None else self.entry("items", Item, request.item, (*path, "item"))
        skills = [self.entry("skills", Skill, name, (*path, "skills", i)) for i, name in enumerate(request.skills)]
        hazards = self._hazards(request.hazards, (*path, "hazards"))
        buffs = self.buffs(request.buffs, (*path, "buffs"))
        faults_before_build, points = len(self.faults), request.points.by_stat()
        trait = self.trait(request.trait, (*path, "trait"))
        for fault in build_faults(hero, points, item, skills):
            (self.faults if fault.code in _ENFORCED else self.warnings).append(fault.under(*path))
        # Max HP means nothing on a build that is at fault, so only the lower bound can then be checked.
        stats = built_stats(hero, points, trait) if hero and len(self.faults) == faults_before_build else None
        hp = self._hp(request, stats["hp"] if stats else None, path)
        if not (hero and stats):
            return None, ()
        entering = bool(hazards) if request.entering is None else request.entering
        state = (
            request.status,
            entering,
            hazards,
            frozenset(request.spent),
            request.exhausted,
            0,
            buffs,
            request.shield,
        )
        return Side(hero, points, trait, stats, hp, item, request.stages.by_stat(), *state), tuple(filter(None, skills))

    def terrain(self, request: FieldRequest, path: Path) -> tuple[str | None, int]:
        """Return the terrain's slug and the turns that it has left."""
        turns_path = (*path, "terrain_turns")
        if request.terrain is None and request.terrain_turns is not None:
            self.faults.append(Fault("needs_terrain", turns_path))
        if (slug := self.slug("terrains", request.terrain, (*path, "terrain"))) is None:
            return None, 0
        return slug, self.within(request.terrain_turns, 1, self.catalogue.terrains[slug].turns, turns_path)

    def check_roles(self, request: SideRequest, path: Path, attacks: bool, defends: bool) -> None:
        """Refuse `uses_left` on a side that never attacks, and `exhausted` on one that never defends."""
        if request.uses_left is not None and not attacks:
            self.faults.append(Fault("attacker_only", (*path, "uses_left")))
        if request.exhausted and not defends:
            self.faults.append(Fault("defender_only", (*path, "exhausted")))

    def entry(self, kind: Kind, schema: type[E], given: str | E, path: Path) -> E | None:
        """Return the pack's entry of that name, or the inline entry with its own names resolved."""
        if isinstance(given, str):
            slug = self.slug(kind, given, path)
            return cast("E", self.catalogue.entries(kind)[slug]) if slug else None
        try:
            # Validate the inline entry again, this time with a lookup that resolves the names inside it.
            lookup = _InlineLookup(self.catalogue.indexes, self.suggester)
            return schema.model_validate(given.model_dump(exclude_defaults=True), context=lookup)
        except ValidationError as error:
            self.faults += [fault.under(*path) for fault in faults_of(error)]
            return None

    def within(self, given: int | None, low: int, high: int, path: Path) -> int:
        """Check that a figure is in range, and return it. A missing figure defaults to `high`."""
        if given is not None and not low <= given <= high:
            self.faults.append(Fault("out_of_range", path, {"low": low, "high": high}))
        return high if given is None else given

    def _hp(self, request: SideRequest, max_hp: int | None, path: Path) -> int:
        if request.hp is not None and request.hp_percent is not None:
            self.faults.append(Fault("hp_twice", (*path, "hp")))
        elif max_hp and request.hp_percent is not None:
            return hp_at(max_hp, request.hp_percent)
        elif max_hp:
            return self.within(request.hp, 1, max_hp, (*path, "hp"))
        elif request.hp is not None and request.hp < 1:
            self.faults.append(Fault("too_small", (*path, "hp"), {"ge": 1}))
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

    def buffs(self, given: Mapping[str, int | None], path: Path) -> dict[str, int]:
        """Return the turns left by slug, with 0 for a buff that has no countdown."""
        buffs: dict[str, int] = {}
        for name, left in given.items():
            slug = self.slug("buffs", name, (*path, name))
            if slug in buffs:
                self.faults.append(Fault("repeated", (*path, name)))
            elif slug and (turns := self.catalogue.buffs[slug].turns):
                buffs[slug] = self.within(left, 1, turns, (*path, name))
            elif slug:
                buffs[slug] = 0
                if left is not None:
                    self.faults.append(Fault("no_countdown", (*path, name), {"entry": self.catalogue.buffs[slug]}))
        return dict(sorted(buffs.items()))
