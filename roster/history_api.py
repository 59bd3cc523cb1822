"""The API routes that tell how a pack has changed. Neither shows a change that is held back."""

from datetime import datetime
from difflib import get_close_matches
from typing import Literal

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from core.api import Answer, json_response, problem_response
from core.faults import Fault
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue
from packs.changes import Change, Verb, changes
from packs.loading import load_catalogue
from packs.models import Pack, Publication
from packs.repository import PackRepository
from packs.versions import find_save, saves_of, start_of, version_of
from roster.api import FromPack, PackInPath, Paging, pack_not_found
from roster.browse.difference import change_heading, changed_fields

router = Router(tags=["packs"])

_VERSIONS_SUGGESTED_FROM = 100  # the newest ones


class HistoryQuery(Paging):
    limit: int = Field(100, ge=1, le=500)
    only: Literal["versions"] | None = Field(None, description="Leave out the saves that have no name.")


class ChangesQuery(Paging):
    limit: int = Field(100, ge=1, le=500)
    start: str | None = Field(
        None,
        alias="from",
        max_length=200,
        description="A version’s name or a revision. By default, the version before `to`, or else the first revision.",
    )
    to: str | None = Field(None, max_length=200, description="The same. By default, the revision of the path.")


class PackVersion(Answer):
    name: str
    notes: str = Field(description="Plain text.")
    released_at: datetime


class PackSave(Answer):
    revision: str
    saved_at: datetime
    origin: str = Field(description=f"One of: {', '.join(Publication.Origin.values)}.")
    author: str | None = Field(description="The name that the maintainer chose.")
    change_count: int = Field(description="How many entries differ from the save before.")
    version: PackVersion | None


class PackHistory(FromPack):
    items: list[PackSave]
    count: int


class FieldChange(Answer):
    path: str = Field(description="The field in its entry, with dots.")
    label: str
    before: str = Field(description="In words. Empty for a new entry, and where `after` lists additions or removals.")
    after: str


class EntryChange(Answer):
    change: Verb
    kind: str | None = Field(description="Such as `heroes`; `null` for the pack’s own settings.")
    slug: str | None
    label: str = Field(description="The entry’s name in the answer’s language.")
    fields: list[FieldChange]
    text: str = Field(description="The change as one line, to paste in a chat.")


class PackChanges(FromPack):
    version: str | None = Field(description="The name of `revision`, which the changes lead to.")
    from_revision: str
    from_version: str | None
    items: list[EntryChange]
    count: int


@router.get("/packs/{slug}/history", response=PackHistory, summary="A pack’s history", operation_id="get_pack_history")
def pack_history(request: HttpRequest, slug: PackInPath, query: Query[HistoryQuery]) -> HttpResponse:
    """Returns the released saves, newest first, with the names and patch notes of those that are versions."""
    if isinstance(found := _pack_and_save(slug), Fault):
        return pack_not_found(found)
    pack, last = found
    saves = saves_of(pack, with_held=False).filter(pk__lte=last.pk)
    saves = saves.exclude(version=None) if query.only else saves
    items = [_save_answer(save) for save in saves[query.offset : query.offset + query.limit]]
    return json_response(PackHistory(pack=pack.slug, revision=last.revision.digest, items=items, count=saves.count()))


@router.get("/packs/{slug}/changes", response=PackChanges, summary="A pack’s changes", operation_id="get_pack_changes")
def pack_changes(request: HttpRequest, slug: PackInPath, query: Query[ChangesQuery]) -> HttpResponse:
    """Returns the net changes between two released revisions, entry by entry."""
    if isinstance(found := _pack_and_save(slug), Fault):
        return pack_not_found(found)
    pack, last = found
    saves = saves_of(pack, with_held=False)
    if (end := find_save(saves, query.to) if query.to else last) is None:
        return problem_response(422, [_unknown_revision(saves, query.to).under("to")])
    if (start := find_save(saves, query.start) if query.start else start_of(end) or end) is None:
        return problem_response(422, [_unknown_revision(saves, query.start).under("from")])
    old, new = (load_catalogue(pack.slug, save.revision.digest) for save in (start, end))
    listed = list(changes(pack_as_dict(old.pack), pack_as_dict(new.pack)))
    old_name, new_name = (version.name if (version := version_of(save)) else None for save in (start, end))
    answer = PackChanges(
        pack=pack.slug,
        revision=new.revision,
        version=new_name,
        from_revision=old.revision,
        from_version=old_name,
        items=[_change_answer(change, old, new) for change in listed[query.offset : query.offset + query.limit]],
        count=len(listed),
    )
    return json_response(answer)


def _pack_and_save(name: str) -> tuple[Pack, Publication] | Fault:
    """Return a shared pack and its last released save, or the one that `@revision` names."""
    label, is_pinned, digest = name.partition("@")
    if isinstance(catalogue := PackRepository().find_any(label), Fault):
        return catalogue
    if (pack := Pack.objects.filter(slug=catalogue.slug).first()) is None:
        return Fault("unknown", details={"kind": "packs", "given": label})
    saves = saves_of(pack, with_held=False)
    save = find_save(saves, digest) if is_pinned else saves.first()
    return (pack, save) if save else _unknown_revision(saves, digest)


def _unknown_revision(saves: QuerySet[Publication], given: str | None) -> Fault:
    names = saves.exclude(version=None).values_list("version__name", flat=True)[:_VERSIONS_SUGGESTED_FROM]
    nearest = get_close_matches(given or "", list(names))
    return Fault("unknown", details={"kind": "revisions", "given": given}, suggestions=tuple(nearest))


def _save_answer(save: Publication) -> PackSave:
    version = version_of(save)
    return PackSave(
        revision=save.revision.digest,
        saved_at=save.published_at,
        origin=save.origin,
        author=save.author.name if save.author else None,
        change_count=save.summary.get("count", 0),
        version=PackVersion.model_validate(version, from_attributes=True) if version else None,
    )


def _change_answer(change: Change, old: AnyCatalogue, new: AnyCatalogue) -> EntryChange:
    heading, lines = change_heading(change, new.game), list(changed_fields(change, old, new))
    title = f"{heading['verb_name']} · {heading['noun']} {heading['name']}".strip()
    figures = [f"{line.label} {line.before + ' → ' if line.before else ''}{line.after}" for line in lines]
    return EntryChange(
        change=change.verb,
        kind=change.kind,
        slug=change.slug or None,
        label=heading["name"] or heading["noun"],
        fields=[FieldChange(path=line.key, label=line.label, before=line.before, after=line.after) for line in lines],
        text=" · ".join([title, *figures]),
    )
