"""Ready-made effects, to start from."""

from typing import NamedTuple

from django.utils.translation import gettext_noop

from core.schemas import JsonDict
from rules.cells import Effects
from rules.engine.effects.base import Holder


class Recipe(NamedTuple):
    label: str  # not yet translated
    effects: str  # as a spreadsheet writes them. {type}, {terrain} and {hazard} stand for entries of the pack

    @property
    def size(self) -> int:
        return self.effects.count(";") + 1

    def effects_for(self, **names: str) -> list[JsonDict]:
        text = self.effects
        for key, slug in names.items():
            text = text.replace(f"{{{key}}}", f'"{slug}"')
        return Effects().read(text)


RECIPES: dict[Holder, dict[str, Recipe]] = {
    "hero": {
        "regenerate": Recipe(gettext_noop("Heals at the end of the turn"), "when: turn_end, do: heal, percent: 6"),
        "desperate": Recipe(
            gettext_noop("More damage at low HP"), "do: scale_dealt, percent: 150, only_if: {hp_at_most: 33}"
        ),
        "specialist": Recipe(
            gettext_noop("More damage with one type"), "do: scale_dealt, percent: 120, only_if: {skill_type: {type}}"
        ),
        "reckless": Recipe(
            gettext_noop("More damage, at a cost in HP"),
            "do: scale_dealt, percent: 130; when: use, do: hurt, percent: 10, only_if: {category: [physical, special]}",
        ),
        "strong": Recipe(gettext_noop("Multiplies a stat"), "do: scale_stat, stat: attack, percent: 150"),
        "committed": Recipe(
            gettext_noop("A higher stat, but only one skill"),
            "do: scale_stat, stat: attack, percent: 150; do: restrict, to: one_skill",
        ),
        "resistant": Recipe(
            gettext_noop("Less damage from one type"), "do: scale_taken, percent: 50, only_if: {skill_type: {type}}"
        ),
        "untouchable": Recipe(
            gettext_noop("Immune to one type"), "do: immune, to: attacks, only_if: {skill_type: {type}}"
        ),
        "healthy": Recipe(gettext_noop("Immune to a status"), "do: immune, to: poison"),
        "sturdy": Recipe(
            gettext_noop("Survives a strike at full HP"), "do: endure, once: true, only_if: {hp_at_least: 100}"
        ),
        "snack": Recipe(
            gettext_noop("Heals once at low HP"),
            "when: hp_lost, do: heal, percent: 25, once: true, only_if: {hp_at_most: 50}",
        ),
        "thorny": Recipe(gettext_noop("Hurts whoever strikes it"), "when: struck, do: hurt, target: foe, percent: 12"),
        "imposing": Recipe(
            gettext_noop("Lowers the foe’s stat on entry"), "when: enter, do: stage, target: foe, stat: attack, by: -1"
        ),
        "herald": Recipe(gettext_noop("Starts a terrain on entry"), "when: enter, do: terrain, terrain: {terrain}"),
    },
    "skill": {
        "burn": Recipe(
            gettext_noop("May burn the foe"), "when: use, do: status, target: foe, status: burn, chance: 30"
        ),
        "poison": Recipe(gettext_noop("Poisons the foe"), "when: use, do: status, target: foe, status: poison"),
        "boost": Recipe(gettext_noop("Raises its user’s stat"), "when: use, do: stage, stat: attack, by: 1"),
        "weaken": Recipe(
            gettext_noop("Lowers the foe’s stat"), "when: use, do: stage, target: foe, stat: defense, by: -1"
        ),
        "heal": Recipe(gettext_noop("Heals its user"), "when: use, do: heal, percent: 50"),
        "drain": Recipe(gettext_noop("Drains HP"), "when: use, do: drain, percent: 50"),
        "recoil": Recipe(gettext_noop("Has recoil"), "when: use, do: recoil, percent: 33"),
        "finisher": Recipe(
            gettext_noop("More damage on a foe with a status"),
            "do: scale_dealt, percent: 200, only_if: {foe_status: [poison, burn]}",
        ),
        "terrain": Recipe(gettext_noop("Starts a terrain"), "when: use, do: terrain, terrain: {terrain}"),
        "hazard": Recipe(gettext_noop("Lays a hazard"), "when: use, do: hazard, hazard: {hazard}"),
    },
    "terrain": {
        "regenerate": Recipe(gettext_noop("Heals at the end of the turn"), "when: turn_end, do: heal, percent: 6"),
        "wear": Recipe(gettext_noop("Hurts at the end of the turn"), "when: turn_end, do: hurt, percent: 6"),
        "specialist": Recipe(
            gettext_noop("More damage with one type"), "do: scale_dealt, percent: 130, only_if: {skill_type: {type}}"
        ),
    },
    "buff": {},
    "hazard": {
        "hurt": Recipe(gettext_noop("Hurts on entry"), "when: enter, do: hurt, percent: 12"),
        "poison": Recipe(gettext_noop("Poisons on entry"), "when: enter, do: status, status: poison"),
        "slow": Recipe(gettext_noop("Lowers a stat on entry"), "when: enter, do: stage, stat: speed, by: -1"),
    },
}
