"""Recovery links, which bring an owner's teams and packs to another device."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from core.owners.batches import batches_to_write
from core.owners.device import TOKEN, Device, digest_of, token_for_form
from core.owners.models import Key, Owner

_BATCH_SIZE = 100


def latest_recovery_key(owner: Owner) -> Key | None:
    """Return the newest recovery key. An owner has several after a merge."""
    return owner.keys.filter(kind=Key.Kind.RECOVERY).order_by("id").last()


def needs_recovery_link(owner: Owner | None) -> bool:
    return owner is not None and latest_recovery_key(owner) is None


@transaction.atomic
def make_recovery_token(device: Device, once: str, replaces: str) -> str | None:
    """Create a recovery link's token. Return `None` if the owner has a link, unless `replaces` is its key's id.

    `once` is a code that came with the form. The token is derived from it, so the same form sent again by a reload or
    a second tap shows the same link.
    """
    owner = device.get_or_create_owner()
    owner.lock()
    token = token_for_form(once, "escouade.recovery", f"{device.token} {once}")
    if owner.keys.filter(digest=digest_of(token)).exists():
        return token
    if (latest := latest_recovery_key(owner)) and str(latest.pk) != replaces:
        return None
    owner.keys.filter(kind=Key.Kind.RECOVERY).delete()
    owner.keys.create(kind=Key.Kind.RECOVERY, digest=digest_of(token))
    return token


def redeem(device: Device, pasted: str) -> bool:
    """Merge the device's owner, keys included, into that of a pasted link or token. Return whether it was valid."""
    found = TOKEN.findall("".join(pasted.rpartition("#")[2].lower().split()))
    keys = Key.objects.select_related("owner").filter(kind=Key.Kind.RECOVERY)
    key = keys.filter(digest=digest_of(found[-1])).first() if found else None
    if key is None:
        return False
    if device.owner == key.owner:
        return True
    if device.owner:
        _move_in_batches(device.owner, into=key.owner)
    with transaction.atomic():
        _lock(device.owner, key.owner)
        if device.owner:
            for column, rows in _owned_rows(device.owner):
                rows.update(**{column: key.owner})
            device.owner.delete()
        device.switch_to(key.owner)
    return True


def _move_in_batches(owner: Owner, into: Owner) -> None:
    """Move all but the keys, in short transactions. Using the link again then finishes an interrupted merge."""
    for column, rows in _owned_rows(owner):
        for batch in batches_to_write(rows, _BATCH_SIZE) if rows.model is not Key else ():
            with transaction.atomic():
                _lock(owner, into)
                batch.update(**{column: into})


def _owned_rows(owner: Owner) -> Iterator[tuple[str, QuerySet[Any]]]:
    """Yield, for each model with a foreign key to `Owner`, that field's name and this owner's rows."""
    for relation in Owner._meta.related_objects:
        column = relation.field.name
        yield column, relation.field.model._default_manager.filter(**{column: owner})


def _lock(*owners: Owner | None) -> None:
    """Lock owners in order of id, or two devices that redeem each other's links would deadlock."""
    for owner in sorted(filter(None, owners), key=lambda owner: owner.pk):
        owner.lock()
