"""Picking a whole build in a hero's picker.

The value of such a picker is a *pick*. It is a hero's slug, for its first set; `hero~set`; or a `Build.key`, for any
other build, which may be followed by `~` and the place where it is saved.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from core.pages.controls import Control
from core.pages.links import encode
from core.wording.names import name_of
from packs.menus import MAX_OPTIONS
from rules.build_keys import read_key
from rules.catalogue import Catalogue
from rules.display.labels import build_fields, points_text
from rules.display.links import SLOTS
from rules.display.options import is_searched
from rules.engine.builds import build_faults
from rules.engine.entries import PackHero
from rules.engine.terms import STATS
from rules.sets import Build, NamedBuild, find_set, sets_of
from rules.wording.sets import set_name, set_title

_SAVED_BUTTONS = 3  # for a hero; its picker has them all
_NAMED = "named."
_POINTS = tuple(f"points.{stat}" for stat in STATS)


class Offer(NamedTuple):
    """A build that a picker offers."""

    pick: str
    label: str
    build: Build
    is_saved: bool = False


class OfferedTeam(NamedTuple):
    name: str
    offers: Sequence[Offer]


def set_offer(named: NamedBuild) -> Offer:
    build, source = named
    return Offer(f"{build.hero.slug}~{source.slug if source else ''}", set_name(source), build)


def with_named_heroes(sent: Mapping[str, str], catalogue: Catalogue) -> dict[str, str]:
    """Give each picker the hero whose name was typed beside it, as a very large pack needs without JavaScript."""
    fields = {key: value for key, value in sent.items() if not key.startswith(_NAMED)}
    for key, name in sent.items():
        if key.startswith(_NAMED) and name.strip():
            fields[key.removeprefix(_NAMED)] = catalogue.indexes["heroes"].find(name) or name
    return fields


def picked_build(catalogue: Catalogue, pick: str) -> Build | None:
    """Return the build that a pick names, or `None` if it names no legal one."""
    parts = read_key(pick)
    if (hero := catalogue.heroes.get(parts.hero)) is None:
        return None
    if pick.count("~") < 2:
        named = find_set(catalogue, hero, pick.partition("~")[2])
        return named.build if named else None
    try:
        build = Build(
            hero,
            catalogue.items[parts.item] if parts.item else None,
            catalogue.traits[parts.trait] if parts.trait else None,
            {stat: int(spent) for stat, spent in parts.points.items()},
            tuple(catalogue.skills[slug] for slug in parts.skills),
        )
    except (KeyError, ValueError):
        return None
    return None if build_faults(hero, build.points, build.item, build.skills) else build


def saved_place(pick: str) -> str:
    """Return the `KEY-PLACE` of the team member that a pick names, or an empty string."""
    return read_key(pick).suffix


def whole_build_fields(prefix: str, build: Build) -> dict[str, str]:
    """Return the form fields that give `prefix` this hero, with all of its build."""
    skills = dict(zip(SLOTS, (skill.slug for skill in build.skills), strict=False))
    names = {"hero": build.hero.slug, "item": build.item.slug if build.item else ""}
    names |= {slot: skills.get(slot, "") for slot in SLOTS}
    return {f"{prefix}.{key}": slug for key, slug in names.items()} | build_fields(prefix, build.points, build.trait)


def picked_fields(prefix: str, build: Build, sent: Mapping[str, str]) -> dict[str, str]:
    """Return the fields to set in a form that was `sent` with a pick.

    Without JavaScript, an item, a trait or points may be entered along with a hero. They stay, unless a set was named.
    """
    fields = whole_build_fields(prefix, build)
    if "~" in sent[f"{prefix}.hero"]:
        return fields
    for group, names in (("item", ["item"]), ("trait", ["trait"]), ("points", _POINTS)):
        typed = {f"{prefix}.{name}": sent.get(f"{prefix}.{name}", "") for name in names}
        now = ".".join(typed.values())
        if sent.get(f"was.{prefix}.{group}", now) != now:
            fields |= typed
    return fields


def hero_picker(control: Control, catalogue: Catalogue, saved: Sequence[Offer]) -> Control:
    """Put each hero's sets and saved builds after its option. Too many sets for a page are left to their buttons."""
    heroes = control.options
    listed = {slug: catalogue.heroes[slug] for slug, _name in heroes if slug in catalogue.heroes}
    has_room = sum(len(hero.sets) for hero in listed.values()) <= MAX_OPTIONS
    by_hero: dict[str, list[tuple[str, str]]] = {slug: [(slug, name)] for slug, name in heroes}
    for hero in listed.values() if has_room else ():
        by_hero[hero.slug] += [(f"{hero.slug}~{each.slug}", set_title(hero, each)) for each in hero.sets]
    for pick, label, build, _is_saved in saved:
        by_hero.setdefault(build.hero.slug, []).append((pick, f"{name_of(build.hero)} · {label}"))
    options = [option for options in by_hero.values() for option in options]
    return replace(control, options=options, is_cut_short=is_searched(catalogue, "heroes"))


def offer_rows(offers: Iterable[Offer]) -> list[dict[str, str]]:
    """Return builds as static/js/pickers.js lists them."""
    return [
        {
            "value": pick,
            "hero": build.hero.slug,
            "build": label,
            "facts": build_facts(build),
            "effects": ", ".join(map(name_of, build.skills)),
        }
        for pick, label, build, _is_saved in offers
    ]


def build_facts(build: Build) -> str:
    return " · ".join([*(name_of(entry) for entry in (build.item, build.trait) if entry), points_text(build.points)])


def set_buttons(
    prefix: str, catalogue: Catalogue, state: Mapping[str, str], saved: Iterable[Offer], with_skills: bool = True
) -> list[dict[str, Any]]:
    """Return a button for each set and saved build of the hero at `prefix`. One is `on` while the fields hold it."""
    hero: PackHero | None = catalogue.heroes.get(state.get(f"{prefix}.hero", ""))
    if hero is None:
        return []
    held = _comparable(prefix, state, with_skills)

    def is_on(offer: Offer) -> bool:
        return _comparable(prefix, whole_build_fields(prefix, offer.build), with_skills) == held

    sets = [set_offer(each) for each in sets_of(catalogue, hero)]
    keys = {offer.build.key for offer in sets}
    own = [offer for offer in saved if offer.build.hero is hero and offer.build.key not in keys]
    own = own[:_SAVED_BUTTONS] + list(filter(is_on, own[_SAVED_BUTTONS:]))
    return [
        {
            "label": offer.label,
            "set": encode([(f"{prefix}.hero", offer.pick)]),
            "on": is_on(offer),
            "is_saved": offer.is_saved,
        }
        for offer in (*sets, *own)
    ]


def _comparable(prefix: str, state: Mapping[str, str], with_skills: bool) -> tuple[object, ...]:
    """Return what tells builds apart, which the order of their skills does not."""
    item, trait, *points = (state.get(f"{prefix}.{name}", "").strip() for name in ("item", "trait", *_POINTS))
    skills = {state.get(f"{prefix}.{slot}") or "" for slot in SLOTS if with_skills} - {""}
    return item, trait, [text.lstrip("0") for text in points], skills
