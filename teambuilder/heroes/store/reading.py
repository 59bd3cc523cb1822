from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Case, QuerySet, When
from django.http import Http404

from owners.models import Owner
from pages.codes import is_code
from pages.gone import Gone
from rules.faults import Fault
from rules.heroes import entries
from rules.heroes.builds import may_hold
from rules.heroes.terms import STATS
from rules.models import Hero, Item, LearnedSkill, Trait
from rules.packs.catalogue import Catalogue
from rules.packs.names import fold
from rules.packs.shelf import catalogue_at
from rules.wording.faults import fault_message
from teambuilder.heroes.snapshot import Snapshot, stored_member
from teambuilder.heroes.team import Lineup
from teambuilder.models import Member, Team

_OF_TEAM = ("key", "revision__digest", "revision__pack__slug", "name", "notes")
_OF_MEMBER = ("hero", "nickname", "item", "trait", "skills", "goals", *STATS)


class Stored(NamedTuple):
    key: str
    revision: str  # the last on which it was valid
    snapshot: Snapshot


def teams_of(owner: Owner | None) -> QuerySet[Team]:
    """Those in the bin too."""
    teams = Team.objects.filter(owner=owner, game="heroes") if owner else Team.objects.none()
    return teams.select_related("revision__pack__current", "revision__pack__access").defer(
        "revision__text", "revision__pack__current__text"
    )


def team_or_404(owner: Owner | None, key: str) -> Team:
    """Somebody else's team is as absent as one that never was."""
    team = teams_of(owner).filter(key=key).first() if is_code(key) else None
    if team is None:
        raise Http404
    return team


def matching(teams: QuerySet[Team], search: str) -> QuerySet[Team]:
    for word in fold(search[:200].replace("\0", "")).split()[:10]:
        teams = teams.filter(search_text__contains=word)
    return teams


def with_first(teams: QuerySet[Team], key: str) -> QuerySet[Team]:
    return teams.order_by(Case(When(key=key, then=0), default=1), "-updated_at", "-id") if is_code(key) else teams


def snapshots(teams: QuerySet[Team]) -> Iterator[Stored]:
    """In one query, so that no team has the name of one save and the members of another."""
    rows = teams.order_by("-updated_at", "-id", "members__position").values_list(
        *_OF_TEAM, *(f"members__{c}" for c in _OF_MEMBER)
    )
    for (key, revision, pack, name, notes), group in groupby(rows, lambda row: row[: len(_OF_TEAM)]):
        members = [
            stored_member(hero, nickname, item, trait, dict(zip(STATS, points, strict=True)), skills, goals)
            for hero, nickname, item, trait, skills, goals, *points in (row[len(_OF_TEAM) :] for row in group)
            if hero
        ]
        yield Stored(key, revision, Snapshot(pack, name or None, notes or None, members))


def stored(team: Team) -> Stored:
    """As it is now."""
    found = next(snapshots(Team.objects.filter(pk=team.pk)), None)
    if found is None:
        raise Http404
    return found


def current_catalogue(team: Team) -> Catalogue:
    pack = team.revision.pack
    return catalogue_at(pack.slug, (pack.current or team.revision).digest)


def open_team(team: Team) -> Lineup:
    """On its pack's current revision, unless it breaks a rule there: then on the last that it was saved with.

    Raises `Gone` if the operator has removed its pack.
    """
    if team.revision.pack.access.removed_at:
        raise Gone(fault_message(Fault("pack_removed")))
    _key, revision, snapshot = stored(team)
    return snapshot.legal_on(current_catalogue(team)) or snapshot.on(catalogue_at(snapshot.pack, revision))


def broken_by_patches(teams: Iterable[Team]) -> set[int]:
    """The ids of those that `open_team` would keep on an earlier revision. Their members should be prefetched.

    It reads the packs' rows, in four queries at most, as a list may name more packs than could be loaded.
    """
    members = [
        (team.revision.pack_id, member)
        for team in teams
        if team.revision_id != team.revision.pack.current_id
        for member in team.members.all()
    ]
    packs = {pack for pack, _member in members}
    heroes = Hero.objects.filter(pack__in=packs, slug__in={member.hero for _pack, member in members})
    items = Item.objects.filter(pack__in=packs, slug__in={member.item for _pack, member in members})
    traits = Trait.objects.filter(pack__in=packs, slug__in={member.trait for _pack, member in members})
    types = {(pack, slug): kind for pack, slug, kind in heroes.values_list("pack_id", "slug", "type__slug")}
    holders = {(pack, slug): only_for for pack, slug, only_for in items.values_list("pack_id", "slug", "only_for")}
    known_traits = set(traits.values_list("pack_id", "slug"))
    learned = set(
        LearnedSkill.objects.filter(
            hero__in=heroes, skill__slug__in={skill for _pack, member in members for skill in member.skills}
        ).values_list("hero__pack_id", "hero__slug", "skill__slug")
    )

    def can_hold(pack: int, member: Member) -> bool:
        if (pack, member.item) not in holders:
            return False
        hero: dict[str, Any] = {"slug": member.hero, "type": types[pack, member.hero]}  # all that the rule reads
        return may_hold(entries.Hero.model_construct(**hero), entries.Item(only_for=holders[pack, member.item]))

    def is_legal(pack: int, member: Member) -> bool:
        return (
            (pack, member.hero) in types
            and all((pack, member.hero, skill) in learned for skill in member.skills)
            and (not member.trait or (pack, member.trait) in known_traits)
            and (not member.item or can_hold(pack, member))
        )

    return {member.team_id for pack, member in members if not is_legal(pack, member)}
