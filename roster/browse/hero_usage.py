"""How many heroes have each entry of a pack, and in what way."""

from collections import Counter
from collections.abc import Callable, Iterable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.entry import PackEntry
from roster.games import EntryUsage
from rules.catalogue import Catalogue
from rules.engine.effects.base import Effect, changes_of
from rules.engine.entries import Buff, Hazard, PackHero, PackItem, PackSkill, Terrain

# The part of the state that an effect changes when it brings such an entry into play.
_PARTS: dict[type[PackEntry], str] = {Terrain: "terrain", Hazard: "hazards", Buff: "buff"}


def hero_usage(catalogue: Catalogue) -> Callable[[PackEntry], EntryUsage]:
    heroes = catalogue.heroes.values()
    learners = Counter(skill for hero in heroes for skill in hero.skills)
    of_type = Counter(hero.type for hero in heroes)
    passives = Counter(hero.passive.model_dump_json() for hero in heroes)
    by_skill = {slug: brought for slug, skill in catalogue.skills.items() if (brought := _brought_by(skill.effects))}
    bringers = Counter(
        entry
        for hero in heroes
        for entry in _brought_by(hero.passive.effects).union(*map(by_skill.__getitem__, by_skill.keys() & hero.skills))
    )

    def usage_of(entry: PackEntry) -> EntryUsage:
        match entry:
            case PackSkill():
                count = learners[entry.slug]
                text = ngettext("%(count)s hero learns it", "%(count)s heroes learn it", count)
            case PackHero():
                count = passives[entry.passive.model_dump_json()]
                text = ngettext("%(count)s hero has it", "%(count)s heroes have it", count)
            case PackItem(only_for=holders):
                if holders is None:
                    return EntryUsage(0, _("Any hero may hold it"))  # but none has it until a player says so
                types = set(holders.types)
                count = sum(of_type[slug] for slug in types)
                count += sum(catalogue.heroes[slug].type not in types for slug in set(holders.heroes))
                text = ngettext("Only for %(count)s hero", "Only for %(count)s heroes", count)
            case _:
                count = bringers[_PARTS[type(entry)], entry.slug]
                text = ngettext("%(count)s hero brings it into play", "%(count)s heroes bring it into play", count)
        return EntryUsage(count, text % {"count": count} if count else _("No hero has it"))

    return usage_of


def _brought_by(effects: Iterable[Effect]) -> set[tuple[str, str]]:
    changes = changes_of(effects)
    return {(change.part, change.subject) for change in changes if change.subject and change.part in _PARTS.values()}
