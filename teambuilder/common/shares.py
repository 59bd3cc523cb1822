"""Share links. A share is a snapshot of a team or a warband, pinned to one revision of its pack."""

import hashlib
import re
from collections.abc import Callable, Collection
from typing import Any, Generic, NamedTuple

from django.conf import settings
from django.db import transaction
from django.http import Http404, HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from core.faults import Fault, InvalidInput
from core.owners.device import device_of
from core.owners.storage import charge_storage
from core.pages.codes import is_code
from core.pages.controls import Control, FieldMessage
from core.pages.link_previews import link_to_share
from core.pages.links import absolute_url, own_hosts
from core.wording.faults import fault_message
from packs.loading import load_catalogue
from packs.repository import revision_id
from teambuilder.common.snapshots import L
from teambuilder.common.store import Store
from teambuilder.models import Share, Team, share_size


class ShareUnavailable(Exception):
    """The share does not exist (404), or the operator has removed it or its pack (410)."""

    def __init__(self, status: int, fault: Fault) -> None:
        self.status, self.fault = status, fault


class ShareStore(Generic[L]):
    """Makes and opens one game's shares. `write` turns a lineup into text, and `read` turns the text back."""

    def __init__(self, game: str, write: Callable[[L], str], read: Callable[[str, Any], L]) -> None:
        self._game, self._write, self._read = game, write, read
        self._removed = Fault("share_removed", details={"game": game})

    def make(self, lineup: L, team: Team | None = None) -> str:
        """Share the lineup and return the code. The share belongs to the owner of `team`, or to nobody without one.

        Raises `InvalidInput` if the operator has removed a share with the same content.
        """
        text = self._write(lineup)
        digest = _digest(lineup, text)
        if _is_removed(digest):
            raise InvalidInput([self._removed])
        with transaction.atomic():
            if team:
                team.owner.lock()  # instead of a unique constraint, which merging two owners could break
                if code := _own_code(digest, team):
                    return code
            row = {
                "game": self._game,
                "text": text,
                "revision_id": revision_id(lineup.catalogue),
                "language": get_language(),
            }
            if team:
                share, is_new = team.owner.shares.create(digest=digest, team=team, **row), True
            else:
                share, is_new = Share.objects.get_or_create(digest=digest, from_api=True, defaults=row)
            charge_storage(share_size(text) if is_new else 0)
            return share.code

    def code_of(self, lineup: L, team: Team) -> str | None:
        """Return the share's code if the owner of `team` has already shared exactly this lineup."""
        return _own_code(_digest(lineup, self._write(lineup)), team)

    def open(self, code: str) -> L:
        """Return the shared lineup. Raises `ShareUnavailable`."""
        text, slug, digest = self.stored(code)
        return self._read(text, load_catalogue(slug, digest))

    def stored(self, code: str) -> tuple[str, str, str]:
        """Return the share's text, pack and revision, without loading the pack. Raises `ShareUnavailable`."""
        rows = Share.objects.values_list(
            "text", "removed_at", "revision__pack__slug", "revision__digest", "revision__pack__access__removed_at"
        )
        row = rows.filter(code=code.lower(), game=self._game).first() if is_code(code.lower()) else None
        if row is None:
            raise ShareUnavailable(404, Fault("unknown", details={"kind": f"{self._game}_shares", "given": code}))
        text, removed_at, slug, digest, pack_removed_at = row
        if removed_at or pack_removed_at:
            raise ShareUnavailable(410, self._removed if removed_at else Fault("pack_removed"))
        return text, slug, digest


def language_of(code: str) -> str:
    """Return the language in which a share was first made, or nothing if that is not known."""
    return Share.objects.filter(code=code.lower()).values_list("language", flat=True).first() or ""


def share_url(request: HttpRequest, view: str, code: str) -> str:
    """Return the link to hand out. Makers share one code, so it names the active language if the share has another."""
    url = absolute_url(request, view, code)
    return url if (language_of(code) or settings.LANGUAGE_CODE) == get_language() else link_to_share(url)


def _digest(lineup: L, text: str) -> str:
    return hashlib.sha256(f"{lineup.catalogue.pinned}\n{text}".encode()).hexdigest()


def _is_removed(digest: str) -> bool:
    return Share.objects.filter(digest=digest, removed_at__isnull=False).exists()


def _own_code(digest: str, team: Team) -> str | None:
    shares = Share.objects.filter(digest=digest, maker=team.owner_id, removed_at=None)
    return shares.values_list("code", flat=True).first()


class ShareLinks(NamedTuple):
    """Recognises one game's share links in pasted text. A link is never fetched: only its code is read."""

    page: str  # the path before a code, such as "/t/"
    api: str  # the same in the API
    editor: str  # the path before a team's private key
    foreign: str  # the code of the fault for a link to anything else
    private: str  # the code of the fault for a link to an editor

    def code_in(self, link: str, hosts: Collection[str]) -> str | None:
        """Return the share's code if `link` is a share link of this site."""
        pattern = rf"(?:https?://)?(?P<host>[^/]*)(?:{self.page}|{self.api})(?P<code>\w+)"
        found = re.match(pattern, link.strip().lstrip("<("), re.IGNORECASE)
        return found["code"] if found and found["host"].lower() in ("", *hosts) else None

    def follow(self, text: str, hosts: Collection[str], shares: ShareStore[L]) -> tuple[int, L | Fault] | None:
        """Find the first link in `text`. Return its line number, and the lineup that it shares or else a fault."""
        pattern = rf"(?:https?://|www\.)[^\s<>]+|(?<![^\s<(])[\w.:\[\]-]{{0,260}}{self.page}\w+"
        if not (link := re.search(pattern, text, re.IGNORECASE)):
            return None
        line = text.count("\n", 0, link.start()) + 1
        if not (code := self.code_in(link[0], hosts)):
            is_editor = any(f"//{host}{self.editor}" in link[0].lower() for host in hosts)
            return line, Fault(self.private if is_editor else self.foreign)
        try:
            return line, shares.open(code)
        except ShareUnavailable as unavailable:
            return line, unavailable.fault

    def move_to_menu(
        self, request: HttpRequest, link: Control, menu: Control, shares: ShareStore[L], not_a_link: str
    ) -> None:
        """Choose a pasted link's share in `menu` and empty the link, or give it an error. `not_a_link` is a code."""
        if not link.value.strip():
            return
        try:
            if (code := self.code_in(link.value, own_hosts(request))) is None:
                raise ShareUnavailable(404, Fault(not_a_link))
            shares.open(code)
            link.value, menu.value = "", code.lower()
        except ShareUnavailable as unavailable:
            link.message = FieldMessage("error", fault_message(unavailable.fault))


def open_own_or_shared(
    request: HttpRequest,
    control: Control,
    store: Store[Any, L, Any],
    shares: ShareStore[L],
    untitled: str,
    private: str,
) -> L | None:
    """Open the team that a menu names, by the key of one's own team or by a share's code, and add it to the options.

    If neither is found, the menu gets `private` as its error.
    """
    if not control.value:
        return None
    try:
        lineup = store.open_team(store.team_or_404(device_of(request).owner, control.value))
        label = lineup.name or untitled
    except Http404:
        try:
            lineup = shares.open(control.value)
        except ShareUnavailable as unavailable:
            control.message = FieldMessage(
                "error", fault_message(unavailable.fault) if unavailable.status == 410 else private
            )
            return None
        label = _("%(team)s (shared)") % {"team": lineup.name or untitled}
    if control.value not in dict(control.options):
        control.options = [*control.options, (control.value, label)]
    return lineup
