"""Changes to a pack document, in place. Nothing here checks the result: publishing does."""

from collections.abc import Container, Iterable
from copy import deepcopy
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from rules.faults import Fault, Refusal
from rules.packs.changes import Plain, entries_of
from rules.packs.check import check_pack
from rules.packs.names import fold, slug_from
from rules.packs.skirmish.catalogue import DEFAULT_SKIRMISH_PACK
from rules.packs.yaml_text import parse_yaml
from rules.shapes import Names
from rules.wording.names import local

_SINGULAR = {"heroes": "hero", "power_armors": "power-armor"}


def empty_pack(name: Any, game: str = "heroes") -> Plain:
    """A skirmish pack cannot be without dice, so it has the standard ones."""
    lists = {"types": [], "skills": [], "heroes": []} if game == "heroes" else {"dice": deepcopy(_standard_dice())}
    return {"format": 1, "game": game, "slug": "pack", "name": name, **lists}


@cache
def _standard_dice() -> Any:
    return parse_yaml((Path(__file__).parent / "bundled" / f"{DEFAULT_SKIRMISH_PACK}.yaml").read_text("utf-8"))["dice"]


def names_in(entry: Plain) -> list[str]:
    """Its slug and its names, folded."""
    slug = entry.get("slug")
    return ([fold(slug)] if slug and isinstance(slug, str) else []) + folded_names(entry)


def folded_names(entry: Plain) -> list[str]:
    name = entry.get("name")
    texts = name.values() if isinstance(name, dict) else (name,)
    return [fold(text) for text in texts if isinstance(text, str) and text]


def free_slug(name: Any, kind: str, taken: Container[str]) -> str:
    """`taken` holds `names_in` each of the other entries."""
    stem = slug_from(name, _SINGULAR.get(kind, kind[:-1]))
    return next(slug for n in count(1) if fold(slug := stem if n == 1 else f"{stem}-{n}") not in taken)


def put_entry(document: Plain, kind: str, entry: Plain) -> int:
    """In the place of the one with its slug, or else last. With no slug it gets one. Gives its index."""
    entries = document[kind] = entries_of(document, kind)
    if not entry.get("slug"):
        entry["slug"] = free_slug(entry.get("name"), kind, {name for other in entries for name in names_in(other)})
    index = next((index for index, other in enumerate(entries) if other["slug"] == entry["slug"]), len(entries))
    entries[index : index + 1] = [entry]
    return index


def set_learners(document: Plain, skill: str, heroes: Container[str]) -> None:
    for hero in document["heroes"]:
        if hero["slug"] not in heroes:
            hero["skills"] = [slug for slug in hero["skills"] if slug != skill]
        elif skill not in hero["skills"]:
            hero["skills"].append(skill)


def remove_entries(document: Plain, kind: str, slugs: Iterable[str]) -> None:
    """From the lists that merely mention them too. Raises a `Refusal` that names what cannot do without them."""
    gone = set(slugs)
    document[kind] = [entry for entry in entries_of(document, kind) if entry["slug"] not in gone]
    drop_mentions(document, kind, gone)
    try:
        check_pack(document)
    except Refusal as refusal:
        users = dict.fromkeys(fault.path[:2] for fault in refusal.faults)
        names = (document[str(section)][index]["name"] for section, index in users)
        raise Refusal(Fault("still_used", details={"entry": plain_name(name)}) for name in names) from None


def drop_mentions(document: Plain, kind: str, gone: Container[str]) -> None:
    for unit in document.get("units", ()) if kind == "weapons" else ():
        unit["weapons"] = [slug for slug in unit.get("weapons", ()) if slug not in gone]
    for hero in document["heroes"] if kind == "skills" else ():
        hero["skills"] = [slug for slug in hero["skills"] if slug not in gone]
    for defender in document["types"] if kind == "types" else ():
        defender["takes"] = {slug: times for slug, times in defender.get("takes", {}).items() if slug not in gone}
    for item in document.get("items", ()) if kind in ("heroes", "types") else ():
        if kind in item.get("only_for", ()):
            item["only_for"][kind] = [slug for slug in item["only_for"][kind] if slug not in gone]


def plain_name(name: Any) -> str:
    return local(Names.model_construct(**name) if isinstance(name, dict) else name)
