"""Writing the rows that differ, for either game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic

from django.db.models import Model

from rules.entry import PackEntry
from rules.heroes.entries import PackPassive
from rules.models import Pack
from rules.packs.base import C
from rules.shapes import Descriptions, Names, Shape, in_language

Row = dict[str, Any]
_BATCH = 500


@dataclass
class Rows(Generic[C]):
    """A pack's rows, which are those of `before`. This runs under the write lock, so a small edit reads few of them."""

    pack: Pack
    catalogue: C
    before: C | None

    def sync(self, model: type[Model], kind: str, /, *fields: str, **links: Any) -> dict[str, int]:
        """`fields` are copied from each entry, and `links` worked out from it. Gives each row's id by slug."""
        pack, stale = self.pack, self.stale(kind)
        rows = [
            {"slug": slug, "pack_id": pack.pk, "position": position, **texts(entry), **plain(entry, fields)}
            | {column: link(entry) for column, link in links.items()}
            for position, (slug, entry) in enumerate(self.catalogue.entries(kind).items())
            if stale is None or slug in stale
        ]
        write(model, {"pack": pack} | ({} if stale is None else {"slug__in": stale}), ("slug",), rows)
        return dict(model._default_manager.filter(pack=pack).values_list("slug", "id"))

    def stale(self, kind: str) -> set[str] | None:
        """The slugs whose rows differ, or `None` for more than one query should name."""
        if self.before is None:
            return None
        old, new = (
            {slug: (position, entry) for position, (slug, entry) in enumerate(each.entries(kind).items())}
            for each in (self.before, self.catalogue)
        )
        stale = {slug for slug in old | new if old.get(slug) != new.get(slug)}
        return stale if len(stale) <= _BATCH else None


def names_of(text: str | Names | Descriptions | None) -> tuple[str, str]:
    return in_language(text, "en"), in_language(text, "fr")


def texts(entry: PackEntry | PackPassive) -> Row:
    columns = ("name_en", "name_fr", "description_en", "description_fr")
    return dict(zip(columns, names_of(entry.name) + names_of(entry.description), strict=True))


def plain(entry: Shape, fields: Iterable[str]) -> Row:
    return {field: _as_json(getattr(entry, "is_unmodelled" if field == "unmodelled" else field)) for field in fields}


def _as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return value.model_dump(mode="json", exclude_defaults=True) if isinstance(value, Shape) else value


def write(model: type[Model], scope: Row, key_columns: tuple[str, ...], rows: list[Row]) -> None:
    """Write only what differs."""
    manager = model._default_manager
    stored = {tuple(row[column] for column in key_columns): row for row in manager.filter(**scope).values()}
    new, changed = [], []
    for row in rows:
        key = tuple(row[column] for column in key_columns)
        if (old := stored.pop(key, None)) is None:
            new.append(model(**row))
        elif any(old[column] != value for column, value in row.items()):
            changed.append(model(pk=old["id"], **row))
    gone = [row["id"] for row in stored.values()]
    for start in range(0, len(gone), _BATCH):
        manager.filter(pk__in=gone[start : start + _BATCH]).delete()
    manager.bulk_create(new, _BATCH)
    if changed:
        manager.bulk_create(changed, _BATCH, update_conflicts=True, unique_fields=["id"], update_fields=list(rows[0]))
