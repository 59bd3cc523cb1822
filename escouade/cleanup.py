"""The periodic clean-up, which erases expired and unused data."""

import logging
import math
import time
from datetime import timedelta
from threading import Thread

from django.contrib.sessions.backends.db import SessionStore
from django.db import connections, transaction
from django.utils import timezone

from core.owners import disk, storage
from core.owners.batches import batches_to_write, unreferenced
from core.owners.models import Key, Owner, Usage
from packs.erase import due_for_erasure, erase_pack, mark_for_erasure
from roster.models import PendingUpload, SentFile
from teambuilder.common.store import BIN_DAYS, delete_in_batches
from teambuilder.models import Team

_INTERVAL_SECONDS = 3600
_MAX_VACUUM_WHILE_SERVING = 200 * disk.MEGABYTE  # at this size, saves wait a few seconds and none fails
_A_DAY = timedelta(days=1)

logger = logging.getLogger(__name__)


def clean_up(is_serving: bool = False) -> None:
    """Erase what has expired. It is safe to run at any time, and from several workers at once."""
    now = timezone.now()
    disk.free_spare_room_if_needed()
    delete_in_batches(Team.objects.filter(deleted_at__lt=now - timedelta(days=BIN_DAYS)))
    for model in (PendingUpload, SentFile):
        for upload in batches_to_write(model.objects.filter(created_at__lt=now - _A_DAY), 1):
            upload.delete()  # one at a time, as each may be megabytes
    for pack_id in mark_for_erasure(due_for_erasure()):
        erase_pack(pack_id)
    _delete_empty_owners()
    Usage.objects.filter(since__lt=now - storage.PERIOD).delete()
    SessionStore.clear_expired()
    disk.wipe_erased_data(rewrite_up_to=_MAX_VACUUM_WHILE_SERVING if is_serving else math.inf)
    disk.keep_spare_room()


def start_hourly_clean_up() -> None:
    def loop() -> None:
        while True:
            time.sleep(_INTERVAL_SECONDS)
            try:
                clean_up(is_serving=True)
            except Exception:
                logger.exception("The hourly clean-up failed, and will be tried again.")
            connections.close_all()

    Thread(target=loop, name="clean-up", daemon=True).start()


def _delete_empty_owners() -> None:
    """Delete owners with no recovery link and no data. If such a player comes back, their cookie recreates it."""
    old = Owner.objects.filter(created_at__lt=timezone.now() - _A_DAY).exclude(keys__kind=Key.Kind.RECOVERY)
    empty = unreferenced(old, [each for each in Owner._meta.related_objects if each.field.model is not Key])
    for batch in batches_to_write(empty, 500):
        with transaction.atomic():
            list(batch.select_for_update(of=["self"]))  # a first save that is under way ends first
            batch.delete()
