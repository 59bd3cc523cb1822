"""The rows of a hero pack."""

from rules import models
from rules.heroes.terms import STATS
from rules.packs.heroes.catalogue import Catalogue
from rules.packs.rows import Row, Rows, plain, texts, write


def sync_heroes(rows: Rows[Catalogue]) -> None:
    pack, catalogue = rows.pack, rows.catalogue
    types = rows.sync(models.Type, "types", color=lambda entry: entry.color or "")
    rows.sync(models.Trait, "traits", "up", "down")
    skills = rows.sync(
        models.Skill,
        "skills",
        *("category", "power", "uses", "priority", "strikes", "tags", "effects", "unmodelled"),
        type_id=lambda skill: types[skill.type],
        attack_stat=lambda skill: skill.attack_stat or "",
        defense_stat=lambda skill: skill.defense_stat or "",
    )
    heroes = rows.sync(
        models.Hero,
        "heroes",
        type_id=lambda hero: types[hero.type],
        image=lambda hero: hero.image or "",
        **{stat: lambda hero, stat=stat: getattr(hero.stats, stat) for stat in STATS},
    )
    rows.sync(models.Item, "items", "effects", "only_for", "unmodelled")
    rows.sync(models.Terrain, "terrains", "turns", "effects", "unmodelled")
    rows.sync(models.Hazard, "hazards", "max_layers", "effects", "unmodelled")

    matchups = [
        {"defender_id": types[slug], "attacker_id": types[attacker], "percent": int(multiplier * 100)}
        for slug, defender in catalogue.types.items()
        for attacker, multiplier in defender.takes.items()
    ]
    write(models.Matchup, {"defender__pack": pack}, ("defender_id", "attacker_id"), matchups)
    stale = rows.stale("heroes")
    changed = {slug: hero for slug, hero in catalogue.heroes.items() if stale is None or slug in stale}
    scope: Row = {"hero__pack": pack} if stale is None else {"hero__in": [heroes[slug] for slug in changed]}
    passives = [
        {"hero_id": heroes[slug], **texts(hero.passive), **plain(hero.passive, ("effects", "unmodelled"))}
        for slug, hero in changed.items()
    ]
    write(models.Passive, scope, ("hero_id",), passives)
    learned = [
        {"hero_id": heroes[slug], "skill_id": skills[skill], "position": position}
        for slug, hero in changed.items()
        for position, skill in enumerate(hero.skills)
    ]
    write(models.LearnedSkill, scope, ("hero_id", "skill_id"), learned)
