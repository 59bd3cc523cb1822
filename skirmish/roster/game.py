"""The skirmish game's part in the pages and routes of a pack."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.schemas import JsonDict
from packs.cells import Lines
from roster.games import GameRoster
from skirmish.packs.phrases import BonusesCell, FacesCell, SpecialsCell
from skirmish.roster import entry, listing
from skirmish.roster.cards import UnitCards
from skirmish.roster.forms import CardForm
from skirmish.roster.usage import card_usage
from skirmish.wording.effects import describe

_EXAMPLES: tuple[tuple[Lines, JsonDict], ...] = (
    (BonusesCell(), {"do": "attribute", "attribute": "strength", "by": 1}),
    (BonusesCell(), {"do": "die", "die": "green", "by": 1, "weapons": ["rifle"], "reach": "aura"}),
    (BonusesCell(), {"do": "immune", "to": "poisoned"}),
    (SpecialsCell(), {"do": "condition", "condition": "on_fire", "bottles": 2}),
    (SpecialsCell(), {"do": "damage", "by": 1, "stars": 1}),
    (FacesCell(), {"minus": 1, "bottles": 1, "count": 2}),
)


def _workbook_help() -> list[str]:
    return [
        _("Write a unit’s faction and own weapons by name, with commas between several. No faction means neutral."),
        _("Under each skill, write the attribute that it is tested on. Leave it empty if the unit lacks that skill."),
        _("A ruler is a colour or its inches. Armor may be written as on a card: 3+1 also fills in the strong armor."),
        _("Bonuses, special effects and a die’s faces each take one line of their cell, as in these examples:"),
        *(cell.write_line(item) for cell, item in _EXAMPLES),
        _(
            "For a rule that these cannot say, write it under Description and put Yes under Not modelled. Results then "
            "warn that they are not exact."
        ),
    ]


SKIRMISH_ROSTER = GameRoster(
    templates="skirmish/roster",
    listing=listing,
    entry_context=entry.entry_context,
    rules_context=dict,
    form=CardForm,
    describe=lambda card, catalogue: describe(card),
    usage=card_usage,
    workbook_help=_workbook_help,
    api_prefix="Skirmish",
    api_kinds={
        "dice": ("Die", "black"),
        "factions": ("Faction", "haulers"),
        "units": ("Unit", "harpooner"),
        "weapons": ("Weapon", "boathook"),
        "armors": ("Armor", "cork-jacket"),
        "power_armors": ("PowerArmor", "brass-lobster"),
        "mods": ("Mod", "sextant-sight"),
        "leaders": ("Leader", "cool-head"),
    },
    new_pack_name=gettext_noop("My cards"),
    empty_pack_label=gettext_noop("Nothing but the six dice"),
    cards=UnitCards,
)
