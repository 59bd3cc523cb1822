"""Keeping the entry models equal to a pack's current revision. An entry keeps its row for as long as its slug lasts."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Model

from rules import models
from rules.heroes.entries import PackEntry, PackPassive
from rules.heroes.terms import STATS
from rules.packs.catalogue import Catalogue
from rules.shapes import Descriptions, Names, Shape, in_language

Row = dict[str, Any]
_BATCH = 500


def sync_rows(pack: models.Pack, catalogue: Catalogue) -> None:
    def sync(model: type[Model], entries: Mapping[str, PackEntry], *fields: str, **links: Any) -> dict[str, int]:
        rows = [
            {"slug": slug, "pack_id": pack.pk, "position": position, **_texts(entry), **_plain(entry, fields)}
            | {column: link(entry) for column, link in links.items()}
            for position, (slug, entry) in enumerate(entries.items())
        ]
        return {key[0]: pk for key, pk in _sync(model, {"pack": pack}, ("slug",), rows).items()}

    types = sync(models.Type, catalogue.types, color=lambda entry: entry.color or "")
    sync(models.Trait, catalogue.traits, "up", "down")
    skills = sync(
        models.Skill,
        catalogue.skills,
        *("category", "power", "uses", "priority", "strikes", "tags", "effects", "unmodelled"),
        type_id=lambda skill: types[skill.type],
        attack_stat=lambda skill: skill.attack_stat or "",
        defense_stat=lambda skill: skill.defense_stat or "",
    )
    heroes = sync(
        models.Hero,
        catalogue.heroes,
        type_id=lambda hero: types[hero.type],
        image=lambda hero: hero.image or "",
        **{stat: lambda hero, stat=stat: getattr(hero.stats, stat) for stat in STATS},
    )
    sync(models.Item, catalogue.items, "effects", "only_for", "unmodelled")
    sync(models.Terrain, catalogue.terrains, "turns", "effects", "unmodelled")
    sync(models.Hazard, catalogue.hazards, "max_layers", "effects", "unmodelled")

    matchups = [
        {"defender_id": types[slug], "attacker_id": types[attacker], "percent": int(multiplier * 100)}
        for slug, defender in catalogue.types.items()
        for attacker, multiplier in defender.takes.items()
    ]
    _sync(models.Matchup, {"defender__pack": pack}, ("defender_id", "attacker_id"), matchups)
    passives = [
        {"hero_id": heroes[slug], **_texts(hero.passive), **_plain(hero.passive, ("effects", "unmodelled"))}
        for slug, hero in catalogue.heroes.items()
    ]
    _sync(models.Passive, {"hero__pack": pack}, ("hero_id",), passives)
    learned = [
        {"hero_id": heroes[slug], "skill_id": skills[skill], "position": position}
        for slug, hero in catalogue.heroes.items()
        for position, skill in enumerate(hero.skills)
    ]
    _sync(models.LearnedSkill, {"hero__pack": pack}, ("hero_id", "skill_id"), learned)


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


def _sync(model: type[Model], scope: Row, key_columns: tuple[str, ...], rows: list[Row]) -> dict[tuple[Any, ...], int]:
    """Write only what differs, and give each row's primary key."""
    manager = model._default_manager
    stored = {tuple(row[column] for column in key_columns): row for row in manager.filter(**scope).values()}
    kept, new, changed = {}, {}, []
    for row in rows:
        key = tuple(row[column] for column in key_columns)
        if (old := stored.pop(key, None)) is None:
            new[key] = model(**row)
        else:
            kept[key] = old["id"]
            if any(old[column] != value for column, value in row.items()):
                changed.append(model(pk=old["id"], **row))
    gone = [row["id"] for row in stored.values()]
    for start in range(0, len(gone), _BATCH):
        manager.filter(pk__in=gone[start : start + _BATCH]).delete()
    manager.bulk_create(new.values(), _BATCH)
    if changed:
        manager.bulk_create(changed, _BATCH, update_conflicts=True, unique_fields=["id"], update_fields=list(rows[0]))
    return kept | {key: row.pk for key, row in new.items()}
