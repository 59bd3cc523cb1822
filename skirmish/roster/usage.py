"""How many units have each card of a pack, and in what way."""

from collections import Counter
from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.entry import PackEntry
from roster.games import EntryUsage
from skirmish.engine.entries import Faction, Unit, Weapon
from skirmish.packs.catalogue import SkirmishCatalogue


def card_usage(catalogue: SkirmishCatalogue) -> Callable[[PackEntry], EntryUsage]:
    units = catalogue.units.values()
    members = Counter(unit.faction for unit in units)
    bearers = Counter(weapon for unit in units for weapon in set(unit.weapons))

    def usage_of(card: PackEntry) -> EntryUsage:
        match card:
            case Unit():
                return EntryUsage(1, _("This unit’s own rule"))
            case Faction() if count := members[card.slug]:
                text = ngettext("%(count)s unit belongs to it", "%(count)s units belong to it", count)
            case Weapon() if count := bearers[card.slug]:
                text = ngettext("%(count)s unit comes with it", "%(count)s units come with it", count)
            case _:
                return EntryUsage(0, _("On no unit’s card"))
        return EntryUsage(count, text % {"count": count})

    return usage_of
