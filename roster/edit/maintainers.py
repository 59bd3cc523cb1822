"""The page of a pack's maintainers, and the page that an invitation opens."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from core.faults import Fault, InvalidInput
from core.owners.device import device_of, personal
from core.owners.models import Owner
from core.pages.codes import random_code
from core.pages.games import GAME_PAGES
from core.pages.link_previews import link_preview, link_to_share
from core.pages.links import absolute_url
from core.pages.responses import error_page, int_or_zero
from core.wording.faults import fault_message
from packs.invitations import VALID_FOR, accept, find_invitation, invite, pending_invitations, withdraw
from packs.link_previews import invitation_preview
from packs.maintainers import (
    changing_maintainers,
    check_may_edit,
    is_maintainer,
    maintainers_of,
    remove_maintainer,
    set_name,
    visitor_as_maintainer,
)
from packs.menus import pack_name
from packs.models import Invitation
from roster.browse.opened import OpenedPack
from roster.edit.access import maintainers_only
from roster.edit.maintainer_forms import InvitationForm, NameForm


@require_http_methods(["GET", "HEAD", "POST"])
@maintainers_only
def maintainers(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    row, action, link = pack.access.pack, request.POST.get("do"), ""
    visitor, me = device_of(request).get_or_create_owner(), visitor_as_maintainer(row)
    if pack.is_locked_out:
        return error_page(request, 403, fault_message(Fault("not_maintainer")))
    if action == "leave" and me and not pack.is_own:
        remove_maintainer(me)
        messages.success(request, _("You no longer maintain this pack."))
        return redirect(GAME_PAGES[pack.game].packs_view)
    if action in ("invite", "withdraw", "remove") and not pack.is_own:
        return error_page(request, 403, _("Only the pack’s owner can invite or remove a maintainer."), game=pack.game)
    if action in ("withdraw", "remove"):
        (_withdraw if action == "withdraw" else _remove)(request, pack, int_or_zero(request.POST.get("id")))
        return redirect(request.path)
    form = InvitationForm(request.POST if action in ("invite", "name") else None, initial={"name": me and me.name})
    if form.is_valid():
        name, guest = form.cleaned_data["name"], form.cleaned_data["guest"]
        try:
            if action == "name":
                _rename(request, pack, visitor, name)
                return redirect(request.path)
            token = invite(row, visitor, name, guest, request.POST.get("once", ""))
            link = link_to_share(absolute_url(request, "invitation", token))
            form = InvitationForm(initial={"name": name})
        except InvalidInput as error:
            form.add_first_fault(error)
    context = pack.context(
        form=form,
        people=maintainers_of(row),
        visitor=visitor,
        my_name=name if link else me and me.name,
        invitations=pending_invitations(row) if pack.is_own else (),
        link=link,
        days=VALID_FOR.days,
        once=random_code(),
    )
    return render(request, "roster/edit/maintainers.html", context, status=422 if form.errors else 200)


def _rename(request: HttpRequest, pack: OpenedPack, visitor: Owner, name: str) -> None:
    with changing_maintainers(visitor):
        check_may_edit(pack.catalogue.slug)
        set_name(pack.access.pack, visitor, name)
    messages.success(request, _("Your name is saved."))


def _withdraw(request: HttpRequest, pack: OpenedPack, invitation_id: int) -> None:
    if withdraw(pack.access.pack, invitation_id):
        messages.success(request, _("The invitation is withdrawn."))
    else:
        messages.error(request, _("That invitation has already been used. You can remove the maintainer instead."))


def _remove(request: HttpRequest, pack: OpenedPack, maintainer_id: int) -> None:
    row = pack.access.pack.maintainers.exclude(owner=pack.access.owner).filter(pk=maintainer_id).first()
    if row is None:
        raise Http404
    remove_maintainer(row)
    messages.success(request, _("%(name)s no longer maintains this pack.") % {"name": row.name})


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def invitation_page(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the invitation up, since chat apps fetch the links that they show."""
    invitation = find_invitation(token)
    if invitation is None:
        hint = _("Check that you copied the whole link, or ask the pack’s owner for a new one.")
        return error_page(request, 404, _("This invitation is mistyped, or no longer exists."), hint)
    pack, reason = invitation.pack, _why_closed(invitation)
    if is_maintainer(pack.access.owner_id, pack.pk) and not pack.access.removed_at:
        status = reason or _("The invitation still works for somebody else.")
        messages.info(request, _("You already maintain this pack.") + " " + status)
        return redirect("pack", pack.slug)
    if reason:
        return error_page(request, 410, reason, _("Ask the pack’s owner for a new one."), pack.game)
    form = NameForm(request.POST if request.method == "POST" else None, initial={"name": invitation.guest})
    if form.is_valid():
        try:
            if not accept(invitation, device_of(request).get_or_create_owner(), form.cleaned_data["name"]):
                return redirect(request.path)  # it has just been closed, and its page says why
            messages.success(request, _("You now maintain this pack."))
            return redirect("pack", pack.slug)
        except InvalidInput as error:
            form.add_first_fault(error)
    sender = pack.maintainers.filter(owner=invitation.sender_id).first()
    context = {"game": pack.game, "section": "packs", "form": form, "pack_name": pack_name(pack), "sender": sender}
    context["link_preview"] = link_preview(request, lambda: invitation_preview(pack_name(pack)))
    return render(request, "roster/edit/invitation.html", context, status=422 if form.errors else 200)


def _why_closed(invitation: Invitation) -> str:
    """Return why an invitation cannot be accepted, or nothing if it can."""
    if invitation.state == Invitation.State.USED:
        return _("This invitation has already been used.")
    if invitation.state == Invitation.State.WITHDRAWN:
        return _("This invitation has been withdrawn.")
    if invitation.pack.access.removed_at:
        return fault_message(Fault("pack_removed"))
    if invitation.pack.access.deleted_at:
        return _("This invitation is for a pack that has been deleted.")
    return _("This invitation has expired.") if invitation.expires_at <= timezone.now() else ""
