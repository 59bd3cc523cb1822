"""The entry models, which show a pack's current revision in the admin. Nothing else reads them.

A player's pack gets its rows only when the operator opens it there, since they take many times the room of its
revision. An entry keeps its row for as long as its slug lasts.
"""

from typing import Any

from django.db.models import F, Q

from packs.admin_rows import Rows
from packs.catalogue import AnyCatalogue
from packs.games import ADMIN_ROW_WRITERS, GAMES
from packs.loading import any_catalogue_at
from packs.models import Pack
from packs.write_guard import publishing

_UNFINISHED = "unfinished"  # the digest of no revision, so that a refresh that was cut short is done again


def refresh_rows(opened: str = "") -> None:
    """Rewrites stale rows: those of listed packs, of the operator's, of any that has rows, and of the `opened` one."""
    wanted = Q(access__listed=True) | Q(access__owner=None, access__deleted_at=None) | ~Q(rows_digest="")
    packs = Pack.objects.filter(wanted | Q(slug=opened.replace("\0", "")), game__in=GAMES).annotate(
        digest=F("current__digest")
    )
    for pack in packs.exclude(rows_digest=F("digest")):
        write_rows(pack, any_catalogue_at(pack.slug, pack.digest))


def write_rows(pack: Pack, catalogue: AnyCatalogue) -> None:
    _sync(pack, {kind: catalogue.entries(kind) for kind in catalogue.kinds}, catalogue.revision)


def delete_rows(pack: Pack) -> None:
    if pack.rows_digest:
        _sync(pack, {kind: {} for kind in GAMES[pack.game].kinds}, "")


def _sync(pack: Pack, entries: dict[str, Any], digest: str) -> None:
    rows, mark = Rows(pack, entries), Pack.objects.filter(pk=pack.pk).update
    with publishing():
        mark(rows_digest=_UNFINISHED)
        ADMIN_ROW_WRITERS[pack.game](rows)
        rows.delete_the_rest()
        mark(rows_digest=digest)
