"""The single-use links by which a pack's owner invites a maintainer."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from core.faults import Fault, InvalidInput
from core.owners.device import TOKEN, digest_of, token_for_form
from core.owners.models import Owner
from core.owners.storage import ROW_BYTES, charge_storage
from packs.maintainers import changing_maintainers, maintainers_of, set_name
from packs.models import Invitation, Pack

MAX_MAINTAINERS = 20  # of one pack, with its owner and its open invitations
VALID_FOR = timedelta(days=14)
_CLOSED_KEPT = 100  # closed invitations of each pack, so that their links can say why they no longer work


def pending_invitations(pack: Pack) -> QuerySet[Invitation]:
    return pack.invitations.filter(state=Invitation.State.OPEN, expires_at__gt=timezone.now())


def invite(pack: Pack, owner: Owner, own_name: str, guest: str, once: str) -> str:
    """Return a new invitation's token. `once` is the form's code: a form sent twice gives the same one.

    Raises `InvalidInput`.
    """
    token = token_for_form(once, "escouade.invitation", f"{pack.pk} {once} {guest}")
    with changing_maintainers(owner):
        if pack.invitations.filter(digest=digest_of(token)).exists():
            return token
        set_name(pack, owner, own_name)
        if len(maintainers_of(pack)) + pending_invitations(pack).count() >= MAX_MAINTAINERS:
            raise InvalidInput([Fault("too_many_maintainers", details={"limit": MAX_MAINTAINERS})])
        closed = pack.invitations.exclude(pk__in=pending_invitations(pack)).order_by("-id")
        dropped, _by_model = pack.invitations.filter(pk__in=closed.values("pk")[_CLOSED_KEPT:]).delete()
        charge_storage(ROW_BYTES * (1 - dropped))
        expires_at = timezone.now() + VALID_FOR
        pack.invitations.create(sender=owner, digest=digest_of(token), guest=guest, expires_at=expires_at)
    return token


def find_invitation(token: str) -> Invitation | None:
    """Return a link's invitation, in whatever state."""
    rows = Invitation.objects.select_related("pack__access")
    return rows.filter(digest=digest_of(token.lower())).first() if TOKEN.fullmatch(token.lower()) else None


def accept(invitation: Invitation, guest: Owner, name: str) -> bool:
    """Use the invitation up, and make `guest` a maintainer. Return whether it was still open. Raises `InvalidInput`."""
    with changing_maintainers(guest):
        if (
            not pending_invitations(invitation.pack)
            .filter(pk=invitation.pk)
            .update(state=Invitation.State.USED, guest="")
        ):
            return False
        set_name(invitation.pack, guest, name)
    return True


def withdraw(pack: Pack, invitation_id: int) -> bool:
    """Return whether the invitation now opens nothing, and has let nobody in."""
    unused = pack.invitations.filter(pk=invitation_id).exclude(state=Invitation.State.USED)
    return bool(unused.update(state=Invitation.State.WITHDRAWN, guest=""))
