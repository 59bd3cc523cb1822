"""Recovery links, which bring an owner's teams and packs to another device."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from core.owners.batches import batches_to_write
from core.owners.device import TOKEN, TOKEN_LENGTH, Device, digest_of, new_token
from core.owners.models import Key, Owner
from core.pages.codes import is_code

_MOVED_AT_ONCE = 100


def latest_recovery_key(owner: Owner) -> Key | None:
    """Merged owners may have several."""
    return owner.keys.filter(kind=Key.Kind.RECOVERY).order_by("id").last()


@transaction.atomic
def make_recovery_token(device: Device, once: str, replaces: str) -> str | None:
    """Gives nothing if the owner has a link already, unless `replaces` is the number of that link's key.

    `once` is a code that came with the form. The token is derived from it, so the same form sent again by a reload or
    a second tap shows the same link.
    """
    owner = device.owner_to_write()
    owner.lock()
    derived = salted_hmac("escouade.recovery", f"{device.token} {once}", algorithm="sha256").hexdigest()
    token = derived[:TOKEN_LENGTH] if is_code(once) else new_token()
    if owner.keys.filter(digest=digest_of(token)).exists():
        return token
    if (latest := latest_recovery_key(owner)) and str(latest.pk) != replaces:
        return None
    owner.keys.filter(kind=Key.Kind.RECOVERY).delete()
    owner.keys.create(kind=Key.Kind.RECOVERY, digest=digest_of(token))
    return token


def redeem(device: Device, pasted: str) -> bool:
    """`pasted` is the link or its token. What the device already had joins the link's owner, keys included."""
    found = TOKEN.findall("".join(pasted.rpartition("#")[2].lower().split()))
    keys = Key.objects.select_related("owner").filter(kind=Key.Kind.RECOVERY)
    key = keys.filter(digest=digest_of(found[-1])).first() if found else None
    if key is None:
        return False
    if device.owner == key.owner:
        return True
    if device.owner:
        _move_bulk(device.owner, into=key.owner)
    with transaction.atomic():
        _lock(device.owner, key.owner)
        if device.owner:
            for column, rows in _belongings(device.owner):
                rows.update(**{column: key.owner})
            device.owner.delete()
        device.become(key.owner)
    return True


def _move_bulk(owner: Owner, into: Owner) -> None:
    """In short transactions. The keys stay, so that a merge which is cut short is finished by using the link again."""
    for column, rows in _belongings(owner):
        for batch in batches_to_write(rows, _MOVED_AT_ONCE) if rows.model is not Key else ():
            with transaction.atomic():
                _lock(owner, into)
                batch.update(**{column: into})


def _belongings(owner: Owner) -> Iterator[tuple[str, QuerySet[Any]]]:
    """The rows of each model that point to an owner, with the name of the field that does."""
    for relation in Owner._meta.related_objects:
        column = relation.field.name
        yield column, relation.field.model._default_manager.filter(**{column: owner})


def _lock(*owners: Owner | None) -> None:
    """In one order, or two devices that redeem each other's links would wait for each other."""
    for owner in sorted(filter(None, owners), key=lambda owner: owner.pk):
        owner.lock()
