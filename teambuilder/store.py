"""An owner's teams in the database. Only a `Lineup`, which breaks no rule, is ever written."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.db.models import Model, QuerySet

from core.entry import PackEntry
from core.faults import Fault, InvalidInput
from packs.repository import PackRepository
from rules.catalogue import Catalogue, catalogue_at
from rules.engine.builds import skill_count_faults, team_faults
from rules.engine.terms import STATS
from teambuilder.common.store import Store, Stored
from teambuilder.models import Member, Team
from teambuilder.snapshot import Snapshot, stored_goals, stored_member
from teambuilder.team import KeptTeam, Lineup, check_team

_OF_TEAM = ("key", "revision__digest", "revision__pack__slug", "name", "notes")
_OF_MEMBER = ("hero", "nickname", "item", "trait", "skills", "goals", *STATS)


class TeamStore(Store[Catalogue, Lineup, Snapshot]):
    game, too_many = "heroes", "too_many_teams"

    def snapshot_of(self, lineup: Lineup) -> Snapshot:
        return Snapshot.of(lineup)

    def snapshots(self, teams: QuerySet[Team]) -> Iterator[Stored[Snapshot]]:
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

    def read_row(self, row: Any, repository: PackRepository) -> Lineup:
        """On the current revision if it can, as a stored team is. The file may come from another server."""
        if isinstance(row, dict):
            _check_sizes(row.get("members"))
        given = KeptTeam.model_validate(row)
        try:
            return check_team(given, repository.require_latest(Catalogue, given.pack), repository.suggester)
        except InvalidInput:
            if isinstance(pinned := repository.find(Catalogue, given.pack), Fault):
                raise
            return check_team(given, pinned, repository.suggester)

    def _opened(self, stored: Stored[Snapshot], current: Catalogue) -> Lineup:
        _key, revision, snapshot = stored
        return snapshot.legal_on(current) or snapshot.on(catalogue_at(snapshot.pack, revision))

    def _words(self, lineup: Lineup) -> Iterator[PackEntry | str | None]:
        for member in lineup.members:
            yield from (member.nickname, member.hero, member.item, *member.skills)

    def _member_rows(self, team: Team, lineup: Lineup) -> list[Model]:
        return [*_members(team, lineup)]

    def _replace_members(self, team: Team, lineup: Lineup) -> None:
        Member.objects.filter(team=team).delete()
        Member.objects.bulk_create(_members(team, lineup))


def _members(team: Team, lineup: Lineup) -> Iterator[Member]:
    for position, (hero, nickname, item, trait, points, skills, goals) in enumerate(lineup.members):
        yield Member(
            team=team,
            position=position,
            hero=hero.slug,
            nickname=nickname or "",
            item=item.slug if item else "",
            skills=[skill.slug for skill in skills],
            goals=stored_goals(goals),
            **({"trait": trait.slug, "trait_up": trait.up, "trait_down": trait.down} if trait else {}),
            **{str(stat): spent for stat, spent in points.items()},
        )


def _check_sizes(members: Any) -> None:
    """Before anything else, so that the work on a team is bounded by the rules."""
    listed = members if isinstance(members, list) else []
    faults = [fault.under("members") for fault in team_faults(len(listed))]
    for index, member in enumerate(() if faults else listed):
        if isinstance(member, dict) and isinstance(member.get("skills"), list):
            faults += [fault.under("members", index) for fault in skill_count_faults(len(member["skills"]))]
    if faults:
        raise InvalidInput(faults)


store = TeamStore()
