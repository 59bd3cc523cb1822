"""How hero teams are stored and shared. Only a team that breaks no rule is ever written."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, cast

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from core.entry import PackEntry
from core.faults import Fault, InvalidInput
from core.owners.models import Owner
from core.schemas import JsonDict
from packs.repository import PackRepository
from rules.catalogue import Catalogue, catalogue_at
from rules.engine.builds import build_faults, skill_count_faults, team_faults
from rules.engine.terms import STATS
from rules.schemas import PointsRequest
from teambuilder.common.shares import ShareLinks, ShareStore
from teambuilder.common.snapshots import BaseSnapshot, without_empty
from teambuilder.common.store import Store, StoredTeam
from teambuilder.lineup import Lineup, Member, check_team, without_goals
from teambuilder.models import Member as MemberRow
from teambuilder.models import Team
from teambuilder.samples import is_sample, sample_teams
from teambuilder.schemas import SavedGoal, SavedTeam


@dataclass(frozen=True)
class Snapshot(BaseSnapshot):
    members: list[JsonDict]  # each from `stored_member`

    @classmethod
    def of(cls, lineup: Lineup) -> "Snapshot":
        members = [
            stored_member(
                hero.slug,
                nickname,
                item and item.slug,
                trait and trait.slug,
                points,
                [s.slug for s in skills],
                _stored_goals(goals),
            )
            for hero, nickname, item, trait, points, skills, goals in lineup.members
        ]
        return cls(lineup.catalogue.slug, lineup.name, lineup.notes, members)

    def on(self, catalogue: Catalogue) -> Lineup:
        """Resolve the slugs on `catalogue`. Raises `KeyError` if that revision lacks one of them."""
        return Lineup(
            catalogue, self.name, self.notes, tuple(read_member(member, catalogue) for member in self.members)
        )

    def legal_on(self, catalogue: Catalogue) -> Lineup | None:
        """Resolve the slugs on `catalogue`, or return `None` if the team is illegal there."""
        try:
            lineup = self.on(catalogue)
        except KeyError:
            return None
        return None if any(build_faults(m.hero, m.points, m.item, m.skills) for m in lineup.members) else lineup


def build_digest(member: Member) -> str:
    """Return a short hash of the build that the calculator shows: a member without its nickname and goals."""
    entries = [entry and entry.slug for entry in (member.hero, member.item, member.trait, *member.skills)]
    return hashlib.sha256(json.dumps([entries, _nonzero_points(member.points)]).encode()).hexdigest()[:8]


def stored_member(
    hero: str, nickname: str | None, item: Any, trait: Any, points: Any, skills: list[str], goals: list[JsonDict]
) -> JsonDict:
    names = {"hero": hero, "nickname": nickname, "item": item, "trait": trait}
    return without_empty(names | {"points": _nonzero_points(points), "skills": skills, "goals": goals})


def _stored_goals(goals: Iterable[SavedGoal]) -> list[JsonDict]:
    return [without_empty(dict(goal) | {"points": _nonzero_points(goal.points.by_stat())}) for goal in goals]


def _nonzero_points(points: Any) -> JsonDict:
    return {stat: points[stat] for stat in STATS if points.get(stat)}


def _read_goal(stored: JsonDict) -> SavedGoal:
    fields: JsonDict = stored | {"points": PointsRequest.model_construct(**stored.get("points", {}))}
    return SavedGoal.model_construct(**fields)


def read_member(stored: JsonDict, catalogue: Catalogue) -> Member:
    return Member(
        catalogue.heroes[stored["hero"]],
        stored.get("nickname"),
        catalogue.items[stored["item"]] if "item" in stored else None,
        catalogue.traits[stored["trait"]] if "trait" in stored else None,
        {stat: stored.get("points", {}).get(stat, 0) for stat in STATS},
        tuple(catalogue.skills[slug] for slug in stored.get("skills", ())),
        tuple(map(_read_goal, stored.get("goals", ()))),
    )


_TEAM_COLUMNS = ("key", "revision__digest", "revision__pack__slug", "name", "notes")
_MEMBER_COLUMNS = ("hero", "nickname", "item", "trait", "skills", "goals", *STATS)


class TeamStore(Store[Catalogue, Lineup, Snapshot]):
    game, too_many = "heroes", "too_many_teams"

    def menu_options(self, owner: Owner | None, pack: str | None = None) -> list[tuple[str, str]]:
        """Return the key and the name of each usable team that has a hero, latest first."""
        rows = self.usable_teams(owner, pack).filter(members__position=0).values_list("key", "name")
        return [(key, name or _("Untitled team")) for key, name in rows]

    def snapshot_of(self, lineup: Lineup) -> Snapshot:
        return Snapshot.of(lineup)

    def snapshots(self, teams: QuerySet[Team]) -> Iterator[StoredTeam[Snapshot]]:
        rows = teams.order_by("-updated_at", "-id", "members__position").values_list(
            *_TEAM_COLUMNS, *(f"members__{c}" for c in _MEMBER_COLUMNS)
        )
        for (key, revision, pack, name, notes), group in groupby(rows, lambda row: row[: len(_TEAM_COLUMNS)]):
            members = [
                stored_member(hero, nickname, item, trait, dict(zip(STATS, points, strict=True)), skills, goals)
                for hero, nickname, item, trait, skills, goals, *points in (row[len(_TEAM_COLUMNS) :] for row in group)
                if hero
            ]
            yield StoredTeam(key, revision, Snapshot(pack, name or None, notes or None, members))

    def read_archived(self, row: Any, repository: PackRepository) -> Lineup:
        """Resolve a file's team on its pack's current revision, or else on the revision that the file pins."""
        if isinstance(row, dict):
            _check_sizes(row.get("members"))
        given = SavedTeam.model_validate(row)
        try:
            return check_team(given, repository.require_latest(Catalogue, given.pack), repository.suggester)
        except InvalidInput:
            if isinstance(pinned := repository.find(Catalogue, given.pack), Fault):
                raise
            return check_team(given, pinned, repository.suggester)

    def _open_snapshot(self, stored: StoredTeam[Snapshot], current: Catalogue) -> Lineup:
        _key, revision, snapshot = stored
        return snapshot.legal_on(current) or snapshot.on(catalogue_at(snapshot.pack, revision))

    def _search_words(self, lineup: Lineup) -> Iterator[PackEntry | str | None]:
        for member in lineup.members:
            yield from (member.nickname, member.hero, member.item, *member.skills)

    def _member_rows(self, team: Team, lineup: Lineup) -> list[Model]:
        return [
            MemberRow(
                team=team,
                position=position,
                hero=hero.slug,
                nickname=nickname or "",
                item=item.slug if item else "",
                skills=[skill.slug for skill in skills],
                goals=_stored_goals(goals),
                **({"trait": trait.slug, "trait_up": trait.up, "trait_down": trait.down} if trait else {}),
                **{str(stat): spent for stat, spent in points.items()},
            )
            for position, (hero, nickname, item, trait, points, skills, goals) in enumerate(lineup.members)
        ]

    def _replace_members(self, team: Team, lineup: Lineup) -> None:
        MemberRow.objects.filter(team=team).delete()
        MemberRow.objects.bulk_create(cast(list[MemberRow], self._member_rows(team, lineup)))


def _check_sizes(members: Any) -> None:
    """Refuse too many members or skills before any name is looked up, so that a file's team costs little work."""
    listed = members if isinstance(members, list) else []
    faults = [fault.under("members") for fault in team_faults(len(listed))]
    for index, member in enumerate(() if faults else listed):
        if isinstance(member, dict) and isinstance(member.get("skills"), list):
            faults += [fault.under("members", index) for fault in skill_count_faults(len(member["skills"]))]
    if faults:
        raise InvalidInput(faults)


store = TeamStore()


class TeamShares(ShareStore[Lineup]):
    """A sample team opens as a share does, so every page that takes a share takes a sample."""

    def stored(self, code: str) -> tuple[str, str, str]:
        if is_sample(code) and (sample := sample_teams().get(code.lower())):
            return self._write(sample), sample.catalogue.slug, sample.catalogue.revision
        return super().stored(code)


# A share leaves out the members' goals.
shares = TeamShares(
    "heroes",
    lambda lineup: Snapshot.of(lineup._replace(members=without_goals(lineup.members))).text,
    lambda text, catalogue: Snapshot.from_text(text).on(catalogue),
)
TEAM_LINKS = ShareLinks("/t/", "/api/v1/shares/", "/teams/", "foreign_link", "private_link")
