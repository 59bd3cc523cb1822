"""The open member's part of the editor."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.translation import gettext as _

from core.pages.addresses import encode
from core.pages.controls import Control
from core.pages.geometry import width
from core.wording.names import name_of
from packs.choices import MAX_SENT
from rules.catalogue import Kind
from rules.display.labels import (
    SPREAD_NAMES,
    build_fields,
    effects_text,
    emblem,
    points_budget,
    skill_facts,
    stat_rows,
    type_chip,
)
from rules.display.links import CUSTOM, SLOTS
from rules.display.options import extra_options, listed_options, option_label
from rules.engine.builds import may_hold
from rules.engine.entries import PackHero
from rules.engine.suggest import SPREADS, spread_build
from rules.engine.terms import MAX_POINTS
from rules.wording.effects import describe
from teambuilder.page.draft import PREFIX, Draft

Context = dict[str, Any]


class Sheet:
    def __init__(self, draft: Draft, with_all_options: bool) -> None:
        """An update comes from a page whose pickers have their own list, so it sends only what is selected."""
        self._draft = draft
        self._fields = draft.fields
        self._catalogue = draft.lineup.catalogue
        self._with_all_options = with_all_options

    def context(self) -> Context:
        catalogue, fields = self._catalogue, self._fields
        hero = catalogue.heroes.get(self._value("hero"))
        context: Context = {"prefix": PREFIX, "hero": self._picker("hero", "heroes"), "has_hero": hero is not None}
        if hero is None:
            return context
        item, trait = catalogue.items.get(self._value("item")), catalogue.traits.get(self._value("trait"))
        points, holdable = self._draft.typed_points, [slug for slug, i in catalogue.items.items() if may_hold(hero, i)]
        stats = stat_rows(hero, points, trait)
        for stat, row in stats.items():
            row["points"] = control = fields.control(f"{PREFIX}.points.{stat}", (), "0")
            row["final"] = "–" if fields.has_error(control.name) else row["final"]
        return context | {
            "emblem": emblem(hero, name_of(hero)),
            "name": name_of(hero),
            "type": type_chip(hero.type, catalogue),
            "nickname": fields.control(f"{PREFIX}.nickname"),
            "passive": name_of(hero.passive),
            "passive_text": effects_text(hero.passive, catalogue),
            "item": self._picker("item", "items", holdable),
            "holdable": " ".join(["-", *holdable]),
            "item_text": effects_text(item, catalogue) if item else "",
            "trait": self._picker("trait", "traits"),
            "stats": stats.values(),
            "budget": points_budget(points) | {"bar": width(MAX_POINTS - sum(points.values()), MAX_POINTS)},
            "points": fields.control(f"{PREFIX}.points"),
            "spreads": self._spreads(hero, build_fields(PREFIX, points, trait)),
            "slots": [self._slot(slot, hero) for slot in SLOTS],
        }

    def _value(self, name: str) -> str:
        return self._fields.state.get(f"{PREFIX}.{name}", "")

    def _picker(self, name: str, kind: Kind, only: Sequence[str] | None = None) -> Control:
        entries, value = self._catalogue.entries(kind), self._value(name)
        slugs: Iterable[str] = [value] * (value in entries)
        if self._with_all_options:
            slugs = (
                dict.fromkeys([*slugs, *only[:MAX_SENT]])
                if only is not None
                else dict(listed_options(self._catalogue, kind, slugs))
            )
        options = [option for option in extra_options(kind) if option[0] != CUSTOM]
        options += [("", _("Choose a hero"))] * (kind == "heroes" and not value)
        return self._fields.control(
            f"{PREFIX}.{name}", options + [(slug, option_label(entries[slug])) for slug in slugs]
        )

    def _spreads(self, hero: PackHero, now: dict[str, str]) -> list[Context]:
        builds = {
            name: build_fields(PREFIX, *spread_build(name, hero, self._catalogue.trait_pairs)) for name in SPREADS
        }
        builds["none"][f"{PREFIX}.trait"] = now[f"{PREFIX}.trait"]
        return [
            {"id": name, "label": _(SPREAD_NAMES[name]), "set": encode(changes.items()), "on": changes == now}
            for name, changes in builds.items()
        ]

    def _slot(self, slot: str, hero: PackHero) -> Context:
        taken = {self._value(other) for other in SLOTS} - {self._value(slot)}
        offered, skill = (
            [slug for slug in hero.skills if slug not in taken],
            self._catalogue.skills.get(self._value(slot)),
        )
        return {
            "number": slot[-1],
            "skill": self._picker(slot, "skills", offered),
            "offered": " ".join(["-", *offered]),
            "type": skill and type_chip(skill.type, self._catalogue),
            "facts": skill and skill_facts(skill),
            "effects": skill and " ".join(describe(skill, self._catalogue)),
        }
