"""One of a hero's sets, as a form."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from pydantic import ValidationError

from core.faults import Fault, faults_of
from core.forms import Chips, Options
from core.schemas import JsonDict
from core.wording.names import name_of
from packs.canonical import pack_as_dict
from packs.catalogue import by_slug
from packs.changes import merge_fields
from packs.columns import Column
from packs.edits import folded_names, put_entry
from packs.forms.entry import EntryForm
from packs.forms.fields import FormData, MenuField
from packs.models import Publication
from packs.revise import Conflict, revise
from rules.catalogue import Catalogue
from rules.columns import HERO_LAYOUT, SET_COLUMNS
from rules.display.options import option_label
from rules.engine.builds import build_faults, may_hold
from rules.engine.entries import MAX_SETS, HeroSet, PackHero
from rules.engine.terms import STATS
from rules.sets import Build, build_of


class NameTaken(Conflict):
    """A new set has the name of one that the hero has, and its author has not yet agreed to replace that."""

    def __init__(self, current: Catalogue, other: HeroSet) -> None:
        super().__init__(current)
        self.other = other


class SetForm(EntryForm[Catalogue]):
    """`slug` is the set's, or `None` for a new one. The set is checked against the hero as `catalogue` has it."""

    layout = HERO_LAYOUT
    build: Build | None = None  # set by `clean` if it is legal, even with no name yet

    def __init__(
        self, catalogue: Catalogue, hero: str, slug: str | None, values: JsonDict, data: Mapping[str, str] | None = None
    ) -> None:
        self.hero_slug, self.hero = hero, catalogue.heroes.get(hero)
        self.sets = by_slug(self.hero.sets) if self.hero else {}
        super().__init__(catalogue, None, slug, values, data)
        if (count := len(self.sets.keys() | {slug})) > 1:
            places = [(str(place), str(place)) for place in range(1, count + 1)]
            self.fields["place"] = MenuField(_("Place among its sets"), places)
            self.data.setdefault("place", _place(self.hero, slug))

    @classmethod
    def columns_of(cls, kind: str | None) -> tuple[Column, ...]:
        return SET_COLUMNS

    @staticmethod
    def set_in(catalogue: Catalogue, hero: str, slug: str | None) -> JsonDict:
        """The fields of a stored set, but for its slug. Empty if the pack lacks the set."""
        found = by_slug(catalogue.heroes[hero].sets).get(slug or "") if hero in catalogue.heroes else None
        return _without_slug(found) if found else {}

    def column_data(self, column: Column, value: Any) -> FormData:
        return super().column_data(column, 0 if value is None and column.group else value)

    def options_for(self, column: Column) -> Options:
        if column.key == "item":
            chosen = self.data.get("item")
            items = (
                i for i in self.catalogue.pack.items if not self.hero or may_hold(self.hero, i) or i.slug == chosen
            )
            return [("", _("No item")), *((item.slug, name_of(item)) for item in items)]
        if column.key == "trait":
            return [("", _("No trait")), *((slug, option_label(each)) for slug, each in self.catalogue.traits.items())]
        return ()

    def chips_for(self, label: str, kind: str) -> Chips:
        skills = self.catalogue.skills
        learned = [(slug, name_of(skills[slug])) for slug in (self.hero.skills if self.hero else ())]
        return Chips(label, learned, lambda slug: name_of(skills[slug]) if slug in skills else slug)

    def point_fields(self) -> list[forms.BoundField]:
        return [self[f"points.{stat}"] for stat in STATS]

    def points_spent(self) -> int:
        return sum(self.cleaned_data.get(field.name) or 0 for field in self.point_fields())

    def check_entry(self, given: JsonDict) -> JsonDict | None:
        if self.hero is None:
            self.add_faults([Fault("unknown", details={"kind": "heroes", "given": self.hero_slug})])
            return None
        given = {"skills": [], **given, "slug": self.slug or "new"}
        if unnamed := self._validated(given | {"name": "?", "description": None}):
            build = build_of(self.catalogue, self.hero, unnamed)
            self.add_faults(build_faults(self.hero, build.points, build.item, build.skills))
            self.build = None if self.errors else build
        checked, other = self._validated(given), self._namesake(given)
        if other and self.slug:
            self.add_error("name", _("This hero already has a set called %(name)s") % {"name": name_of(other)} + ".")
        elif not other and self.slug not in self.sets and len(self.sets) >= MAX_SETS:
            message = _("A hero has %(cap)s sets at most. Delete one, or give this one its name to replace it.")
            self.add_error("name", message % {"cap": MAX_SETS})
        return _without_slug(checked) if checked and not self.errors else None

    def save(self, base: Catalogue, origin: Publication.Origin, overrules: str = "") -> JsonDict | None:
        """Also raises `NameTaken`, unless `overrules` is the current revision."""
        if not self.is_valid() or self.entry is None:
            return None
        current, hero = self.catalogue, self.hero_slug
        before, theirs = self.set_in(base, hero, self.slug), self.set_in(current, hero, self.slug)
        path = ("heroes", hero, "sets", self.slug or "")
        entry, conflicts = merge_fields(path, before, self.entry, theirs) if theirs else (dict(self.entry), [])
        if (conflicts or (before and not theirs)) and overrules != current.revision:
            raise Conflict(current)
        if other := self._namesake(entry):
            # A build from the calculator has no description, and a name in one language only.
            kept = _without_slug(other, "name", "description")
            entry = kept | entry | ({"name": kept["name"]} if isinstance(entry["name"], str) else {})
            if entry != _without_slug(other) and overrules != current.revision:
                raise NameTaken(current, other)
        entry["slug"] = other.slug if other else self.slug
        document = pack_as_dict(current.pack)
        self._write(next(each for each in document["heroes"] if each["slug"] == hero), entry, base)
        revise(current, document, origin)
        return entry

    def _write(self, hero: JsonDict, entry: JsonDict, base: Catalogue) -> None:
        hero.setdefault("sets", [])
        index, place = put_entry(hero, "sets", entry), self.cleaned_data.get("place") or ""
        places = [str(number) for number in range(1, MAX_SETS + 2)]
        if place in places and place != _place(base.heroes.get(self.hero_slug), self.slug):
            hero["sets"].insert(places.index(place), hero["sets"].pop(index))

    def _validated(self, given: JsonDict) -> HeroSet | None:
        try:
            return HeroSet.model_validate(given, context=self.lookup())
        except ValidationError as error:
            self.add_faults(faults_of(error))
            return None

    def _namesake(self, given: JsonDict) -> HeroSet | None:
        names = set(folded_names(given))
        others = (each for slug, each in self.sets.items() if slug != self.slug)
        return next((each for each in others if names.intersection(folded_names(_without_slug(each, "name")))), None)


def _without_slug(given: HeroSet, *fields: str) -> JsonDict:
    """Return these fields of a set, or else all but its slug."""
    return given.model_dump(mode="json", exclude_defaults=True, include=set(fields) or None, exclude={"slug"})


def _place(hero: PackHero | None, slug: str | None) -> str:
    """A set's place from 1. A new one comes last."""
    slugs = [each.slug for each in hero.sets] if hero else []
    return str([*slugs, slug].index(slug) + 1)
