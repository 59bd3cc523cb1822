"""Publishing what a person made: a new pack of their own, or an edit, which never overwrites another in silence."""

from typing import Any

from core.faults import Fault, InvalidInput
from core.owners.models import Owner
from core.pages.codes import code_for, random_code
from core.schemas import JsonDict
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue, C
from packs.changes import merge
from packs.games import other_game
from packs.models import Access, Pack, Publication, Revision
from packs.names import slug_from
from packs.publish import Candidate, Outcome, candidate_of, publish
from packs.quota import check_room_for_a_pack, check_room_for_a_revision
from packs.repository import PackRepository

_TRIES = 30


class Conflict(Exception):
    """Another edit came first, and changed the same thing."""

    def __init__(self, current: AnyCatalogue) -> None:
        self.current: Any = current  # of the edit's own game


class _Overtaken(Exception):
    pass


def create_pack(owner: Owner, document: JsonDict, once: str = "") -> AnyCatalogue:
    """Under a slug that nobody could guess. `once` came with the form: sent twice, it makes one pack."""
    code = code_for(owner.pk, once, document) if once else random_code()
    slug = f"{slug_from(document.get('name'), 'pack')[:30].rstrip('-')}-{code}"
    if not isinstance(made := PackRepository().find_any(slug), Fault):
        return made
    candidate = candidate_of(document | {"slug": slug})
    # However full the owner's history: copying a pack and erasing the original is the way to make room.
    outcome: Outcome[AnyCatalogue] = publish(
        candidate, Publication.Origin.CREATED, owner, lambda pack: check_room_for_a_pack(owner)
    )
    return outcome.catalogue


def revise(base: C, document: Any, origin: Publication.Origin, overrules: str = "") -> Outcome[C]:
    """`document` is an edit of `base`. If the pack has moved on since, the two are merged field by field.

    Raises `InvalidInput`, or a `Conflict` unless `overrules` is the revision that its author was told of.
    """
    mine = document if isinstance(document, Candidate) else candidate_of(document)
    if mine.catalogue.game != base.game:
        raise InvalidInput([other_game(mine.catalogue.game).under("game")])
    for _ in range(_TRIES):
        current = PackRepository().require(type(base), base.slug)
        try:
            return _publish_on(current, _merged(base, mine, current, overrules), origin)
        except _Overtaken:
            continue
    raise InvalidInput([Fault("pack_busy")])


def rebased(base: C, mine: Candidate[C], current: C) -> Candidate[C]:
    """An edit of `base`, as an edit of `current`. Where both changed one thing, mine wins. Raises `InvalidInput`."""
    return _merged(base, mine, current, overrules=current.revision)


def _merged(base: C, mine: Candidate[C], current: C, overrules: str) -> Candidate[C]:
    if current.revision in (base.revision, mine.catalogue.revision):
        return mine
    document, conflicts = merge(pack_as_dict(base.pack), pack_as_dict(mine.catalogue.pack), pack_as_dict(current.pack))
    if conflicts and overrules != current.revision:
        raise Conflict(current)
    try:
        return candidate_of(document)
    except InvalidInput as error:  # one removed a type, say, and the other gave it to a hero
        raise InvalidInput([Fault("edit_conflict"), *(Fault(f.code, (), f.details) for f in error.faults)]) from None


def _publish_on(current: C, candidate: Candidate[C], origin: Publication.Origin) -> Outcome[C]:
    """Checking takes long, and so comes before the lock; under it, the pack must still be as it was read."""

    def guard(pack: Pack) -> None:
        if not Revision.objects.filter(pk=pack.current_id or 0, digest=current.revision).exists():
            raise _Overtaken
        owner_id = Access.objects.values_list("owner_id", flat=True).get(pack=pack)
        if owner_id and not pack.revisions.filter(digest=candidate.catalogue.revision).exists():
            check_room_for_a_revision(owner_id)

    return publish(candidate, origin, guard=guard)
