"""What the heroes and the sources of effects are called in one calculation."""

from collections.abc import Sequence

from calculator.answer import SourceAnswer
from calculator.request import ROLES, Role
from calculator.resolve import Question
from calculator.wording.events import condition_name
from core.entry import Entry
from core.wording.cached_gettext import gettext as _
from core.wording.names import name_of
from rules.engine.entries import Hero, Passive
from rules.engine.events import Source


class DisplayNames:
    def __init__(self, question: Question) -> None:
        self.catalogue = question.catalogue
        self.scenario = question.scenario
        self.heroes = hero_names([side.hero for side in question.scenario.sides])
        self._sources: dict[Source, SourceAnswer] = {}

    def hero(self, side: int) -> str:
        """A name that tells the two apart, even in a mirror match."""
        if self.heroes[0] != self.heroes[1]:
            return self.heroes[side]
        return (_("%(hero)s (defender)") if side else _("%(hero)s (attacker)")) % {"hero": self.heroes[side]}

    def source(self, source: Source | None) -> SourceAnswer | None:
        if source and source not in self._sources:
            entry = self._entry(source)
            slug = entry.slug if isinstance(entry, Entry) else None
            name = name_of(entry) if entry else condition_name(source.kind)
            self._sources[source] = SourceAnswer(kind=source.kind, side=ROLES[source.side], slug=slug, name=name)
        return self._sources[source] if source else None

    def _entry(self, source: Source) -> Entry | Passive | None:
        fighter = self.scenario.sides[source.side]
        match source.kind:
            case "skill":
                return self.scenario.skill
            case "passive":
                return fighter.hero.passive
            case "item":
                return fighter.item
            case "terrain" if source.slug:
                return self.catalogue.terrains[source.slug]
            case "hazard" if source.slug:
                return self.catalogue.hazards[source.slug]
        return None


def role(side: int | None) -> Role | None:
    return None if side is None else ROLES[side]


def hero_names(heroes: Sequence[Hero | None]) -> tuple[str, ...]:
    """A hero with no name goes by its role."""
    roles = (_("Attacker"), _("Defender"))
    return tuple(
        name_of(hero) if hero and (hero.name or hero.slug) else role for hero, role in zip(heroes, roles, strict=True)
    )
