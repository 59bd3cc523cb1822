"""Keeping the entry models equal to a pack's current revision. An entry keeps its row for as long as its slug lasts."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Model

from rules import models
from rules.entry import PackEntry
from rules.heroes.entries import PackPassive
from rules.heroes.terms import STATS
from rules.packs.base import AnyCatalogue
from rules.packs.catalogue import Catalogue, Kind
from rules.shapes import Descriptions, Names, Shape, in_language

Row = dict[str, Any]
_BATCH = 500


def sync_rows(pack: models.Pack, catalogue: AnyCatalogue, before: Any) -> None:
    """The rows are those of `before`. This runs under the write lock, so a small edit reads few of them."""
    if not isinstance(catalogue, Catalogue):
        return

    def sync(model: type[Model], kind: Kind, *fields: str, **links: Any) -> dict[str, int]:
        entries, stale = catalogue.entries(kind), _stale(kind, before, catalogue)
        rows = [
            {"slug": slug, "pack_id": pack.pk, "position": position, **_texts(entry), **_plain(entry, fields)}
            | {column: link(entry) for column, link in links.items()}
            for position, (slug, entry) in enumerate(entries.items())
            if stale is None or slug in stale
        ]
        _sync(model, {"pack": pack} | ({} if stale is None else {"slug__in": stale}), ("slug",), rows)
        return dict(model._default_manager.filter(pack=pack).values_list("slug", "id"))

    types = sync(models.Type, "types", color=lambda entry: entry.color or "")
    sync(models.Trait, "traits", "up", "down")
    skills = sync(
        models.Skill,
        "skills",
        *("category", "power", "uses", "priority", "strikes", "tags", "effects", "unmodelled"),
        type_id=lambda skill: types[skill.type],
        attack_stat=lambda skill: skill.attack_stat or "",
        defense_stat=lambda skill: skill.defense_stat or "",
    )
    heroes = sync(
        models.Hero,
        "heroes",
        type_id=lambda hero: types[hero.type],
        image=lambda hero: hero.image or "",
        **{stat: lambda hero, stat=stat: getattr(hero.stats, stat) for stat in STATS},
    )
    sync(models.Item, "items", "effects", "only_for", "unmodelled")
    sync(models.Terrain, "terrains", "turns", "effects", "unmodelled")
    sync(models.Hazard, "hazards", "max_layers", "effects", "unmodelled")

    matchups = [
        {"defender_id": types[slug], "attacker_id": types[attacker], "percent": int(multiplier * 100)}
        for slug, defender in catalogue.types.items()
        for attacker, multiplier in defender.takes.items()
    ]
    _sync(models.Matchup, {"defender__pack": pack}, ("defender_id", "attacker_id"), matchups)
    stale = _stale("heroes", before, catalogue)
    changed = {slug: hero for slug, hero in catalogue.heroes.items() if stale is None or slug in stale}
    scope: Row = {"hero__pack": pack} if stale is None else {"hero__in": [heroes[slug] for slug in changed]}
    passives = [
        {"hero_id": heroes[slug], **_texts(hero.passive), **_plain(hero.passive, ("effects", "unmodelled"))}
        for slug, hero in changed.items()
    ]
    _sync(models.Passive, scope, ("hero_id",), passives)
    learned = [
        {"hero_id": heroes[slug], "skill_id": skills[skill], "position": position}
        for slug, hero in changed.items()
        for position, skill in enumerate(hero.skills)
    ]
    _sync(models.LearnedSkill, scope, ("hero_id", "skill_id"), learned)


def _stale(kind: Kind, before: Catalogue | None, after: Catalogue) -> set[str] | None:
    """The slugs whose rows differ, or `None` for more than one query should name."""
    if before is None:
        return None
    old, new = (
        {slug: (position, entry) for position, (slug, entry) in enumerate(each.entries(kind).items())}
        for each in (before, after)
    )
    stale = {slug for slug in old | new if old.get(slug) != new.get(slug)}
    return stale if len(stale) <= _BATCH else None


def names_of(text: str | Names | Descriptions | None) -> tuple[str, str]:
    return in_language(text, "en"), in_language(text, "fr")


def _texts(entry: PackEntry | PackPassive) -> Row:
    columns = ("name_en", "name_fr", "description_en", "description_fr")
    return dict(zip(columns, names_of(entry.name) + names_of(entry.description), strict=True))


def _plain(entry: Shape, fields: Iterable[str]) -> Row:
    return {field: _as_json(getattr(entry, field)) for field in fields}


def _as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    return value.model_dump(mode="json", exclude_defaults=True) if isinstance(value, Shape) else value


def _sync(model: type[Model], scope: Row, key_columns: tuple[str, ...], rows: list[Row]) -> None:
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
