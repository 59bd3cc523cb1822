"""Between an entry's form and the pack: what the form starts from, and publishing what it gives."""

from dataclasses import replace

from pydantic import ValidationError

from rules.entry import Entry
from rules.faults import Refusal
from rules.heroes.entries import Hero, Item, Skill
from rules.heroes.terms import NO_TYPE
from rules.models import Publication
from rules.packs.canonical import plain_of
from rules.packs.catalogue import Catalogue, Kind
from rules.packs.changes import Plain, merge_fields
from rules.packs.columns import OWN_COLUMNS
from rules.packs.edits import plain_name, put_entry, set_learners
from rules.packs.revise import Conflict, revise
from workshop.entry_form import LEARNERS, EntryForm

_CUSTOM: dict[Kind | None, type[Entry]] = {"heroes": Hero, "skills": Skill, "items": Item}


def stored_entry(catalogue: Catalogue, kind: Kind | None, slug: str | None) -> Plain:
    """The fields that its form holds; none for an entry that the pack lacks."""
    if kind is None:
        return catalogue.pack.model_dump(mode="json", exclude_defaults=True, include={c.key for c in OWN_COLUMNS})
    entry = catalogue.entries(kind).get(slug or "")
    plain = entry.model_dump(mode="json", exclude_defaults=True, exclude={"slug", "takes"}) if entry else {}
    if entry and kind == "skills":
        plain[LEARNERS.key] = [hero.slug for hero in catalogue.heroes.values() if slug in hero.skills]
    return plain


def brought_entry(text: str | None, kind: Kind | None) -> Plain:
    """A custom entry of the calculator, as JSON."""
    try:
        entry = _CUSTOM[kind].model_validate_json(text) if text and kind in _CUSTOM else None
    except ValidationError:
        entry = None
    plain = entry.model_dump(mode="json", exclude_defaults=True, exclude={"slug"}) if entry else {}
    return {key: value for key, value in plain.items() if (key, value) != ("type", NO_TYPE)}


def added_already(kind: Kind, state: dict[str, str], base: Catalogue, current: Catalogue) -> Plain | None:
    """The entry that this very form has added, if it is being sent a second time."""
    form = EntryForm(kind, None, base, state)
    if form.entry is None:
        return None
    slug = current.indexes[kind].find(plain_name(form.entry["name"]))
    stored = stored_entry(current, kind, slug)
    learners = stored.pop(LEARNERS.key, ())
    if form.new_type:
        form.entry["type"] = current.indexes["types"].find(form.new_type)
    return stored | {"slug": slug} if (stored, set(learners)) == (form.entry, set(form.learners)) else None


def save_entry(form: EntryForm, slug: str | None, base: Catalogue, current: Catalogue, overrules: str) -> Plain | None:
    """Gives the entry as saved, or `None` if the form is at fault. Raises a `Refusal` or a `Conflict`."""
    kind = form.kind
    if form.entry is None:
        return None
    before, theirs = stored_entry(base, kind, slug), stored_entry(current, kind, slug)
    taught_before, taught_now = set(before.pop(LEARNERS.key, ())), set(theirs.pop(LEARNERS.key, ()))
    entry, conflicts = (
        merge_fields((kind or "", slug or ""), before, form.entry, theirs) if theirs else (form.entry, [])
    )
    if (conflicts or (before and not theirs)) and overrules != current.revision:
        raise Conflict(current)
    if not theirs:  # deleting it made its learners forget it
        taught_before = set()
    document = plain_of(current.pack)
    if kind is None:
        document |= dict.fromkeys(column.key for column in OWN_COLUMNS) | entry
    elif entry == theirs:  # putting back one of the 30 usual traits would make the pack list them all
        entry["slug"] = slug
    else:
        if form.new_type:
            put_entry(document, "types", {"name": form.new_type})
        if kind == "types" and slug in current.types:
            entry["takes"] = current.types[slug].takes
        entry["slug"] = slug
        put_entry(document, kind, entry)
        if kind == "types" and slug and not theirs:
            _restore_cells(document, slug, base)
    if kind == "skills":
        learners = set(form.learners)
        set_learners(document, entry["slug"], (taught_now | (learners - taught_before)) - (taught_before - learners))
    try:
        revise(current, document, Publication.Origin.EDITOR)
    except Refusal as refusal:
        if form.new_type and any(fault.path[:1] == ("types",) for fault in refusal.faults):
            form.report(replace(fault, path=("type",)) for fault in refusal.faults)
            return None
        raise
    return entry


def _restore_cells(document: Plain, slug: str, base: Catalogue) -> None:
    """The row and the column of a type that was deleted since `base`."""
    rows = {row["slug"]: row for row in document["types"] if row["slug"] in base.types}
    for other in rows:
        for defender, attacker in ((slug, other), (other, slug)):
            rows[defender].setdefault("takes", {})[attacker] = base.types[defender].takes.get(attacker, 1)
