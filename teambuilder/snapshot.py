"""A team as it is stored."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.catalogue import Catalogue
from rules.engine.builds import build_faults
from rules.engine.terms import STATS
from rules.schemas import PointsRequest
from teambuilder.common.snapshots import BaseSnapshot, JsonDict, without_empty
from teambuilder.team import Lineup, Member, SavedGoal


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
                stored_goals(goals),
            )
            for hero, nickname, item, trait, points, skills, goals in lineup.members
        ]
        return cls(lineup.catalogue.slug, lineup.name, lineup.notes, members)

    def on(self, catalogue: Catalogue) -> Lineup:
        """Raises `KeyError` if that revision lacks one of its entries."""
        return Lineup(catalogue, self.name, self.notes, tuple(_member(member, catalogue) for member in self.members))

    def legal_on(self, catalogue: Catalogue) -> Lineup | None:
        try:
            lineup = self.on(catalogue)
        except KeyError:
            return None
        return None if any(build_faults(m.hero, m.points, m.item, m.skills) for m in lineup.members) else lineup


def build_digest(member: Member) -> str:
    """Of what the calculator shows of a member, so neither its nickname nor its goals."""
    entries = [entry and entry.slug for entry in (member.hero, member.item, member.trait, *member.skills)]
    return hashlib.sha256(json.dumps([entries, _spent(member.points)]).encode()).hexdigest()[:8]


def stored_member(
    hero: str, nickname: str | None, item: Any, trait: Any, points: Any, skills: list[str], goals: list[JsonDict]
) -> JsonDict:
    names = {"hero": hero, "nickname": nickname, "item": item, "trait": trait}
    return without_empty(names | {"points": _spent(points), "skills": skills, "goals": goals})


def stored_goals(goals: Iterable[SavedGoal]) -> list[JsonDict]:
    return [
        without_empty(
            {
                "goal": g.goal,
                "foe": g.foe,
                "item": g.item,
                "trait": g.trait,
                "points": _spent(g.points.by_stat()),
                "skill": g.skill,
                "hits": g.hits,
            }
        )
        for g in goals
    ]


def _spent(points: Any) -> JsonDict:
    return {stat: points[stat] for stat in STATS if points.get(stat)}


def _goal(stored: JsonDict) -> SavedGoal:
    fields: JsonDict = stored | {"points": PointsRequest.model_construct(**stored.get("points", {}))}
    return SavedGoal.model_construct(**fields)


def _member(stored: JsonDict, catalogue: Catalogue) -> Member:
    return Member(
        catalogue.heroes[stored["hero"]],
        stored.get("nickname"),
        catalogue.items[stored["item"]] if "item" in stored else None,
        catalogue.traits[stored["trait"]] if "trait" in stored else None,
        {stat: stored.get("points", {}).get(stat, 0) for stat in STATS},
        tuple(catalogue.skills[slug] for slug in stored.get("skills", ())),
        tuple(map(_goal, stored.get("goals", ()))),
    )
