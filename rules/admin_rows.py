"""Copying a published hero pack into the tables of `rules.models`."""

from packs.admin_rows import RowWriter, field_columns, icon_column, text_columns
from rules import models
from rules.engine.terms import STATS


def sync_heroes(rows: RowWriter) -> None:
    types = rows.sync(models.Type, "types", color=lambda entry: entry.color or "", icon=icon_column)
    traits = rows.sync(models.Trait, "traits", "up", "down")
    skills = rows.sync(
        models.Skill,
        "skills",
        *("category", "power", "damage", "uses", "priority", "strikes", "tags", "effects", "unmodelled"),
        type_id=lambda skill: types[skill.type],
        power_scales_with=lambda skill: skill.power_scales_with or "",
        attack_stat=lambda skill: skill.attack_stat or "",
        defense_stat=lambda skill: skill.defense_stat or "",
    )
    heroes = rows.sync(
        models.Hero,
        "heroes",
        type_id=lambda hero: types[hero.type],
        image=lambda hero: hero.image or "",
        icon=icon_column,
        **{stat: lambda hero, stat=stat: getattr(hero.stats, stat) for stat in STATS},
    )
    items = rows.sync(models.Item, "items", "effects", "only_for", "unmodelled", icon=icon_column)
    rows.sync(models.Terrain, "terrains", "turns", "effects", "unmodelled")
    rows.sync(models.Hazard, "hazards", "max_layers", "effects", "unmodelled")
    rows.sync(models.Buff, "buffs", "turns", "scope", "effects", "unmodelled", icon=icon_column)

    matchups = [
        {"defender_id": types[slug], "attacker_id": types[attacker], "percent": int(multiplier * 100)}
        for slug, defender in rows.entries["types"].items()
        for attacker, multiplier in defender.takes.items()
    ]
    rows.write(models.Matchup, "defender__pack", ("defender_id", "attacker_id"), matchups)
    passives = [
        {
            "hero_id": heroes[slug],
            **text_columns(hero.passive),
            **field_columns(hero.passive, ("effects", "unmodelled")),
        }
        for slug, hero in rows.entries["heroes"].items()
    ]
    rows.write(models.Passive, "hero__pack", ("hero_id",), passives)
    learned = [
        {"hero_id": heroes[slug], "skill_id": skills[skill], "position": position}
        for slug, hero in rows.entries["heroes"].items()
        for position, skill in enumerate(hero.skills)
    ]
    rows.write(models.LearnedSkill, "hero__pack", ("hero_id", "skill_id"), learned)
    sets = [
        {
            "hero_id": heroes[slug],
            "position": position,
            "item_id": items.get(each.item),
            "trait_id": traits.get(each.trait),
            **text_columns(each),
            **field_columns(each, ("slug", "points", "skills")),
        }
        for slug, hero in rows.entries["heroes"].items()
        for position, each in enumerate(hero.sets)
    ]
    rows.write(models.HeroSet, "hero__pack", ("hero_id", "slug"), sets)
