"""Copying the revision that a pack's next edit changes into the entry models, which only the admin reads.

A player's pack gets its rows only when the operator opens it there, since they take many times the room of its
revision. An entry keeps its row for as long as its slug lasts.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F, Model, Q
from django.db.models.functions import Coalesce

from core.entry import MayBeUnmodelled, PackEntry
from core.owners.batches import yield_write_lock
from core.schemas import Descriptions, Names, Schema, in_language
from packs.catalogue import AnyCatalogue
from packs.games import ADMIN_ROW_WRITERS, GAMES
from packs.loading import load_catalogue
from packs.models import Pack
from packs.write_guard import publishing

Row = dict[str, Any]
_BATCH = 500


@dataclass
class RowWriter:
    """Updates a pack's rows to match its entries. Each batch is a transaction, to keep the write lock short."""

    pack: Pack
    entries: Mapping[str, Mapping[str, Any]]  # by kind, then by slug
    _to_delete: list[tuple[type[Model], list[int]]] = field(default_factory=list)

    def sync(self, model: type[Model], kind: str, /, *fields: str, **links: Any) -> dict[str, int]:
        """Write one row for each entry of a kind, and return the rows' ids by slug.

        `fields` are copied from the entry. Each of `links` is a function that computes a column from the entry.
        """
        rows = [
            {
                "slug": slug,
                "pack_id": self.pack.pk,
                "position": position,
                **text_columns(entry),
                **field_columns(entry, fields),
            }
            | {column: link(entry) for column, link in links.items()}
            for position, (slug, entry) in enumerate(self.entries[kind].items())
        ]
        self.write(model, "pack", ("pack_id", "slug"), rows)
        return dict(model._default_manager.filter(pack=self.pack).values_list("slug", "id"))

    def write(self, model: type[Model], path_to_pack: str, key: tuple[str, ...], rows: list[Row]) -> None:
        """Write the rows that differ from the stored ones. `key` names the columns of a unique constraint."""
        manager = model._default_manager
        stored = {tuple(row[name] for name in key): row for row in manager.filter(**{path_to_pack: self.pack}).values()}
        differing = [row for row in rows if not row.items() <= stored.pop(tuple(row[name] for name in key), {}).items()]
        for start in range(0, len(differing), _BATCH):
            batch = [model(**row) for row in differing[start : start + _BATCH]]
            columns = [name for name in rows[0] if name not in key]
            with yield_write_lock():
                manager.bulk_create(batch, update_conflicts=True, unique_fields=key, update_fields=columns)
        self._to_delete.append((model, [row["id"] for row in stored.values()]))

    def delete_the_rest(self) -> None:
        """Delete the rows that were not written, in reverse order, so that no row outlives one that it points to."""
        for model, ids in reversed(self._to_delete):
            for start in range(0, len(ids), _BATCH):
                with yield_write_lock():
                    model._default_manager.filter(pk__in=ids[start : start + _BATCH]).delete()


def in_both_languages(text: str | Names | Descriptions | None) -> tuple[str, str]:
    return in_language(text, "en"), in_language(text, "fr")


def text_columns(entry: PackEntry | MayBeUnmodelled) -> Row:
    columns = ("name_en", "name_fr", "description_en", "description_fr")
    return dict(zip(columns, in_both_languages(entry.name) + in_both_languages(entry.description), strict=True))


def icon_column(entry: Any) -> str:
    return str(entry.icon or "")


def field_columns(entry: Schema, fields: Iterable[str]) -> Row:
    return {name: _as_json(getattr(entry, "is_unmodelled" if name == "unmodelled" else name)) for name in fields}


def _as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return value.model_dump(mode="json", exclude_defaults=True) if isinstance(value, Schema) else value


_UNFINISHED = "unfinished"  # matches no revision, so an interrupted refresh is done again


def refresh_rows(opened: str = "") -> None:
    """Rewrite the stale rows of listed packs, the operator's packs, packs that have rows, and the `opened` one."""
    wanted = Q(access__listed=True) | Q(access__owner=None, access__deleted_at=None) | ~Q(rows_digest="")
    packs = Pack.objects.filter(wanted | Q(slug=opened.replace("\0", "")), game__in=GAMES).annotate(
        digest=Coalesce("draft__digest", "current__digest")
    )
    for pack in packs.exclude(rows_digest=F("digest")):
        write_rows(pack, load_catalogue(pack.slug, pack.digest))


def write_rows(pack: Pack, catalogue: AnyCatalogue) -> None:
    _write_all(pack, {kind: catalogue.entries(kind) for kind in catalogue.kinds}, catalogue.revision)


def delete_rows(pack: Pack) -> None:
    if pack.rows_digest:
        _write_all(pack, {kind: {} for kind in GAMES[pack.game].kinds}, "")


def _write_all(pack: Pack, entries: dict[str, Any], digest: str) -> None:
    rows, mark = RowWriter(pack, entries), Pack.objects.filter(pk=pack.pk).update
    with publishing():
        mark(rows_digest=_UNFINISHED)
        ADMIN_ROW_WRITERS[pack.game](rows)
        rows.delete_the_rest()
        mark(rows_digest=digest)
