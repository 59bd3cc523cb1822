"""Share links: snapshots of a team or a warband, pinned to a revision."""

import hashlib
from collections.abc import Callable
from typing import Any, Generic

from django.db.models import Q

from owners.models import Owner
from pages.codes import is_code
from rules.faults import Fault, Refusal
from rules.packs.games import Game
from rules.packs.shelf import any_catalogue_at, revision_id
from teambuilder.models import Share
from teambuilder.store import L


class NoShare(Exception):
    def __init__(self, status: int, fault: Fault) -> None:
        self.status, self.fault = status, fault


class Shares(Generic[L]):
    """Those of one game. `read` takes what `write` gave, and its catalogue."""

    def __init__(self, game: Game, write: Callable[[L], str], read: Callable[[str, Any], L]) -> None:
        self._game, self._write, self._read = game, write, read
        self._removed = Fault("share_removed", details={"game": game})

    def make(self, lineup: L, maker: Owner | None = None) -> str:
        """Gives its code. Raises a `Refusal` for one whose share was removed."""
        text, maker_id = self._write(lineup), maker.pk if maker else None
        fields = {"game": self._game, "text": text, "maker": maker}
        share = _standing(lineup, text, maker_id)
        if share is None:
            defaults = fields | {"revision_id": revision_id(lineup.catalogue)}
            first, own = _digests(lineup, text, maker_id)
            share, _ = Share.objects.get_or_create(digest=first, defaults=defaults)
            if share.maker_id not in (None, maker_id):  # its maker could withdraw it
                share, _ = Share.objects.get_or_create(digest=own, defaults=defaults)
        if share.removed_at:
            raise Refusal([self._removed])
        return share.code

    def code_of(self, lineup: L, owner_id: int) -> str | None:
        """If it is shared as it stands."""
        share = _standing(lineup, self._write(lineup), owner_id)
        return share.code if share and not share.removed_at else None

    def open(self, code: str) -> L:
        """Raises `NoShare`."""
        rows = Share.objects.values_list(
            "text", "removed_at", "revision__pack__slug", "revision__digest", "revision__pack__access__removed_at"
        )
        row = rows.filter(code=code.lower(), game=self._game).first() if is_code(code.lower()) else None
        if row is None:
            kind = "shares" if self._game == "heroes" else "warband_shares"
            raise NoShare(404, Fault("unknown", details={"kind": kind, "given": code}))
        text, removed_at, slug, digest, pack_removed_at = row
        if removed_at or pack_removed_at:
            raise NoShare(410, self._removed if removed_at else Fault("pack_removed"))
        return self._read(text, any_catalogue_at(slug, digest))


def _standing(lineup: L, text: str, maker_id: int | None) -> Share | None:
    """The share of this text that no other player could withdraw, or one that the operator has removed."""
    first, own = _digests(lineup, text, maker_id)
    shares = Share.objects.filter(digest__in=(first, own)).defer("text")
    found = shares.filter(Q(maker=None) | Q(maker=maker_id) | Q(removed_at__isnull=False))
    return min(found, key=lambda share: (not share.removed_at, share.digest != own), default=None)


def _digests(lineup: L, text: str, maker_id: int | None) -> list[str]:
    """For the first share of a text, and for this maker's if the first is another player's."""
    content = f"{lineup.catalogue.pinned}\n{text}"
    return [hashlib.sha256(each.encode()).hexdigest() for each in (content, f"{content}\n{maker_id}")]
