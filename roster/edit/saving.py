"""Publishing what an entry's form gives."""

from core.faults import InvalidInput
from core.schemas import JsonDict
from packs.canonical import pack_as_dict
from packs.catalogue import C
from packs.changes import merge_fields
from packs.models import Publication
from packs.revise import Conflict, revise
from roster.edit.entry_form import EntryForm


def save_entry(form: EntryForm[C], slug: str | None, base: C, current: C, overrules: str) -> JsonDict | None:
    """Gives the entry as saved, or `None` if the form is at fault. Raises `InvalidInput` or a `Conflict`."""
    kind = form.kind
    if form.entry is None:
        return None
    before, theirs = form.own_fields(base, kind, slug), form.own_fields(current, kind, slug)
    entry, conflicts = (
        merge_fields((kind or "", slug or ""), before, form.entry, theirs) if theirs else (form.entry, [])
    )
    if (conflicts or (before and not theirs)) and overrules != current.revision:
        raise Conflict(current)
    document = pack_as_dict(current.pack)
    if kind is None:
        document = {key: value for key, value in document.items() if key not in theirs} | entry
    else:
        form.write(document, kind, entry, base)
    try:
        revise(current, document, Publication.Origin.EDITOR)
    except InvalidInput as error:
        if form.takes_blame(error):
            return None
        raise
    return entry
