"""A team as it is given, and as it stands once its names are found and its rules checked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.faults import Fault, InvalidInput
from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.engine.builds import Points, build_faults, team_faults
from rules.engine.entries import PackHero, PackItem, PackSkill, Trait
from rules.engine.scenario import Loadout, Side
from rules.engine.terms import TEAM_SIZE
from rules.schemas import NameResolver, PointsRequest
from teambuilder.schemas import MemberRequest, SavedGoal, SavedMember, TeamRequest


class Member(NamedTuple):
    hero: PackHero
    nickname: str | None
    item: PackItem | None
    trait: Trait | None
    points: Points
    skills: tuple[PackSkill, ...]
    goals: tuple[SavedGoal, ...] = ()

    @property
    def loadout(self) -> Loadout:
        return Loadout(Side.fresh(self.hero, self.points, self.trait, self.item), self.skills)

    @property
    def arriving(self) -> Loadout:
        return Loadout(self.loadout.side.arriving(), self.skills)

    def as_request(self) -> SavedMember:
        """In normal form: by slug."""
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
    """A team whose names are found on one revision, and which breaks no rule there."""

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
    """Raises `InvalidInput` with every broken rule."""
    checked = check_members(given.members, catalogue, suggester or Suggester())
    if checked.errors:
        raise InvalidInput(checked.errors)
    return Lineup(catalogue, given.name, given.notes, tuple(filter(None, checked.members)))


def check_members(
    given: Sequence[MemberRequest], catalogue: Catalogue, suggester: Suggester, key: str = "members"
) -> CheckedMembers:
    """`key` is the list's name in the paths of faults."""
    reader = NameResolver(catalogue, suggester)
    members = [_member(member, reader, (key, index)) for index, member in enumerate(given)]
    errors = [fault.under(key) for fault in team_faults(len(members))] + reader.faults
    return CheckedMembers(members, errors, [fault.under(key) for fault in repeats(members)])


def _member(given: MemberRequest, reader: NameResolver, path: tuple[str, int]) -> Member | None:
    catalogue, points = reader.catalogue, given.points.by_stat()
    hero = catalogue.heroes.get(reader.slug("heroes", given.hero, (*path, "hero")) or "")
    item = catalogue.items.get(reader.slug("items", given.item, (*path, "item")) or "")
    trait = reader.trait(given.trait, (*path, "trait"))
    skills = [
        catalogue.skills.get(reader.slug("skills", name, (*path, "skills", index)) or "")
        for index, name in enumerate(given.skills)
    ]
    reader.faults += [fault.under(*path) for fault in build_faults(hero, points, item, skills)]
    goals = given.goals if isinstance(given, SavedMember) else ()
    return Member(hero, given.nickname, item, trait, points, tuple(filter(None, skills)), goals) if hero else None


def repeats(members: Sequence[Member | None]) -> Iterator[Fault]:
    """The same hero or item twice is allowed, but seldom meant."""
    seen: set[tuple[str, str]] = set()
    for index, member in enumerate(members):
        for kind, entry in (("hero", member.hero), ("item", member.item)) if member else ():
            if entry and (kind, entry.slug) in seen:
                yield Fault(f"{kind}_repeated", (index, kind), {"entry": entry})
            elif entry:
                seen.add((kind, entry.slug))
