"""Finding the entries that cells name, with a menu for each name that the pack lacks."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from itertools import count

from django.utils.translation import gettext as _

from core.faults import Fault
from core.schemas import JsonDict
from core.wording.faults import fault_with_suggestions
from packs.changes import entries_of
from packs.columns import Layout
from packs.edits import folded_names, names_in, plain_name
from packs.names import NameIndex, Suggester, fold, slug_from
from roster.menus import ADD, LEAVE_OUT, Menu, menu_key
from roster.tables.report import Place, Report
from roster.tables.sheet import some_of

_MOST_OPTIONS = 64  # past this, a menu offers only the nearest names


def display_name(entry: JsonDict) -> str:
    return plain_name(entry.get("name") or entry.get("slug") or "")


def index_of(entries: list[JsonDict]) -> NameIndex:
    return NameIndex((entry["slug"], folded_names(entry)) for entry in entries)


def assign_slugs(entries: list[JsonDict], noun: str) -> None:
    """Give each new entry a slug that is no other entry's slug or name."""
    owners = {name: entry for entry in entries for name in names_in(entry)}
    owners |= {fold(entry["slug"]): entry for entry in entries if "slug" in entry}
    numbers: dict[str, Iterator[int]] = {}  # many names may give one stem: counting from 1 would take quadratic time
    for entry in (entry for entry in entries if "slug" not in entry):
        stem = slug_from(entry.get("name"), noun.lower())
        tries = (stem if n == 1 else f"{stem}-{n}" for n in numbers.setdefault(stem, count(1)))
        entry["slug"] = next(slug for slug in tries if owners.get(fold(slug), entry) is entry)
        owners[fold(entry["slug"])] = entry


@dataclass
class NameFinder:
    document: JsonDict
    layout: Layout
    report: Report
    takes_old_names: bool  # whether a renamed entry still answers to the name that its slug was made from

    def known(self, index: NameIndex, text: str) -> str | None:
        """Return the slug that a cell names. The pack's own check would try a slug before a name."""
        slug = index.find_name(text) or index.find(text)
        is_old_name = slug and fold(slug) == fold(text) and text.removesuffix(".") != slug and not index.find_name(text)
        return None if is_old_name and not self.takes_old_names else slug

    def slugs(self, kind: str, places: Mapping[str, Place], guesses: Mapping[str, str], adds: bool) -> dict[str, str]:
        """Return the slug of each name that has one, once the author has added or matched those that are unknown.

        `guesses` are for single names, folded. With `adds`, the guess for the others is to add them.
        """
        entries = entries_of(self.document, kind)
        index = index_of(entries)
        slugs = {text: self.known(index, text) for text in places}
        unknown: dict[str, tuple[str, Place]] = {}
        for text in (text for text, slug in slugs.items() if slug is None):
            name = re.sub(r"\s+", " ", text).strip("[]'\" ") or text  # some tools write a list as ['Jab', 'Ram']
            unknown.setdefault(fold(text), (name, places[text]))
        menus = self._ask(kind, index, unknown, guesses, adds) if unknown else {}
        added = {key: self._stand_in(kind, unknown[key][0]) for key, menu in menus.items() if menu.value == ADD}
        if added:
            self.document[kind] = [*entries, *added.values()]
            assign_slugs(self.document[kind], self.layout.nouns[kind])
        for text in (text for text, slug in slugs.items() if slug is None):
            if (answer := menus[fold(text)].value) not in ("", LEAVE_OUT):
                entry = added.get(fold(text if answer == ADD else answer))
                slugs[text] = entry["slug"] if entry else index.find(answer)
        return {text: slug for text, slug in slugs.items() if slug}

    def _ask(
        self, kind: str, index: NameIndex, unknown: dict[str, tuple[str, Place]], guesses: Mapping[str, str], adds: bool
    ) -> dict[str, Menu]:
        can_add = kind in self.layout.stand_ins
        actions = ({ADD: _("Add by name")} if can_add else {}) | {LEAVE_OUT: _("Leave out")}
        for_all = self.report.ask("unknown", "", kind, actions, ADD if adds and can_add else "").value
        labels = {entry["slug"]: display_name(entry) for entry in entries_of(self.document, kind)}
        new_names = {name: name for name, _place in unknown.values() if can_add}
        everyone = labels | new_names if len(labels) + len(new_names) <= _MOST_OPTIONS else {}
        menus, nearest, suggester = {}, {}, Suggester()
        for key, (name, _place) in unknown.items():
            nearest[key] = suggester.unknown(index, kind, name).suggestions
            options = actions | {slug: labels[slug] for slug in nearest[key]} | everyone
            given = self.report.answer("value", kind, name)[:100]
            answer = given or self.report.remembered.get(menu_key("value", kind, name), "")
            if answer not in options and (slug := index.find(answer)):  # a flag may name any entry, in any language
                options[answer] = labels[slug]
            options = {value: label for value, label in options.items() if value != name or value in actions}
            menus[key] = self.report.ask("value", kind, name, options, guesses.get(key, for_all))
        if undecided := [key for key, menu in menus.items() if not menu.value]:
            name, place = unknown[undecided[0]]
            near = tuple(labels[slug] for slug in nearest[undecided[0]])
            message = fault_with_suggestions(Fault("unknown", (), {"kind": kind, "given": name}, near))
            if len(undecided) > 1:
                words = {"count": len(undecided), "names": some_of((unknown[key][0] for key in undecided), 5)}
                message = _("%(count)s names are not in the pack yet (%(names)s).") % words
            menus[undecided[0]].require(place, message)
        return menus

    def _stand_in(self, kind: str, name: str) -> JsonDict:
        entry = {"name": name, **deepcopy(self.layout.stand_ins[kind])}
        if kind == "skills" and self.document["types"]:  # the format wants a type
            entry["type"] = self.document["types"][0]["slug"]
        return entry
