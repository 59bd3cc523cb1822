"""The template context of a battle's position, for the battle and replay pages."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import gettext as _

from battles.forecast import skill_figures, switch_hits
from battles.log import Log
from battles.record import BattleRecord, PlayedBattle
from battles.wording import Narrator
from core.pages.links import Pair
from core.pages.responses import Context
from core.pages.svg import bar_width
from core.wording.faults import fault_message
from core.wording.names import capitalized, name_of
from core.wording.numbers import all_of, percent, signed
from rules.display.labels import effects_text, type_chip
from rules.display.links import PREFIXES, duel_address
from rules.engine.battle.happenings import BattleEvent
from rules.engine.battle.match import Battle
from rules.engine.battle.position import NO_SKILL, PASS, SWITCH, seat
from rules.engine.battle.present import side_of, stages_of
from rules.engine.battle.referee import allowed_skills
from rules.engine.scenario import Loadout
from rules.engine.terms import EXHAUSTION_PERCENT, SIDES
from rules.wording.terms import stat_name, status_name
from teambuilder.display import full_cards


def board_context(
    record: BattleRecord,
    played: PlayedBattle,
    latest: list[BattleEvent],
    own_sides: Sequence[int],
    chosen: Mapping[int, int],
) -> Context:
    """Return the board. The visitor plays `own_sides`, and `chosen` holds a choice that waits for the other side's."""
    position, catalogue, narrator = played.battle.position, record.catalogue, Narrator(record, len(own_sides) == 1)
    terrain = catalogue.terrains[position.terrain] if position.terrain else None
    both_stand = all(position.hp[each] for each in position.active)
    sides = [_SidePanel(record, played.battle, narrator, s).context(s in own_sides, chosen.get(s)) for s in SIDES]
    log = Log(played.log, record, narrator)
    return {
        "section": "battle",
        "catalogue": catalogue,
        "position": position,
        "teams": narrator.teams,
        "ending": _result_text(position.winner, narrator),
        "terrain": terrain and {"name": name_of(terrain), "text": effects_text(terrain, catalogue)},
        "sides": sides,
        "awaited": all_of([side["name"] for side in sides if side["must_choose"]]),
        "latest": Log(latest, record, narrator).lines,
        "turns": log.turns,
        "is_log_cut": log.is_cut or played.battle.dropped > 0,
        "exhaustion": percent(EXHAUSTION_PERCENT),
        "calculator_address": _calculator_address(record, played.battle) if both_stand else "",
        "warnings": [fault_message(fault) for fault in record.warnings],
    }


class _SidePanel:
    def __init__(self, record: BattleRecord, battle: Battle, narrator: Narrator, side: int) -> None:
        self._catalogue, self._team, self._side = record.catalogue, record.teams[side], side
        self._battle, self._position, self._narrator = battle, battle.position, narrator
        self._team_name = record.names[side]

    def context(self, is_own: bool, chosen: int | None) -> Context:
        position, side, catalogue = self._position, self._side, self._catalogue
        legal = self._battle.legal[side] if is_own else []
        heroes = list(self._heroes(legal, chosen))
        stages = stages_of(position, side)
        return {
            "number": side,
            "name": self._narrator.teams[side],
            "team_name": self._team_name if self._narrator.against_computer else None,
            "must_choose": bool(legal) and chosen is None and not (position.awaits_replacement and PASS in legal),
            "is_own": is_own and not position.over,
            "must_replace": bool(legal) and not position.hp[position.active[side]],
            "active": heroes[position.member(side)],
            "heroes": heroes,
            "has_switch_hits": any(hero["hits"] for hero in heroes),
            "has_inexact_hits": any(hits.figure.endswith("*") for hero in heroes for hits in hero["hits"] or ()),
            "speed": self._battle.arena.speeds(position)[side],
            "stages": [(f"{stat_name(stat)} {signed(by)}", by > 0) for stat, by in stages.items() if by],
            "hazards": [
                (name_of(catalogue.hazards[slug]), layers, effects_text(catalogue.hazards[slug], catalogue))
                for slug, layers in position.layers[side]
            ],
            "skills": list(self._skills(legal, chosen)),
            "pass": PASS in legal and not position.awaits_replacement and self._button(PASS, legal, chosen),
            "is_exhausted": position.is_exhausted(side),
        }

    def _heroes(self, legal: list[int], chosen: int | None) -> Iterator[Context]:
        arena, position, side = self._battle.arena, self._position, self._side
        foe_stands = position.hp[position.active[1 - side]]
        for index, card in enumerate(full_cards(self._team, self._catalogue)):
            each = seat(side, index)
            hp, max_hp, status = position.hp[each], arena.heroes[each].side.stats["hp"], position.status[each]
            yield card | {
                **self._button(SWITCH + index, legal, chosen),
                "name": self._narrator.members[side][index],
                "is_active": each == position.active[side],
                "hits": switch_hits(arena, position, side, index) if foe_stands and SWITCH + index in legal else None,
                "hp": hp,
                "max_hp": max_hp,
                "bar": bar_width(hp, max_hp),
                "is_low": hp <= max_hp / 4,
                "status": capitalized(status_name(status)) if status != "none" and hp else "",
            }

    def _skills(self, legal: list[int], chosen: int | None) -> Iterator[Context]:
        arena, position, side = self._battle.arena, self._position, self._side
        both_stand, allowed = all(position.hp[each] for each in position.active), allowed_skills(arena, position, side)
        for index, skill in enumerate(self._team[position.member(side)].skills):
            left = position.uses[position.active[side]][index]
            yield self._button(index, legal, chosen) | {
                "name": name_of(skill),
                "type": type_chip(skill.type, self._catalogue),
                "uses": f"{left}/{skill.uses}",
                "text": effects_text(skill, self._catalogue),
                "barred": "" if index in allowed else self._restriction_text(index) if left else _("No use left"),
                "figures": skill_figures(arena, position, side, index)
                if both_stand and left and not position.over
                else None,
            }

    def _restriction_text(self, skill: int) -> str:
        arena, position, side = self._battle.arena, self._position, self._side
        duel, branch = arena.duel(position, 0, NO_SKILL), position.branch(0)
        bars = {
            "attacks": not self._team[position.member(side)].skills[skill].power,
            "one_skill": position.first_skill[side] not in (NO_SKILL, skill),
        }
        names = [
            self._narrator.source(held.source, (position.member(0), position.member(1)))[1]
            for held in duel.held(branch, side, "restrict")
            if bars[held.effect.to] and held.holds(branch, duel.max_hp)
        ]
        return _("Restricted by %(source)s") % {"source": all_of(list(dict.fromkeys(names)))}

    def _button(self, choice: int, legal: list[int], chosen: int | None) -> Context:
        return {"choice": choice, "is_legal": choice in legal, "is_chosen": choice == chosen}


def _result_text(winner: int | None, narrator: Narrator) -> str:
    if winner is None:
        return _("Draw")
    if narrator.against_computer:
        return _("Computer wins") if winner else _("You win")
    return _("%(team)s wins") % {"team": narrator.teams[winner]}


def _calculator_address(record: BattleRecord, battle: Battle) -> str:
    """Link to this duel, without used-up skills, and without hazards, which would make the heroes enter again."""
    position, loadouts = battle.position, []
    more: list[Pair] = []
    if position.terrain:
        more += [("terrain", position.terrain), ("terrain_turns", position.terrain_turns)]
    for side in SIDES:
        active = position.active[side]
        usable = [
            pair for pair in zip(battle.arena.heroes[active].skills, position.uses[active], strict=True) if pair[1]
        ]
        loadouts.append(Loadout(side_of(battle.arena, position, side), [skill for skill, _left in usable]))
        more += [
            (f"{PREFIXES[side]}.skill{n}.uses_left", left) for n, (s, left) in enumerate(usable, 1) if left < s.uses
        ]
    return duel_address(record.catalogue, loadouts[0], loadouts[1], *more)
