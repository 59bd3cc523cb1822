"""Publishing what a person made: a new pack of their own, or an edit, which never overwrites another in silence."""

from typing import Any

from owners.models import Owner
from pages.codes import code_for, random_code
from rules.faults import Fault, Refusal
from rules.models import Access, Pack, Publication, Revision
from rules.packs.base import AnyCatalogue, C
from rules.packs.canonical import plain_of
from rules.packs.changes import Plain, merge
from rules.packs.games import other_game
from rules.packs.names import slug_from
from rules.packs.publish import Candidate, Outcome, candidate_of, publish
from rules.packs.quota import check_room_for_a_pack, check_room_for_a_revision
from rules.packs.shelf import Shelf

_TRIES = 30


class Conflict(Exception):
    """Another edit came first, and changed the same thing."""

    def __init__(self, current: AnyCatalogue) -> None:
        self.current: Any = current  # of the edit's own game


class _Overtaken(Exception):
    pass


def create_pack(owner: Owner, document: Plain, once: str = "") -> AnyCatalogue:
    """Under a slug that nobody could guess. `once` came with the form: sent twice, it makes one pack."""
    code = code_for(owner.pk, once, document) if once else random_code()
    slug = f"{slug_from(document.get('name'), 'pack')[:30].rstrip('-')}-{code}"
    if not isinstance(made := Shelf().find_any(slug), Fault):
        return made
    candidate = candidate_of(document | {"slug": slug})
    # However full the owner's history: copying a pack and erasing the original is the way to make room.
    outcome: Outcome[AnyCatalogue] = publish(
        candidate, Publication.Origin.CREATED, owner, lambda pack: check_room_for_a_pack(owner)
    )
    return outcome.catalogue


def revise(base: C, document: Any, origin: Publication.Origin, overrules: str = "") -> Outcome[C]:
    """`document` is an edit of `base`. If the pack has moved on since, the two are merged field by field.

    Raises a `Refusal`, or a `Conflict` unless `overrules` is the revision that its author was told of.
    """
    mine = document if isinstance(document, Candidate) else candidate_of(document)
    if mine.catalogue.game != base.game:
        raise Refusal([other_game(mine.catalogue.game).under("game")])
    for _ in range(_TRIES):
        current = Shelf().require_as(type(base), base.slug)
        try:
            return _publish_on(current, _merged(base, mine, current, overrules), origin)
        except _Overtaken:
            continue
    raise Refusal([Fault("pack_busy")])


def rebased(base: C, mine: Candidate[C], current: C) -> Candidate[C]:
    """An edit of `base`, as an edit of `current`. Where both changed one thing, mine wins. Raises a `Refusal`."""
    return _merged(base, mine, current, overrules=current.revision)


def _merged(base: C, mine: Candidate[C], current: C, overrules: str) -> Candidate[C]:
    if current.revision in (base.revision, mine.catalogue.revision):
        return mine
    document, conflicts = merge(plain_of(base.pack), plain_of(mine.catalogue.pack), plain_of(current.pack))
    if conflicts and overrules != current.revision:
        raise Conflict(current)
    try:
        return candidate_of(document)
    except Refusal as refusal:  # one removed a type, say, and the other gave it to a hero
        raise Refusal([Fault("edit_conflict"), *(Fault(f.code, (), f.details) for f in refusal.faults)]) from None


def _publish_on(current: C, candidate: Candidate[C], origin: Publication.Origin) -> Outcome[C]:
    """Checking takes long, and so comes before the lock; under it, the pack must still be as it was read."""

    def guard(pack: Pack) -> None:
        if not Revision.objects.filter(pk=pack.current_id or 0, digest=current.revision).exists():
            raise _Overtaken
        owner_id = Access.objects.values_list("owner_id", flat=True).get(pack=pack)
        if owner_id and not pack.revisions.filter(digest=candidate.catalogue.revision).exists():
            check_room_for_a_revision(owner_id)

    return publish(candidate, origin, guard=guard)
