import hashlib
import zlib
from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

from packs.chunks import split  # wherever it cuts, the chunks add up to the same text

# Each before those that it points to.
_ROWS = {
    "LearnedSkill": "hero__pack",
    "Passive": "hero__pack",
    "Matchup": "defender__pack",
    "OwnWeapon": "unit__pack",
    **dict.fromkeys(("Hero", "Skill", "Type", "Trait", "Item", "Terrain", "Hazard"), "pack"),
    **dict.fromkeys(("Unit", "LeaderCard", "Faction", "Weapon", "Armor", "PowerArmor", "Mod"), "pack"),
    **dict.fromkeys(("SkirmishItem", "Die"), "pack"),
}


def cut_revisions_into_chunks(apps: Any, schema_editor: Any) -> None:
    chunks, revisions = (apps.get_model("rules", name).objects for name in ("Chunk", "Revision"))
    ids: dict[str, int] = {}
    for pack in apps.get_model("rules", "Pack").objects.all():
        held: set[int] = set()
        for pk in list(revisions.filter(pack=pack).values_list("pk", flat=True)):
            chunk_ids = []
            for part in split(revisions.get(pk=pk).text.encode()):
                if (digest := hashlib.sha256(part).hexdigest()) not in ids:
                    ids[digest] = chunks.create(digest=digest, data=zlib.compress(part)).pk
                chunk_ids.append(ids[digest])
            revisions.filter(pk=pk).update(chunk_ids=chunk_ids, text="")
            held.update(chunk_ids)
        pack.chunks.through.objects.bulk_create(pack.chunks.through(pack=pack, chunk_id=each) for each in held)


def keep_packs_shared(apps: Any, schema_editor: Any) -> None:
    """Their links are already in other people's hands. What is left of a player who erased their data is private."""
    accesses, now = apps.get_model("rules", "Access").objects, timezone.now()
    is_left_over = Q(owner=None, deleted_at__isnull=False)
    accesses.exclude(is_left_over).update(shared_at=now)
    accesses.filter(is_left_over).update(erase_after=now)


def delete_the_rows_of_players_packs(apps: Any, schema_editor: Any) -> None:
    """The admin writes them again when the operator opens one."""
    packs = apps.get_model("rules", "Pack").objects
    keeps_rows = Q(access__listed=True) | Q(access__owner=None, access__deleted_at=None)
    packs.filter(keeps_rows).update(rows_digest="unfinished")
    for pack in packs.exclude(keeps_rows):
        for name, path_to_pack in _ROWS.items():
            apps.get_model("rules", name).objects.filter(**{path_to_pack: pack}).delete()


class Migration(migrations.Migration):
    dependencies = [("rules", "0006_chunks")]

    operations = [
        migrations.RunPython(cut_revisions_into_chunks),
        migrations.RunPython(keep_packs_shared),
        migrations.RunPython(delete_the_rows_of_players_packs),
    ]
