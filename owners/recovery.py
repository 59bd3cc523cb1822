"""Recovery links, which bring an owner's teams and packs to another device."""

from django.db import transaction

from owners.device import TOKEN, Device, digest_of, new_token
from owners.models import Key, Owner


@transaction.atomic
def replace_recovery_token(owner: Owner) -> str:
    owner.lock()
    owner.keys.filter(kind=Key.Kind.RECOVERY).delete()
    token = new_token()
    owner.keys.create(kind=Key.Kind.RECOVERY, digest=digest_of(token))
    return token


@transaction.atomic
def redeem(device: Device, pasted: str) -> bool:
    """`pasted` is the link or its token. What the device already had joins the link's owner, keys included."""
    found = TOKEN.findall("".join(pasted.rpartition("#")[2].lower().split()))
    keys = Key.objects.select_related("owner").filter(kind=Key.Kind.RECOVERY)
    key = keys.filter(digest=digest_of(found[-1])).first() if found else None
    if key is None:
        return False
    if device.owner != key.owner:
        # In one order, or two devices that redeem each other's links would wait for each other.
        for owner in sorted(filter(None, (device.owner, key.owner)), key=lambda owner: owner.pk):
            owner.lock()
        if device.owner:
            _merge(device.owner, into=key.owner)
        device.become(key.owner)
    return True


def _merge(owner: Owner, into: Owner) -> None:
    for relation in Owner._meta.related_objects:
        column = relation.field.name
        relation.field.model._default_manager.filter(**{column: owner}).update(**{column: into})
    owner.delete()
