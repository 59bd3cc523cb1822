"""What the upload page keeps for an owner: the files and previews of the day, and their choices for the next upload."""

import json
import zlib
from collections.abc import Iterable
from typing import Any, TypeVar

from django.db import transaction
from django.db.models.functions import Length

from core.owners.models import Owner
from core.owners.storage import charge_storage
from core.pages.codes import is_code
from packs.catalogue import AnyCatalogue
from packs.models import Pack
from packs.repository import revision_id
from roster.menus import ADD, Menu
from roster.models import PendingUpload, SentFile

Kept = TypeVar("Kept", PendingUpload, SentFile)

_MAX_KEPT = 10  # of each model, for each owner
_MAX_REMEMBERED = 500
_REMEMBERED_TOPICS = ("column", "value", "inexact-skills")


def keep(model: type[Kept], owner: Owner, base: AnyCatalogue | None, content: bytes | str, **fields: Any) -> Kept:
    """Store a file or a preview, in place of the owner's oldest."""
    packed = zlib.compress(content.encode() if isinstance(content, str) else content)
    with transaction.atomic():
        base_id = revision_id(base) if base else None
        earlier = model.objects.filter(owner=owner).order_by("-id").values_list("id", Length("content"))
        dropped = dict(earlier[_MAX_KEPT - 1 :])
        charge_storage(len(packed) - sum(dropped.values()))
        model.objects.filter(id__in=dropped).delete()
        return model.objects.create(owner=owner, base_id=base_id, content=packed, **fields)


def find_kept(model: type[Kept], owner: Owner | None, pack: Pack | None, code: str) -> Kept | None:
    if owner is None or not is_code(code):
        return None
    return model.objects.filter(owner=owner, code=code, base__pack=pack).first()


def remembered_answers(owner: Owner | None) -> dict[str, str]:
    rows = owner.remembered_choices.order_by("id") if owner else ()
    return {key: answer for row in rows for key, answer in json.loads(row.answers).items()}


def remember(owner: Owner, menus: Iterable[Menu]) -> None:
    """Keep what the owner said of headers and values. Places in one file, and a chart's direction, fit no other."""
    chosen = {
        menu.key: menu.value
        for menu in menus
        if menu.topic in _REMEMBERED_TOPICS and menu.value != menu.default and not menu.subject.startswith("column ")
    }
    if not chosen:
        return
    with transaction.atomic():
        owner.lock()
        earlier = remembered_answers(owner)
        answers = [pair for pair in earlier.items() if pair[0] not in chosen]
        # A name that was added is known next time, and another pack must not get it unasked.
        answers += [(key, answer[:100]) for key, answer in chosen.items() if answer != ADD]
        text = json.dumps(dict(answers[-_MAX_REMEMBERED:]))
        charge_storage(len(text) - len(json.dumps(earlier)))
        owner.remembered_choices.all().delete()
        owner.remembered_choices.create(answers=text)
