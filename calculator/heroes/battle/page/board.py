"""A position, as the battle and replay pages show it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from calculator.heroes.battle.narrator import Narrator
from calculator.heroes.battle.page.opened import Played
from calculator.heroes.battle.record import Record
from pages.geometry import width
from rules.heroes.battle.happenings import Happening
from rules.heroes.battle.match import Battle
from rules.heroes.battle.position import PASS, SWITCH, seat
from rules.heroes.battle.present import count_of, side_of, stages_of
from rules.heroes.battle.referee import allowed_skills
from rules.heroes.scenario import Loadout
from rules.heroes.terms import MAX_SKILLS, SIDES
from rules.odds import REQUEST_STEPS, Budget, WorkLimit
from rules.page.build import what_it_does
from rules.page.figures import figures
from rules.page.labels import type_chip
from rules.page.link import PREFIXES, Pair, duel_address
from rules.wording.faults import fault_message
from rules.wording.numbers import signed
from rules.wording.terms import capitalized, name_of, stat_name, status_name
from teambuilder.heroes.page.cards import full_cards

Context = dict[str, Any]

_COUNT_STEPS = REQUEST_STEPS // (4 * MAX_SKILLS)
_LOW_HP = 4  # a quarter


def board(
    record: Record, played: Played, latest: list[Happening], own_sides: Sequence[int], chosen: Mapping[int, int]
) -> Context:
    """`own_sides` are those that the visitor plays, and `chosen` holds a choice that waits for the other."""
    position, catalogue, narrator = played.battle.position, record.catalogue, Narrator(record)
    terrain = catalogue.terrains[position.terrain] if position.terrain else None
    both_stand = all(position.hp[each] for each in position.active)
    sides = [_Side(record, played.battle, narrator, side) for side in SIDES]
    return {
        "section": "battle",
        "catalogue": catalogue,
        "position": position,
        "teams": narrator.teams,
        "winner": None if position.winner is None else narrator.teams[position.winner],
        "terrain": terrain and {"name": name_of(terrain), "text": what_it_does(terrain, catalogue)},
        "sides": [each.context(side in own_sides, chosen.get(side)) for side, each in enumerate(sides)],
        "latest": _lines(latest, narrator),
        "turns": [(turn, _lines(list(group), narrator)) for turn, group in groupby(played.log, lambda h: h.turn)][::-1],
        "calculator_address": _calculator_address(record, played.battle) if both_stand else "",
        "warnings": [fault_message(fault) for fault in record.warnings],
    }


class _Side:
    def __init__(self, record: Record, battle: Battle, narrator: Narrator, side: int) -> None:
        self._catalogue, self._team, self._side = record.catalogue, record.teams[side], side
        self._battle, self._position, self._narrator = battle, battle.position, narrator

    def context(self, is_own: bool, chosen: int | None) -> Context:
        position, side, catalogue = self._position, self._side, self._catalogue
        legal = self._battle.legal[side] if is_own else []
        heroes = list(self._heroes(legal, chosen))
        stages = stages_of(position, side)
        return {
            "number": side,
            "name": self._narrator.teams[side],
            "is_own": is_own and not position.over,
            "must_replace": bool(legal) and not position.hp[position.active[side]],
            "active": heroes[position.member(side)],
            "heroes": heroes,
            "speed": self._battle.arena.speeds(position)[side],
            "stages": [(f"{stat_name(stat)} {signed(by)}", by > 0) for stat, by in stages.items() if by],
            "hazards": [
                (name_of(catalogue.hazards[slug]), layers, what_it_does(catalogue.hazards[slug], catalogue))
                for slug, layers in position.layers[side]
            ],
            "skills": list(self._skills(legal, chosen)),
            "pass": PASS in legal and not position.awaits_replacement and self._button(PASS, legal, chosen),
            "is_exhausted": position.is_exhausted(side),
        }

    def _heroes(self, legal: list[int], chosen: int | None) -> Iterator[Context]:
        position = self._position
        for index, card in enumerate(full_cards(self._team, self._catalogue)):
            each = seat(self._side, index)
            hp, max_hp, status = (
                position.hp[each],
                self._battle.arena.heroes[each].side.stats["hp"],
                position.status[each],
            )
            yield (
                card
                | self._button(SWITCH + index, legal, chosen)
                | {
                    "name": self._narrator.members[self._side][index],
                    "is_active": each == position.active[self._side],
                    "hp": hp,
                    "max_hp": max_hp,
                    "bar": width(hp, max_hp),
                    "is_low": hp * _LOW_HP <= max_hp,
                    "status": capitalized(status_name(status)) if status != "none" and hp else "",
                }
            )

    def _skills(self, legal: list[int], chosen: int | None) -> Iterator[Context]:
        arena, position, side = self._battle.arena, self._position, self._side
        both_stand, allowed = all(position.hp[each] for each in position.active), allowed_skills(arena, position, side)
        for index, skill in enumerate(self._team[position.member(side)].skills):
            left = position.uses[position.active[side]][index]
            yield self._button(index, legal, chosen) | {
                "name": name_of(skill),
                "type": type_chip(skill.type, self._catalogue),
                "uses": f"{left}/{skill.uses}",
                "text": what_it_does(skill, self._catalogue),
                "barred": "" if index in allowed else _("Restricted") if left else _("No use left"),
                "figures": self._figures(index) if both_stand and left and not position.over else None,
            }

    def _figures(self, skill: int) -> Context:
        try:
            return figures(
                count_of(self._battle.arena, self._position, self._side, skill, Budget(_COUNT_STEPS)).finish()
            )
        except WorkLimit:
            return {"hits": _("too complex")}

    def _button(self, choice: int, legal: list[int], chosen: int | None) -> Context:
        return {"choice": choice, "is_legal": choice in legal, "is_chosen": choice == chosen}


def _lines(happenings: list[Happening], narrator: Narrator) -> list[tuple[str, int | None, str]]:
    """A chance that did not come up is no news in a battle."""
    return [(h.kind, h.side, narrator.text(h)) for h in happenings if h.kind != "no_luck"]


def _calculator_address(record: Record, battle: Battle) -> str:
    """Without the hazards, which there would make the heroes enter again, or the skills that have no use left."""
    position, loadouts = battle.position, []
    more: list[Pair] = [("terrain", position.terrain), ("terrain_turns", position.terrain_turns)] * bool(
        position.terrain
    )
    for side in SIDES:
        active = position.active[side]
        kept = [pair for pair in zip(battle.arena.heroes[active].skills, position.uses[active], strict=True) if pair[1]]
        loadouts.append(Loadout(side_of(battle.arena, position, side), [skill for skill, _left in kept]))
        more += [(f"{PREFIXES[side]}.skill{n}.uses_left", left) for n, (s, left) in enumerate(kept, 1) if left < s.uses]
    return duel_address(record.catalogue, loadouts[0], loadouts[1], *more)
