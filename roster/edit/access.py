"""What the editor's views share: the check of the owner, and the revision that a form was opened on."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from core.faults import Fault, InvalidInput
from core.owners.device import View
from core.pages.responses import error_page
from core.wording.faults import fault_message
from packs.catalogue import C
from packs.repository import PackRepository
from roster.browse.opened import OpenedPack, pack_page

_FAULTS_SHOWN = 10


class _UnknownBase(Exception):
    pass


def owner_only(view: Callable[..., HttpResponse]) -> View:
    @pack_page
    @wraps(view)
    def wrapped(request: HttpRequest, pack: OpenedPack, **arguments: Any) -> HttpResponse:
        if pack.can_edit:
            try:
                return view(request, pack, **arguments)
            except _UnknownBase:
                reason = _("This form comes from a revision that the pack does not have. Open its page again.")
                return error_page(request, 409, reason)
        if pack.is_own:
            reason = _("This pack is deleted, or this is an earlier revision of it, so it cannot be changed.")
        else:
            reason = _("Only its owner can change this pack. You can make a copy of your own from its page.")
        return error_page(request, 403, reason)

    return wrapped


def base_revision(request: HttpRequest, current: C) -> C:
    """The revision that a form was opened on."""
    if "base" not in request.POST:
        return current
    found = PackRepository().find(type(current), f"{current.slug}@{request.POST['base'][:20]}")
    if isinstance(found, Fault):  # with no base, the form would overwrite other edits unseen
        raise _UnknownBase
    return found


def error_text(error: InvalidInput) -> str:
    """The messages of its first few faults, as one paragraph."""
    texts = list(dict.fromkeys(fault_message(fault) for fault in error.faults[:1000]))
    return " ".join(texts[:_FAULTS_SHOWN]) + " …" * (len(texts) > _FAULTS_SHOWN)
