"""Sets in the encyclopedia: a hero's own, and those that use an item, a trait or a skill."""

from itertools import groupby

from django.urls import reverse

from core.entry import PackEntry
from core.pages.links import encode
from core.pages.responses import Context
from core.wording.names import localized, name_of
from roster.browse.opened import OpenedPack
from rules.catalogue import Catalogue
from rules.display.icons import item_icon
from rules.display.labels import effects_text, is_name_only, points_text, stat_rows, type_chip
from rules.display.links import loadout_pairs
from rules.engine.entries import PackHero
from rules.set_repair import sets_using
from rules.sets import Build, sets_of

_MOST_LISTED = 300


def set_cards(hero: PackHero, catalogue: Catalogue) -> list[Context]:
    foe = next((other for other in catalogue.pack.heroes if other is not hero), hero)
    cards = []
    for build, source in sets_of(catalogue, hero):
        query = encode([("pack", catalogue.pinned), *loadout_pairs("a", build.loadout), ("d.hero", foe.slug)])
        card = build_card(build, catalogue) | {"calculator": f"{reverse('calculator')}?{query}", "key": build.key}
        if source:
            card |= {"slug": source.slug, "name": name_of(source), "description": localized(source.description)}
        cards.append(card)
    return cards


def build_card(build: Build, catalogue: Catalogue) -> Context:
    item, trait = build.item, build.trait
    return {
        "item": item
        and {"slug": item.slug, "name": name_of(item), "icon": item_icon(item), "text": effects_text(item, catalogue)},
        "trait": trait and name_of(trait),
        "points": points_text(build.points),
        "stats": stat_rows(build.hero, build.points, trait).values(),
        "skills": [
            (skill.slug, name_of(skill), None if is_name_only(skill) else type_chip(skill.type, catalogue))
            for skill in build.skills
        ],
    }


def sets_that_use(kind: str, entry: PackEntry, pack: OpenedPack) -> Context:
    """Return the sets by hero. The context is empty in a pack that has no set at all."""
    found, heroes = sets_using(pack.catalogue, kind, entry.slug), pack.address("entries", "heroes")
    if not any(hero.sets for hero in pack.of_game(Catalogue).pack.heroes):
        return {}
    rows = [
        (name_of(hero), [(name_of(each), f"{heroes}/{hero.slug}#set-{each.slug}") for _hero, each in pairs])
        for hero, pairs in groupby(found[:_MOST_LISTED], lambda pair: pair[0])
    ]
    return {"used_in": {"rows": rows, "more": len(found[_MOST_LISTED:])}}
