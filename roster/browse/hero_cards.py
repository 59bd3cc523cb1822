"""Heroes as cards, filtered by what they learn and by what they do."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from core.pages.controls import Control
from core.pages.svg import bar_width
from core.wording.names import name_of
from packs.menus import MAX_OPTIONS
from roster.browse.cards import CardFilter, Cards
from rules.catalogue import Catalogue
from rules.display.colours import colours_of
from rules.display.icons import Emblem, emblem
from rules.display.labels import ROLE_NAMES
from rules.engine.entries import Carrier, PackHero
from rules.engine.roles import ROLES, roles_given_by
from rules.engine.terms import STATS
from rules.wording.terms import stat_name

_REASONS_SHOWN = 3


class HeroCards(Cards):
    template = "roster/heroes/card.html"

    def __init__(self, catalogue: Catalogue, given: Mapping[str, str]) -> None:
        self._catalogue, skills = catalogue, catalogue.skills
        self._role = role = next((each for each in ROLES if each == given.get("role")), None)
        typed, index = given.get("skill", "")[:200], catalogue.indexes["skills"]
        self._named: set[str] | None = None  # the skills that the typed text may mean
        if typed.strip():
            self._named = {slug} if (slug := index.find(typed)) else set(index.search(typed))
        self._giving = {slug for slug in skills if role in roles_given_by(catalogue, skills[slug])} if role else set()
        roles = [("", _("Any role")), *((each, _(ROLE_NAMES[each])) for each in ROLES)]
        names = tuple(sorted(map(name_of, skills.values()))) if len(skills) <= MAX_OPTIONS else ()
        self.filters = [
            CardFilter(_("What it does"), Control("role", role or "", options=roles)),
            CardFilter(_("Learns…"), Control("skill", typed), names),
        ]

    def keeps(self, entry: PackHero) -> bool:
        if self._named is not None and self._named.isdisjoint(entry.skills):
            return False
        return not self._role or not self._giving.isdisjoint(entry.skills) or self._passive_gives_role(entry)

    def details(self, entry: PackHero) -> dict[str, Any]:
        wanted = self._giving | (self._named or set())
        reasons: list[Carrier] = [self._catalogue.skills[slug] for slug in entry.skills if slug in wanted]
        reasons += [entry.passive] * self._passive_gives_role(entry)
        return {
            "stats": self.stat_bars(entry),
            "total": stat_total(entry),
            "reasons": [name_of(each) for each in reasons[:_REASONS_SHOWN]] + ["…"] * (len(reasons) > _REASONS_SHOWN),
        }

    def stat_bars(self, hero: PackHero) -> list[dict[str, Any]]:
        return [
            {"key": stat, "label": stat_name(stat), "figure": figure, "bar": bar_width(figure, self._full_bars[stat])}
            for stat in STATS
            for figure in [getattr(hero.stats, stat)]
        ]

    def next_step(self) -> tuple[str, str] | None:
        types = self._catalogue.types.values()
        is_chart_empty = len(types) > 1 and not any(each.takes for each in types)
        return (_("The type chart is still empty"), "edit_chart") if is_chart_empty else None

    @classmethod
    def faces(cls, catalogue: Catalogue, entries: list[Any]) -> list[Emblem]:
        colours = colours_of(catalogue)
        return [emblem(hero, colours[hero.type]) for hero in entries]

    def _passive_gives_role(self, hero: PackHero) -> bool:
        return bool(self._role and hero.passive.effects) and self._role in roles_given_by(self._catalogue, hero.passive)

    @cached_property
    def _full_bars(self) -> dict[str, int]:
        """A bar is full at the pack's best figure. HP runs higher than the other stats, and has its own scale."""
        heroes = self._catalogue.heroes.values()
        best: dict[str, int] = {stat: max(getattr(hero.stats, stat) for hero in heroes) for stat in STATS}
        hp = best.pop("hp")
        return dict.fromkeys(best, max(best.values())) | {"hp": hp}


def stat_total(hero: PackHero) -> int:
    return sum(vars(hero.stats).values())
