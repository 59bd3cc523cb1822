"""What differs between two pack documents, and joining two edits of one. Both work on `plain_of` a pack."""

from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple

from rules.faults import Path
from rules.packs.games import GAMES
from rules.packs.heroes.catalogue import default_traits

Plain = dict[str, Any]
Verb = Literal["added", "removed", "changed", "reordered"]

_NAMED_IN_SUMMARY = 3
# Objects that are left out when they are empty, so that two edits may each fill a part of one.
_EMPTY_BY_DEFAULT = ("takes", "armor", "strong_armor", "attributes", "skills", "short", "dice", "degraded")


class Change(NamedTuple):
    verb: Verb
    kind: Any  # one of its game's, or None for the pack's own fields
    slug: str = ""
    name: Any = ""


def entries_of(document: Plain, kind: str) -> list[Plain]:
    """With the 30 traits that a pack has when it lists none."""
    if kind == "traits" and document.get("traits") is None:
        return [trait.model_dump(mode="json", exclude_defaults=True) for trait in default_traits()]
    return list(document.get(kind, ()))


def changes(old: Plain, new: Plain) -> Iterator[Change]:
    if _own_fields(old) != _own_fields(new):
        yield Change("changed", None, name=new["name"])
    for kind in _kinds(new):
        if old.get(kind) == new.get(kind):
            continue
        before, after = _by_slug(old, kind), _by_slug(new, kind)
        for slug, entry in after.items():
            if before.get(slug) != entry:
                yield Change("changed" if slug in before else "added", kind, slug, entry["name"])
        yield from (Change("removed", kind, slug, entry["name"]) for slug, entry in before.items() if slug not in after)
        if _is_reordered(before, after):
            yield Change("reordered", kind)


def summary(old: Plain, new: Plain) -> Plain:
    """As a publication stores it."""
    found = list(changes(old, new))
    first = [{"verb": c.verb, "kind": c.kind, "slug": c.slug, "name": c.name} for c in found[:_NAMED_IN_SUMMARY]]
    return {"count": len(found), "first": first}


def merge(base: Plain, mine: Plain, theirs: Plain) -> tuple[Plain, list[Path]]:
    """Mine and theirs both started from `base`. Also gives the paths that both changed, where mine wins.

    A path names an entry by its slug.
    """
    document, conflicts = merge_fields((), _own_fields(base), _own_fields(mine), _own_fields(theirs))
    for kind in _kinds(base):
        if base.get(kind) in (mine.get(kind), theirs.get(kind)):
            document[kind] = (theirs if base.get(kind) == mine.get(kind) else mine).get(kind)
            continue
        before, own, other = (_by_slug(each, kind) for each in (base, mine, theirs))
        merged, more = merge_fields((kind,), before, own, other)
        order = (own | other) if _is_reordered(before, own) else (other | own)
        document[kind] = [merged[slug] for slug in order if slug in merged]
        conflicts += more
    return document, conflicts


def merge_fields(path: Path, base: Plain, mine: Plain, theirs: Plain) -> tuple[Plain, list[Path]]:
    merged, conflicts = {}, []
    for key in theirs | mine:
        value, more = _merge_values((*path, key), base.get(key), mine.get(key), theirs.get(key))
        conflicts += more
        if value is not None:
            merged[key] = value
    return merged, conflicts


def _merge_values(path: Path, base: Any, mine: Any, theirs: Any) -> tuple[Any, list[Path]]:
    if mine in (base, theirs):
        return theirs, []
    if theirs == base:
        return mine, []
    if path[2:] == ("skills",) and isinstance(base, list):  # two people may each teach a hero a skill
        dropped = set(base) - (set(mine) & set(theirs))
        return [slug for slug in dict.fromkeys((*theirs, *mine)) if slug not in dropped], []
    is_object = (dict | None) if len(path) > 2 and path[-1] in _EMPTY_BY_DEFAULT else dict
    if all(isinstance(value, is_object) for value in (base, mine, theirs)):
        return merge_fields(path, base or {}, mine or {}, theirs or {})
    return mine, [path]


def _kinds(document: Plain) -> Collection[str]:
    return GAMES[document.get("game", "heroes")].kinds


def _own_fields(document: Plain) -> Plain:
    return {key: value for key, value in document.items() if key not in _kinds(document)}


def _by_slug(document: Plain, kind: str) -> dict[str, Plain]:
    return {entry["slug"]: entry for entry in entries_of(document, kind)}


def _is_reordered(before: dict[str, Plain], after: dict[str, Plain]) -> bool:
    return [slug for slug in before if slug in after] != [slug for slug in after if slug in before]
