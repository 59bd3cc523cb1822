"""Functions that edit a pack document in place. Publishing checks the result."""

from collections.abc import Container, Iterable
from itertools import count
from typing import Any

from core.faults import Fault, InvalidInput
from core.schemas import JsonDict, Names
from core.wording.names import localized
from packs.changes import entries_of
from packs.check import check_pack
from packs.games import GAMES
from packs.names import fold, slug_from

_SINGULAR = {"heroes": "hero", "power_armors": "power-armor"}


def empty_pack(name: Any, game: str = "heroes") -> JsonDict:
    return {"format": 1, "game": game, "slug": "pack", "name": name, **GAMES[game].required_lists()}


def names_in(entry: JsonDict) -> list[str]:
    """Return the entry's slug and names, without case or accents."""
    slug = entry.get("slug")
    return ([fold(slug)] if slug and isinstance(slug, str) else []) + folded_names(entry)


def folded_names(entry: JsonDict) -> list[str]:
    name = entry.get("name")
    texts = name.values() if isinstance(name, dict) else (name,)
    return [fold(text) for text in texts if isinstance(text, str) and text]


def _free_slug(name: Any, kind: str, taken: Container[str]) -> str:
    """Make a slug from `name` that is not in `taken`, the other entries' folded slugs and names."""
    stem = slug_from(name, _SINGULAR.get(kind, kind[:-1]))
    return next(slug for n in count(1) if fold(slug := stem if n == 1 else f"{stem}-{n}") not in taken)


def put_entry(document: JsonDict, kind: str, entry: JsonDict) -> int:
    """Replace the entry that has the same slug, or else append it, with a new slug if it has none. Return its index."""
    entries = document[kind] = entries_of(document, kind)
    if not entry.get("slug"):
        entry["slug"] = _free_slug(entry.get("name"), kind, {name for other in entries for name in names_in(other)})
    index = next((index for index, other in enumerate(entries) if other["slug"] == entry["slug"]), len(entries))
    entries[index : index + 1] = [entry]
    return index


def set_learners(document: JsonDict, skill: str, heroes: Container[str]) -> None:
    """Make these heroes, and no others, learn the skill."""
    for hero in document["heroes"]:
        if hero["slug"] not in heroes:
            hero["skills"] = [slug for slug in hero["skills"] if slug != skill]
        elif skill not in hero["skills"]:
            hero["skills"].append(skill)


def remove_entries(document: JsonDict, kind: str, slugs: Iterable[str]) -> None:
    """Remove entries, and their mentions in lists and sets. Raises `InvalidInput` naming each entry that needs one."""
    gone = set(slugs)
    document[kind] = [entry for entry in entries_of(document, kind) if entry["slug"] not in gone]
    drop_mentions(document, kind, gone)
    try:
        check_pack(document)
    except InvalidInput as error:
        users = dict.fromkeys(fault.path[:2] for fault in error.faults)
        names = (document[str(section)][index]["name"] for section, index in users)
        raise InvalidInput(Fault("still_used", details={"entry": plain_name(name)}) for name in names) from None


def remove_sets(document: JsonDict, gone: Container[tuple[str, ...]]) -> None:
    """Remove sets, each named by its hero's slug and its own."""
    for hero in document["heroes"]:
        hero["sets"] = [each for each in hero.get("sets", ()) if (hero["slug"], each["slug"]) not in gone]


def drop_mentions(document: JsonDict, kind: str, gone: Container[str]) -> None:
    for unit in document.get("units", ()) if kind == "weapons" else ():
        unit["weapons"] = [slug for slug in unit.get("weapons", ()) if slug not in gone]
    for hero in document["heroes"] if kind == "skills" else ():
        hero["skills"] = [slug for slug in hero["skills"] if slug not in gone]
    for hero in document["heroes"] if kind in ("skills", "items", "traits") else ():
        for each in hero.get("sets", ()):
            if kind == "skills":
                each["skills"] = [slug for slug in each["skills"] if slug not in gone]
            elif each.get(field := kind.removesuffix("s"), "") in gone:
                del each[field]
    for defender in document["types"] if kind == "types" else ():
        defender["takes"] = {slug: times for slug, times in defender.get("takes", {}).items() if slug not in gone}
    for item in document.get("items", ()) if kind in ("heroes", "types") else ():
        if kind in item.get("only_for", ()):
            item["only_for"][kind] = [slug for slug in item["only_for"][kind] if slug not in gone]


def plain_name(name: Any) -> str:
    """Return a document's name, which is a string or a dict by language, in the active language."""
    return localized(Names.model_construct(**name) if isinstance(name, dict) else name)
