"""A team as it is stored: slugs and text, taken as they are.

Shares and downloads keep this form for ever, so it is written out here, and owes nothing to the API's schemas. Reading
it checks nothing: a later release may refuse new input that an earlier one stored.
"""

import hashlib
import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from rules.api.builds import PointsRequest
from rules.heroes.builds import build_faults
from rules.heroes.terms import STATS
from rules.packs.catalogue import Catalogue
from teambuilder.heroes.team import Lineup, Member, SavedGoal

Plain = dict[str, Any]


class Snapshot(NamedTuple):
    pack: str
    name: str | None
    notes: str | None
    members: list[Plain]  # each from `stored_member`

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

    @classmethod
    def from_text(cls, text: str) -> "Snapshot":
        document = json.loads(text)
        return cls(document["pack"], document.get("name"), document.get("notes"), document["members"])

    @property
    def document(self) -> Plain:
        return _without_empty({"pack": self.pack, "name": self.name, "notes": self.notes}) | {"members": self.members}

    @property
    def text(self) -> str:
        """The same for equal teams."""
        return json.dumps(self.document | {"format": 1}, ensure_ascii=False, sort_keys=True)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:32]

    def on(self, catalogue: Catalogue) -> Lineup:
        """Raises `KeyError` if that revision lacks one of its entries."""
        return Lineup(catalogue, self.name, self.notes, tuple(_member(member, catalogue) for member in self.members))

    def legal_on(self, catalogue: Catalogue) -> Lineup | None:
        try:
            lineup = self.on(catalogue)
        except KeyError:
            return None
        return None if any(build_faults(m.hero, m.points, m.item, m.skills) for m in lineup.members) else lineup


def stored_member(
    hero: str, nickname: str | None, item: Any, trait: Any, points: Any, skills: list[str], goals: list[Plain]
) -> Plain:
    names = {"hero": hero, "nickname": nickname, "item": item, "trait": trait}
    return _without_empty(names | {"points": _spent(points), "skills": skills, "goals": goals})


def stored_goals(goals: Iterable[SavedGoal]) -> list[Plain]:
    return [
        _without_empty(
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


def _spent(points: Any) -> Plain:
    return {stat: points[stat] for stat in STATS if points.get(stat)}


def _goal(stored: Plain) -> SavedGoal:
    fields: Plain = stored | {"points": PointsRequest.model_construct(**stored.get("points", {}))}
    return SavedGoal.model_construct(**fields)


def _member(stored: Plain, catalogue: Catalogue) -> Member:
    return Member(
        catalogue.heroes[stored["hero"]],
        stored.get("nickname"),
        catalogue.items[stored["item"]] if "item" in stored else None,
        catalogue.traits[stored["trait"]] if "trait" in stored else None,
        {stat: stored.get("points", {}).get(stat, 0) for stat in STATS},
        tuple(catalogue.skills[slug] for slug in stored.get("skills", ())),
        tuple(map(_goal, stored.get("goals", ()))),
    )


def _without_empty(fields: Plain) -> Plain:
    return {key: value for key, value in fields.items() if value}
