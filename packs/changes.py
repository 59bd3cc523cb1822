"""Comparing two pack documents, and merging two edits of one. Documents are as `pack_as_dict` returns them."""

from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple

from core.faults import Path
from core.schemas import JsonDict
from packs.games import GAMES

Verb = Literal["added", "removed", "changed", "reordered"]

_NAMED_IN_SUMMARY = 3
# Objects that a document omits when empty. A merge reads a missing one as {}, so two edits can each fill a part.
_EMPTY_BY_DEFAULT = ("takes", "armor", "strong_armor", "attributes", "skills", "short", "dice", "degraded")


class Change(NamedTuple):
    verb: Verb
    kind: Any  # a kind of entry, or None for the pack's own fields
    slug: str = ""
    name: Any = ""


def entries_of(document: JsonDict, kind: str) -> list[JsonDict]:
    """Return the document's entries of one kind, or its game's default entries if it leaves that kind out."""
    if (entries := document.get(kind)) is not None:
        return list(entries)
    defaults = GAMES[document["game"]].default_entries(kind)
    return [entry.model_dump(mode="json", exclude_defaults=True) for entry in defaults]


def changes(old: JsonDict, new: JsonDict) -> Iterator[Change]:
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


def summary(old: JsonDict, new: JsonDict) -> JsonDict:
    """Return the number of changes and the first few, for `Publication.summary`."""
    found = list(changes(old, new))
    return {"count": len(found), "first": [change._asdict() for change in found[:_NAMED_IN_SUMMARY]]}


def merge(base: JsonDict, mine: JsonDict, theirs: JsonDict) -> tuple[JsonDict, list[Path]]:
    """Merge two edits of `base`. Also return the paths that both changed, where `mine` wins.

    A path names an entry by its slug.
    """
    document, conflicts = merge_fields((), _own_fields(base), _own_fields(mine), _own_fields(theirs))
    for kind in _kinds(base):
        if base.get(kind) in (mine.get(kind), theirs.get(kind)):
            document[kind] = (theirs if base.get(kind) == mine.get(kind) else mine).get(kind)
            continue
        document[kind], more = _merge_lists((kind,), *(entries_of(each, kind) for each in (base, mine, theirs)))
        conflicts += more
    return document, conflicts


def _merge_lists(path: Path, *lists: list[JsonDict]) -> tuple[list[JsonDict], list[Path]]:
    """Merge entries, or a hero's sets, by slug. `lists` are the base, mine and theirs."""
    before, own, other = ({entry["slug"]: entry for entry in each} for each in lists)
    merged, conflicts = merge_fields(path, before, own, other)
    order = (own | other) if _is_reordered(before, own) else (other | own)
    return [merged[slug] for slug in order if slug in merged], conflicts


def merge_fields(path: Path, base: JsonDict, mine: JsonDict, theirs: JsonDict) -> tuple[JsonDict, list[Path]]:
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
    if path[2:] == ("sets",):
        return _merge_lists(path, base or [], mine or [], theirs or [])
    is_in_a_set = path[2:3] == ("sets",)
    if is_in_a_set and path[4:] == ("points",):  # two halves of spreads would make one that nobody chose
        return mine, [path]
    is_object = (dict | None) if len(path) > 2 and path[-1] in _EMPTY_BY_DEFAULT and not is_in_a_set else dict
    if all(isinstance(value, is_object) for value in (base, mine, theirs)):
        return merge_fields(path, base or {}, mine or {}, theirs or {})
    return mine, [path]


def _kinds(document: JsonDict) -> Collection[str]:
    return GAMES[document["game"]].kinds


def _own_fields(document: JsonDict) -> JsonDict:
    return {key: value for key, value in document.items() if key not in _kinds(document)}


def _by_slug(document: JsonDict, kind: str) -> dict[str, JsonDict]:
    return {entry["slug"]: entry for entry in entries_of(document, kind)}


def _is_reordered(before: dict[str, JsonDict], after: dict[str, JsonDict]) -> bool:
    return [slug for slug in before if slug in after] != [slug for slug in after if slug in before]
