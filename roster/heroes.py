"""The hero game's part in the pages and routes of a pack."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.entry import PackEntry
from core.wording.numbers import times
from roster.browse import heroes
from roster.browse.hero_cards import HeroCards
from roster.browse.hero_usage import hero_usage
from roster.games import GameRoster
from rules.catalogue import Catalogue
from rules.engine import entries
from rules.engine.terms import MAX_STAGE, STAGE_PERCENT
from rules.forms.entry import HeroForm
from rules.wording.effects import describe
from rules.wording.terms import stat_change


def _describe(entry: PackEntry, catalogue: Catalogue) -> list[str]:
    match entry:
        case entries.PackHero():
            return describe(entry.passive, catalogue)
        case entries.Trait():
            return [stat_change(entry.up, entry.down)]
        case entries.PackSkill() | entries.PackItem() | entries.Terrain() | entries.Hazard() | entries.Buff():
            return describe(entry, catalogue)
    return []


def _rules_context() -> dict[str, Any]:
    stages = range(1, MAX_STAGE + 1)
    return {"stages": [(stage, times(STAGE_PERCENT[stage]), times(STAGE_PERCENT[-stage])) for stage in stages]}


def _workbook_help() -> list[str]:
    return [
        _(
            "Where an entry mentions another, such as a hero’s type or skills, write its name. Put commas between "
            "several."
        ),
        _("In the type chart a row is the defender and a column the attacker. Write 2, 1, ½ or 0; an empty cell is 1."),
        _(
            "A skill’s category is Physical, Special or Effect. An effect skill has no power. Strikes are equally "
            "likely counts, such as 2 2 3."
        ),
        _("In Sets, a row is one build of a hero, and the six stats hold its points."),
        _("An attack has either a power or a fixed damage. A buff with no turns lasts until something ends it."),
        _("Effects are easiest to build on the site. Here each takes one line of its cell, as in these examples:"),
        "when: turn_end, do: heal, percent: 6",
        "when: use, do: status, target: foe, status: burn, chance: 30",
        "do: scale_dealt, percent: 150, only_if: {hp_at_most: 33}",
        _(
            "For anything that effects cannot say, write it under Description and put Yes under Not modelled. Results"
            " then warn that they are not exact."
        ),
    ]


HERO_ROSTER = GameRoster(
    templates="roster/heroes",
    listing=heroes,
    entry_context=heroes.entry_context,
    rules_context=_rules_context,
    form=HeroForm,
    describe=_describe,
    usage=hero_usage,
    workbook_help=_workbook_help,
    api_prefix="",
    api_kinds={
        "heroes": ("Hero", "tisonne"),
        "skills": ("Skill", "cinder-lance"),
        "items": ("Item", "field-rations"),
        "traits": ("Trait", "scholarly"),
        "types": ("Type", "ember"),
        "terrains": ("Terrain", "bloom"),
        "hazards": ("Hazard", "mines"),
        "buffs": ("Buff", "shuttered"),
    },
    new_pack_name=gettext_noop("My game"),
    empty_pack_label=gettext_noop("Nothing: an empty pack"),
    cards=HeroCards,
)
