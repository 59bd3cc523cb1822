"""Publishing a person's new pack, or their edit, which is merged with any edit that came first."""

from typing import Any

from core.faults import Fault, InvalidInput
from core.owners.models import Owner
from core.pages.codes import code_for, random_code
from core.schemas import JsonDict
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue, C
from packs.changes import merge
from packs.games import other_game
from packs.maintainers import check_may_edit
from packs.models import Access, Pack, Publication, Revision
from packs.names import slug_from
from packs.publish import Candidate, PublishResult, candidate_of, publish
from packs.repository import PackRepository

MAX_PACKS, MAX_REVISIONS = 100, 20_000  # for each owner. `core.owners.storage` limits their size.
_TRIES = 30


class Conflict(Exception):
    """Another edit came first, and changed the same field."""

    def __init__(self, current: AnyCatalogue) -> None:
        self.current: Any = current  # the revision that the other edit made


class _PackMoved(Exception):
    """Another revision was published between the merge and the lock."""


def create_pack(owner: Owner, document: JsonDict, once: str = "") -> AnyCatalogue:
    """Publish a private pack under an unguessable slug. `once` is the form's code: a form sent twice makes one pack."""
    code = code_for(owner.pk, once, document) if once else random_code()
    slug = f"{slug_from(document.get('name'), 'pack')[:30].rstrip('-')}-{code}"
    if not isinstance(existing := PackRepository().find_any(slug), Fault):
        return existing
    candidate = candidate_of(document | {"slug": slug})
    # The limit on revisions does not apply: copying a pack and erasing the original is how an owner makes room.
    result: PublishResult[AnyCatalogue] = publish(
        candidate, Publication.Origin.CREATED, owner, lambda pack: _check_pack_quota(owner)
    )
    return result.catalogue


def revise(base: C, document: Any, origin: Publication.Origin, overrules: str = "") -> PublishResult[C]:
    """Publish `document`, an edit of `base`. If the pack has changed since `base`, merge the two field by field.

    Raises `InvalidInput`, or `Conflict` unless the author has agreed to overwrite the revision `overrules`.
    """
    check_may_edit(base.slug)  # first, or a conflict would show a removed maintainer what has changed since
    mine = document if isinstance(document, Candidate) else candidate_of(document)
    if mine.catalogue.game != base.game:
        raise InvalidInput([other_game(mine.catalogue.game).under("game")])
    for _ in range(_TRIES):
        current = PackRepository().edited(base)
        try:
            return _publish_on(current, _merged(base, mine, current, overrules), origin)
        except _PackMoved:
            continue
    raise InvalidInput([Fault("pack_busy")])


def _merged(base: C, mine: Candidate[C], current: C, overrules: str) -> Candidate[C]:
    if current.revision in (base.revision, mine.catalogue.revision):
        return mine
    document, conflicts = merge(pack_as_dict(base.pack), pack_as_dict(mine.catalogue.pack), pack_as_dict(current.pack))
    if conflicts and overrules != current.revision:
        raise Conflict(current)
    try:
        return candidate_of(document)
    except InvalidInput as error:
        raise edits_do_not_fit(error) from None


def edits_do_not_fit(error: InvalidInput) -> InvalidInput:
    """The refusal of a merged document: one edit removed a type, say, and the other gave it to a hero."""
    return InvalidInput([Fault("edit_conflict"), *(Fault(f.code, (), f.details) for f in error.faults)])


def _publish_on(current: C, candidate: Candidate[C], origin: Publication.Origin) -> PublishResult[C]:
    """Publish, provided that `current` is still the revision to edit once the lock is held."""

    def guard(pack: Pack) -> None:
        check_may_edit(pack.slug)
        if not Revision.objects.filter(pk=pack.edited_id or 0, digest=current.revision).exists():
            raise _PackMoved
        owner_id = Access.objects.values_list("owner_id", flat=True).get(pack=pack)
        if owner_id and not pack.revisions.filter(digest=candidate.catalogue.revision).exists():
            _check_revision_quota(owner_id)

    return publish(candidate, origin, guard=guard)


def _check_pack_quota(owner: Owner) -> None:
    """A deleted pack counts until it is erased. One that the operator removed does not: its owner cannot erase it."""
    owner.lock()
    if owner.packs.filter(removed_at=None).count() >= MAX_PACKS:
        raise InvalidInput([Fault("too_many_own_packs", details={"limit": MAX_PACKS})])


def _check_revision_quota(owner_id: int) -> None:
    if Revision.objects.filter(pack__access__owner=owner_id, pack__access__removed_at=None).count() >= MAX_REVISIONS:
        raise InvalidInput([Fault("too_many_revisions", details={"limit": MAX_REVISIONS})])
