"""What the editor's views share: the check of who may edit, and the revision that a form was opened on."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page

from core.faults import Fault, InvalidInput
from core.owners.device import View, device_of, personal
from core.pages.responses import error_page, is_update, not_found_page
from core.schemas import SLUG_PATTERN
from core.wording.faults import fault_message
from packs.catalogue import C
from packs.maintainers import last_revision_seen
from packs.repository import PackRepository
from roster.browse.opened import OpenedPack, open_pack

_FAULTS_SHOWN, _REPAIRS_SHOWN = 10, 3


class _UnknownBase(Exception):
    pass


def maintainers_only(view: Callable[..., HttpResponse]) -> View:
    """Like `pack_page`, for a view that only the pack's owner and maintainers may use."""

    def run(request: HttpRequest, pack: OpenedPack, arguments: dict[str, Any]) -> HttpResponse:
        try:
            return view(request, pack, **arguments)
        except _UnknownBase:
            reason = _("This form comes from a revision that the pack does not have. Open its page again.")
            return error_page(request, 409, reason)

    @gzip_page
    @personal
    @wraps(view)
    def wrapped(request: HttpRequest, pack: str, **arguments: Any) -> HttpResponse:
        if request.method == "POST" and (last_seen := _as_last_seen(request, pack)):
            # The view draws the form again with what was typed. It cannot save: `revise` checks who asks.
            response = run(request, last_seen, arguments)
            if "Location" in response or "HX-Redirect" in response:
                return error_page(request, 403, fault_message(Fault("not_maintainer")), game=last_seen.game)
            response.status_code = 200 if is_update(request) else 403  # htmx draws no error
            return response
        opened = open_pack(request, pack)
        if isinstance(opened, Fault):
            return not_found_page(request, opened)
        if opened.can_edit:
            return run(request, opened, arguments)
        if opened.is_maintained:
            reason = _("This pack is deleted, or this is an earlier revision of it, so it cannot be changed.")
        else:
            reason = _("Only its maintainers can change this pack. You can make a copy of your own from its page.")
        context = {"reason": reason, "game": opened.game, "pack_address": opened.address("pack")}
        return render(request, "error.html", context, status=403)

    return wrapped


def _as_last_seen(request: HttpRequest, slug: str) -> OpenedPack | None:
    """If the visitor was a maintainer of this pack and no longer is, open the last revision that they could see."""
    owner = device_of(request).owner
    revision = last_revision_seen(owner, slug) if owner and re.fullmatch(SLUG_PATTERN, slug) else None
    if revision is None:
        return None
    opened = open_pack(request, f"{slug}@{revision.digest}")
    return None if isinstance(opened, Fault) or opened.is_maintained else replace(opened, is_locked_out=True)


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


def report_repairs(request: HttpRequest, repairs: Sequence[str]) -> None:
    """Name only the first few, since messages travel in a cookie."""
    if repairs:
        more = [_("The pack’s history has the others.")] * (len(repairs) > _REPAIRS_SHOWN)
        messages.warning(request, " ".join([_("Sets were repaired."), *repairs[:_REPAIRS_SHOWN], *more]))
