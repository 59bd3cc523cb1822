"""A team as it is stored: slugs and text, taken as they are.

Shares and downloads keep this form for ever, so it is written out here, and owes nothing to the API's schemas. Reading
it checks nothing: a later release may refuse new input that an earlier one stored.
"""

import hashlib
import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from rules.heroes.builds import build_faults
from rules.heroes.terms import STATS
from rules.packs.catalogue import Catalogue
from teambuilder.heroes.team import Lineup, Member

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
                hero.slug, nickname, item and item.slug, trait and trait.slug, points, [s.slug for s in skills]
            )
            for hero, nickname, item, trait, points, skills in lineup.members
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


def stored_member(hero: str, nickname: str | None, item: Any, trait: Any, points: Any, skills: Iterable[str]) -> Plain:
    spent = {stat: points[stat] for stat in STATS if points.get(stat)}
    return _without_empty(
        {"hero": hero, "nickname": nickname, "item": item, "trait": trait, "points": spent, "skills": list(skills)}
    )


def _member(stored: Plain, catalogue: Catalogue) -> Member:
    return Member(
        catalogue.heroes[stored["hero"]],
        stored.get("nickname"),
        catalogue.items[stored["item"]] if "item" in stored else None,
        catalogue.traits[stored["trait"]] if "trait" in stored else None,
        {stat: stored.get("points", {}).get(stat, 0) for stat in STATS},
        tuple(catalogue.skills[slug] for slug in stored.get("skills", ())),
    )


def _without_empty(fields: Plain) -> Plain:
    return {key: value for key, value in fields.items() if value}
