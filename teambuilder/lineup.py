"""A hero team with its names resolved to a pack's entries, and the checks that turn a request into one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.faults import Fault, InvalidInput, Path
from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.engine.builds import Points, build_faults, team_faults
from rules.engine.entries import PackHero, PackItem, PackSkill, Trait
from rules.engine.scenario import Loadout
from rules.engine.terms import STATS, TEAM_SIZE
from rules.schemas import NameResolver, PointsRequest
from rules.sets import Build
from teambuilder.schemas import MemberRequest, SavedGoal, SavedMember, TeamRequest


class Member(NamedTuple):
    hero: PackHero
    nickname: str | None
    item: PackItem | None
    trait: Trait | None
    points: Points
    skills: tuple[PackSkill, ...]
    goals: tuple[SavedGoal, ...] = ()

    @classmethod
    def of(cls, build: Build) -> "Member":
        points = {stat: build.points.get(stat, 0) for stat in STATS}
        return cls(build.hero, None, build.item, build.trait, points, build.skills)

    @property
    def build(self) -> Build:
        return Build(self.hero, self.item, self.trait, self.points, self.skills)

    @property
    def loadout(self) -> Loadout:
        return self.build.loadout

    @property
    def arriving(self) -> Loadout:
        """The loadout of the member as it enters the field."""
        return Loadout(self.loadout.side.arriving(), self.skills)

    def as_request(self) -> SavedMember:
        """Return the member as a request that names every entry by its slug."""
        return SavedMember(
            goals=self.goals,
            hero=self.hero.slug,
            nickname=self.nickname,
            item=self.item.slug if self.item else None,
            trait=self.trait.slug if self.trait else None,
            points=PointsRequest.model_validate(self.points),
            skills=tuple(skill.slug for skill in self.skills),
        )


class Lineup(NamedTuple):
    """A team whose names are resolved on one revision of a pack."""

    catalogue: Catalogue
    name: str | None
    notes: str | None
    members: tuple[Member, ...]


class CheckedMembers(NamedTuple):
    members: list[Member | None]  # None where the hero is unknown; any other unknown name is left out
    errors: list[Fault]
    warnings: list[Fault]

    @property
    def complete(self) -> bool:
        return len(self.members) == TEAM_SIZE and all(member and member.skills for member in self.members)


def without_goals(members: Sequence[Member]) -> tuple[Member, ...]:
    return tuple(member._replace(goals=()) for member in members)


def check_team(given: TeamRequest, catalogue: Catalogue, suggester: Suggester | None = None) -> Lineup:
    """Resolve a team's names and check its rules. Raises `InvalidInput` with every fault."""
    checked = check_members(given.members, catalogue, suggester or Suggester())
    if checked.errors:
        raise InvalidInput(checked.errors)
    return Lineup(catalogue, given.name, given.notes, tuple(filter(None, checked.members)))


def check_members(
    given: Sequence[MemberRequest], catalogue: Catalogue, suggester: Suggester, key: str = "members"
) -> CheckedMembers:
    """Resolve and check members, and collect their faults. `key` names the list in each fault's path."""
    resolver = NameResolver(catalogue, suggester)
    members = [resolve_member(member, resolver, (key, index)) for index, member in enumerate(given)]
    errors = [fault.under(key) for fault in team_faults(len(members))] + resolver.faults
    return CheckedMembers(members, errors, [fault.under(key) for fault in repeat_warnings(members)])


def resolve_member(given: MemberRequest, resolver: NameResolver, path: Path) -> Member | None:
    """Return the member, or `None` if its hero is unknown. Its faults go to the resolver."""
    given = resolver.with_set(given, path)
    catalogue, points = resolver.catalogue, given.points.by_stat()
    hero = catalogue.heroes.get(resolver.slug("heroes", given.hero, (*path, "hero")) or "")
    item = catalogue.items.get(resolver.slug("items", given.item, (*path, "item")) or "")
    trait = resolver.trait(given.trait, (*path, "trait"))
    skills = [
        catalogue.skills.get(resolver.slug("skills", name, (*path, "skills", index)) or "")
        for index, name in enumerate(given.skills)
    ]
    resolver.faults += [fault.under(*path) for fault in build_faults(hero, points, item, skills)]
    goals = given.goals if isinstance(given, SavedMember) else ()
    return Member(hero, given.nickname, item, trait, points, tuple(filter(None, skills)), goals) if hero else None


def repeat_warnings(members: Sequence[Member | None]) -> Iterator[Fault]:
    """Yield a warning for each hero or item that appears twice, which is allowed but seldom meant."""
    seen: set[tuple[str, str]] = set()
    for index, member in enumerate(members):
        for kind, entry in (("hero", member.hero), ("item", member.item)) if member else ():
            if entry and (kind, entry.slug) in seen:
                yield Fault(f"{kind}_repeated", (index, kind), {"entry": entry})
            elif entry:
                seen.add((kind, entry.slug))
