"""Publishing what an entry's form gives."""

from rules.faults import Refusal
from rules.models import Publication
from rules.packs.base import C
from rules.packs.canonical import plain_of
from rules.packs.changes import Plain, merge_fields
from rules.packs.revise import Conflict, revise
from workshop.entry_form import EntryForm


def save_entry(form: EntryForm[C], slug: str | None, base: C, current: C, overrules: str) -> Plain | None:
    """Gives the entry as saved, or `None` if the form is at fault. Raises a `Refusal` or a `Conflict`."""
    kind = form.kind
    if form.entry is None:
        return None
    before, theirs = form.own_fields(base, kind, slug), form.own_fields(current, kind, slug)
    entry, conflicts = (
        merge_fields((kind or "", slug or ""), before, form.entry, theirs) if theirs else (form.entry, [])
    )
    if (conflicts or (before and not theirs)) and overrules != current.revision:
        raise Conflict(current)
    document = plain_of(current.pack)
    if kind is None:
        document = {key: value for key, value in document.items() if key not in theirs} | entry
    else:
        form.write(document, kind, entry, base)
    try:
        revise(current, document, Publication.Origin.EDITOR)
    except Refusal as refusal:
        if form.takes_blame(refusal):
            return None
        raise
    return entry
