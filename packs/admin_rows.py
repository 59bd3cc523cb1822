"""Writing the rows that differ, for either game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model

from core.entry import MayBeUnmodelled, PackEntry
from core.owners.batches import yield_write_lock
from core.schemas import Descriptions, Names, Schema, in_language
from packs.models import Pack

Row = dict[str, Any]
_BATCH = 500


@dataclass
class Rows:
    """Brings a pack's rows in line with its entries. Each batch is a transaction, to keep the write lock short."""

    pack: Pack
    entries: Mapping[str, Mapping[str, Any]]  # by kind, then by slug
    _to_delete: list[tuple[type[Model], list[int]]] = field(default_factory=list)

    def sync(self, model: type[Model], kind: str, /, *fields: str, **links: Any) -> dict[str, int]:
        """`fields` are copied from each entry, and `links` worked out from it. Gives each row's id by slug."""
        rows = [
            {"slug": slug, "pack_id": self.pack.pk, "position": position, **texts(entry), **plain(entry, fields)}
            | {column: link(entry) for column, link in links.items()}
            for position, (slug, entry) in enumerate(self.entries[kind].items())
        ]
        self.write(model, "pack", ("pack_id", "slug"), rows)
        return dict(model._default_manager.filter(pack=self.pack).values_list("slug", "id"))

    def write(self, model: type[Model], path_to_pack: str, key: tuple[str, ...], rows: list[Row]) -> None:
        """Writes only what differs. `key` names the columns of a unique constraint."""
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
        """Last, and in the reverse order, so that no row outlives one that it points to."""
        for model, ids in reversed(self._to_delete):
            for start in range(0, len(ids), _BATCH):
                with yield_write_lock():
                    model._default_manager.filter(pk__in=ids[start : start + _BATCH]).delete()


def names_of(text: str | Names | Descriptions | None) -> tuple[str, str]:
    return in_language(text, "en"), in_language(text, "fr")


def texts(entry: PackEntry | MayBeUnmodelled) -> Row:
    columns = ("name_en", "name_fr", "description_en", "description_fr")
    return dict(zip(columns, names_of(entry.name) + names_of(entry.description), strict=True))


def plain(entry: Schema, fields: Iterable[str]) -> Row:
    return {name: _as_json(getattr(entry, "is_unmodelled" if name == "unmodelled" else name)) for name in fields}


def _as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return value.model_dump(mode="json", exclude_defaults=True) if isinstance(value, Schema) else value
