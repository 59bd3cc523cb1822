"""Checking a pack document: its schema, its references and its names, all in one pass."""

from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from core.faults import Fault, InvalidInput, Path, faults_of
from packs.games import catalogue_class_of
from packs.names import Lookup, NameIndex, fold, spellings


def check_pack(document: Any) -> Any:
    """Return the validated pack, with every reference resolved to a slug. Raises `InvalidInput` with every fault."""
    game = catalogue_class_of(document)
    if isinstance(document, dict):  # these two keys describe the file, not the pack
        document = {key: value for key, value in document.items() if key not in ("$schema", "$source")}
    # Names are read from the raw entries, so that a fault in one entry does not make each mention of it a fault too.
    names = {kind: list(_entry_names(document, kind)) for kind in game.kinds}
    indexes: dict[str, NameIndex] = {
        kind: NameIndex((labels[0][1], [text for _, text in labels]) for labels in entries)
        for kind, entries in names.items()
    }
    for kind in game.kinds:
        if isinstance(document, dict) and document.get(kind) is None:
            indexes[kind] = NameIndex((entry.slug, spellings(entry.name)) for entry in game.default_entries(kind))
    faults = [fault for entries in names.values() for fault in _name_clashes(entries)]
    try:
        pack = game.schema.model_validate(document, context=Lookup(indexes))
    except ValidationError as error:
        raise InvalidInput(_drop_follow_on_faults(faults_of(error), indexes) + faults) from None
    if faults:
        raise InvalidInput(faults)
    return game.checked(pack)


def _drop_follow_on_faults(faults: list[Fault], indexes: dict[str, NameIndex]) -> list[Fault]:
    """Drop faults that only follow from another: a mistyped key is not also a missing field, for example."""
    meant = {(*f.path[:-1], name) for f in faults if f.code == "unknown_field" for name in f.suggestions}
    unread = meant | {fault.path for fault in faults if fault.code in ("missing", "not_list")}

    def is_follow_on(fault: Fault) -> bool:
        match fault.code:
            case "missing":
                return fault.path in meant
            case "percent_or_amount":
                return (*fault.path, "percent") in meant or (*fault.path, "amount") in meant
            case "unknown":
                return (fault.details["kind"],) in unread and not indexes[fault.details["kind"]]
        return False

    return [fault for fault in faults if not is_follow_on(fault)]


def _entry_names(document: Any, kind: str) -> Iterator[list[tuple[Path, str]]]:
    """Yield each entry's slug and names, with their paths. An entry with none is skipped."""
    entries = document.get(kind) if isinstance(document, dict) else None
    for index, entry in enumerate(entries if isinstance(entries, list | tuple) else ()):
        if not isinstance(entry, dict):
            continue
        name = entry.get("name")
        found: list[tuple[Path, Any]] = [((kind, index, "slug"), entry.get("slug")), ((kind, index, "name"), name)]
        if isinstance(name, dict):
            found += [((kind, index, "name", language), name.get(language)) for language in ("en", "fr")]
        if labels := [(path, text) for path, text in found if isinstance(text, str) and text.strip()]:
            yield labels


def _name_clashes(entries: list[list[tuple[Path, str]]]) -> Iterator[Fault]:
    """Yield a fault for each repeated slug or name. A name may equal a slug, since renamed entries keep theirs."""
    owners: dict[tuple[bool, str], list[tuple[Path, str]]] = {}
    for labels in entries:
        clashes = [(path, text, owners.setdefault((path[2] == "slug", fold(text)), labels)) for path, text in labels]
        for path, text, owner in clashes:
            if owner is not labels:
                yield Fault("name_clash", path, {"given": text, "other": owner[0][1]})
                break
