"""A team as it is given, and as it stands once its names are found and its rules checked."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from django.utils.translation import gettext as _
from pydantic import BeforeValidator, Field

from rules.api.builds import NameReader, PointsRequest, TraitRequest
from rules.faults import Fault, Refusal
from rules.heroes.builds import Points, build_faults, team_faults
from rules.heroes.entries import PackHero, PackItem, PackSkill, Trait
from rules.heroes.scenario import Loadout, Side
from rules.heroes.terms import TEAM_SIZE
from rules.packs.catalogue import Catalogue
from rules.packs.lookup import Suggester
from rules.packs.shelf import DEFAULT_PACK
from rules.shapes import MAX_LINE, Line, Prose, Reference, Shape

# Well past what the rules allow, so that a team that is too large is told so by the rules.
MAX_LISTED = 64


def _none_if_blank(text: Any) -> Any:
    return None if isinstance(text, str) and not text.strip() else text


Label = Annotated[Line | None, BeforeValidator(_none_if_blank)]


class MemberRequest(Shape):
    hero: Reference
    nickname: Label = None
    item: Reference | None = None
    trait: TraitRequest | None = None
    points: PointsRequest = PointsRequest()
    skills: tuple[Reference, ...] = Field((), max_length=MAX_LISTED)


Members = Annotated[tuple[MemberRequest, ...], Field(max_length=MAX_LISTED)]


class TeamRequest(Shape):
    pack: Reference = Field(DEFAULT_PACK, description="A slug; `slug@revision` pins a revision.")
    name: Label = None
    notes: Annotated[Prose | None, BeforeValidator(_none_if_blank)] = None
    members: Members

    @property
    def text(self) -> str:
        """The same for equal teams in normal form. Shares and downloads store it, so its form is fixed."""
        return json.dumps(
            self.model_dump(mode="json", exclude_defaults=True) | {"pack": self.pack},
            ensure_ascii=False,
            sort_keys=True,
        )

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:32]


class Member(NamedTuple):
    hero: PackHero
    nickname: str | None
    item: PackItem | None
    trait: Trait | None
    points: Points
    skills: tuple[PackSkill, ...]

    @property
    def loadout(self) -> Loadout:
        return Loadout(Side.fresh(self.hero, self.points, self.trait, self.item), self.skills)

    def as_request(self) -> MemberRequest:
        """In normal form: by slug."""
        return MemberRequest(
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

    def as_request(self) -> TeamRequest:
        members = tuple(member.as_request() for member in self.members)
        return TeamRequest(pack=self.catalogue.slug, name=self.name, notes=self.notes, members=members)


class CheckedMembers(NamedTuple):
    members: list[Member | None]  # None where the hero is unknown; any other unknown name is left out
    errors: list[Fault]
    warnings: list[Fault]

    @property
    def complete(self) -> bool:
        return len(self.members) == TEAM_SIZE and all(member and member.skills for member in self.members)


def copy_of(lineup: Lineup) -> Lineup:
    suffix = _("%(team)s (copy)") % {"team": ""}
    return lineup._replace(name=lineup.name and lineup.name[: MAX_LINE - len(suffix)].rstrip() + suffix)


def check_team(given: TeamRequest, catalogue: Catalogue, suggester: Suggester | None = None) -> Lineup:
    """Raises a `Refusal` with every broken rule."""
    checked = check_members(given.members, catalogue, suggester or Suggester())
    if checked.errors:
        raise Refusal(checked.errors)
    return Lineup(catalogue, given.name, given.notes, tuple(filter(None, checked.members)))


def check_members(
    given: Sequence[MemberRequest], catalogue: Catalogue, suggester: Suggester, key: str = "members"
) -> CheckedMembers:
    """`key` is the list's name in the paths of faults."""
    reader = NameReader(catalogue, suggester)
    members = [_member(member, reader, (key, index)) for index, member in enumerate(given)]
    errors = [fault.under(key) for fault in team_faults(len(members))] + reader.faults
    return CheckedMembers(members, errors, [fault.under(key) for fault in repeats(members)])


def _member(given: MemberRequest, reader: NameReader, path: tuple[str, int]) -> Member | None:
    catalogue, points = reader.catalogue, given.points.by_stat()
    hero = catalogue.heroes.get(reader.slug("heroes", given.hero, (*path, "hero")) or "")
    item = catalogue.items.get(reader.slug("items", given.item, (*path, "item")) or "")
    trait = reader.trait(given.trait, (*path, "trait"))
    skills = [
        catalogue.skills.get(reader.slug("skills", name, (*path, "skills", index)) or "")
        for index, name in enumerate(given.skills)
    ]
    reader.faults += [fault.under(*path) for fault in build_faults(hero, points, item, skills)]
    return Member(hero, given.nickname, item, trait, points, tuple(filter(None, skills))) if hero else None


def repeats(members: Sequence[Member | None]) -> Iterator[Fault]:
    """The same hero or item twice is allowed, but seldom meant."""
    seen: set[tuple[str, str]] = set()
    for index, member in enumerate(members):
        for kind, entry in (("hero", member.hero), ("item", member.item)) if member else ():
            if entry and (kind, entry.slug) in seen:
                yield Fault(f"{kind}_repeated", (index, kind), {"entry": entry})
            elif entry:
                seen.add((kind, entry.slug))
