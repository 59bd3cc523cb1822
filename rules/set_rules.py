"""Holding a pack's sets to the team rules."""

from collections.abc import Iterator, Sequence

from core.faults import Fault, InvalidInput
from packs.catalogue import by_slug
from packs.names import fold, spellings
from rules.engine.builds import build_faults, find_trait
from rules.engine.entries import HeroPack, HeroSet, PackHero, Trait, TraitPair


def checked_sets(pack: HeroPack, traits: Sequence[Trait]) -> HeroPack:
    """Return the pack with each set's trait named by its slug. Raises `InvalidInput` with every broken rule."""
    items, skills = by_slug(pack.items), by_slug(pack.skills)
    heroes, faults = [], list[Fault]()
    for place, hero in enumerate(pack.heroes):
        sets, own = [], list(_name_clashes(hero))
        for index, given in enumerate(hero.sets):
            brought = [skills[slug] for slug in given.skills]
            broken = build_faults(hero, given.points.by_stat(), items.get(given.item or ""), brought)
            if isinstance(named := _with_trait_slug(given, traits), Fault):
                broken.append(named.under("trait"))
            else:
                sets.append(named)
            own += [fault.under(index) for fault in broken]
        heroes.append(hero.model_copy(update={"sets": tuple(sets)}) if sets else hero)
        faults += [fault.under("heroes", place, "sets") for fault in own]
    if faults:
        raise InvalidInput(faults)
    return pack.model_copy(update={"heroes": tuple(heroes)})


def _with_trait_slug(given: HeroSet, traits: Sequence[Trait]) -> HeroSet | Fault:
    if not isinstance(given.trait, TraitPair):
        return given
    found = find_trait(traits, given.trait.up, given.trait.down)
    return found if isinstance(found, Fault) else given.model_copy(update={"trait": found.slug})


def _name_clashes(hero: PackHero) -> Iterator[Fault]:
    first: dict[tuple[str, str], HeroSet] = {}
    for index, given in enumerate(hero.sets):
        for key, text in (("slug", given.slug), *(("name", name) for name in spellings(given.name))):
            if (other := first.setdefault((key, fold(text)), given)) is not given:
                yield Fault("name_clash", (index, key), {"given": text, "other": other.slug})
                break
