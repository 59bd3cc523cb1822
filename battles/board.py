"""The template context of a battle's position, for the battle and replay pages."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.translation import gettext as _

from battles.forecast import skill_figures, switch_hits
from battles.last_turn import actions_of, motion_of
from battles.log import Log
from battles.record import BattleRecord, PlayedBattle
from battles.skill_text import skill_text
from battles.wording import Narrator
from core.pages.links import Pair
from core.pages.responses import Context
from core.pages.svg import bar_width
from core.wording.faults import fault_message
from core.wording.names import capitalized, name_of
from core.wording.numbers import all_of, percent, signed
from rules.catalogue import Catalogue
from rules.display.icons import HAZARD_ICON, SHIELD_ICON, STATUS_ICONS, TERRAIN_ICON, buff_icon
from rules.display.labels import effects_text
from rules.display.links import PREFIXES, calculator_link
from rules.engine.battle.battle import Battle
from rules.engine.battle.present import side_for_link, stages_of
from rules.engine.damage import stat_in_play
from rules.engine.entries import Terrain
from rules.engine.events import Event
from rules.engine.play import allowed_skills, restrictions_on
from rules.engine.scenario import Loadout
from rules.engine.terms import EXHAUSTION_PERCENT, PASS, SIDES, SWITCH
from rules.wording.terms import stat_name, status_name
from teambuilder.against import pasted_reference
from teambuilder.display import full_cards, skill_chip
from teambuilder.lineup import Lineup

FIELD_ICONS = {"shield": SHIELD_ICON, "hazard": HAZARD_ICON, "terrain": TERRAIN_ICON}


def board_context(
    record: BattleRecord,
    played: PlayedBattle,
    latest: list[Event],
    own_sides: Sequence[int],
    chosen: Mapping[int, int],
) -> Context:
    """Return the board. The visitor plays `own_sides`, and `chosen` holds a choice that waits for the other side's."""
    state, catalogue, narrator = played.battle.state, record.catalogue, Narrator(record, len(own_sides) == 1)
    terrain = catalogue.terrains[state.terrain] if state.terrain else None
    sides = [_SidePanel(record, played.battle, narrator, s).context(s in own_sides, chosen.get(s)) for s in SIDES]
    for side in SIDES:
        sides[side]["motion"] = motion_of(latest, side, state.side(side).member)
    log = Log(played.log, record, narrator)
    return {
        "section": "battle",
        "catalogue": catalogue,
        "position": state,
        "teams": narrator.teams,
        "ending": _result_text(state.winner, narrator),
        "terrain": terrain and _terrain_context(terrain, catalogue),
        "icons": FIELD_ICONS,
        "choice_count": len(played.battle.choices),
        "sides": sides,
        "actions": actions_of(latest, record, narrator),
        "turns": log.turns,
        "is_log_cut": log.is_cut or played.battle.dropped > 0,
        "exhaustion": percent(EXHAUSTION_PERCENT),
        "calculator_address": _calculator_address(record, played.battle) if state.both_stand else "",
        "warnings": [fault_message(fault) for fault in record.warnings],
    }


class _SidePanel:
    def __init__(self, record: BattleRecord, battle: Battle, narrator: Narrator, side: int) -> None:
        self._catalogue, self._team, self._side = record.catalogue, record.teams[side], side
        self._battle, self._state, self._narrator = battle, battle.state, narrator
        self._team_name = record.names[side]

    def context(self, is_own: bool, chosen: int | None) -> Context:
        state, side, catalogue = self._state, self._side, self._catalogue
        legal = self._battle.legal[side] if is_own else []
        heroes = list(self._heroes(legal, chosen))
        now = state.side(side)
        return {
            "number": side,
            "name": self._narrator.teams[side],
            "team_name": self._team_name if self._narrator.against_computer else None,
            "must_choose": bool(legal) and chosen is None and not (state.awaits_replacement and PASS in legal),
            "is_own": is_own and not state.over,
            "must_replace": is_own and state.awaits_replacement and state.awaits(side),
            "is_leaving": now.must_switch,
            "no_switch": self._no_switch_text() if is_own else "",
            "active": heroes[now.member],
            "heroes": heroes,
            "speed": stat_in_play(self._battle.run, state, side, "speed"),
            "stages": [(f"{stat_name(stat)} {signed(by)}", by > 0) for stat, by in stages_of(now).items() if by],
            "shield": now.hp and now.shield,
            "buffs": list(self._buffs()),
            "hazards": [
                (name_of(catalogue.hazards[slug]), layers, effects_text(catalogue.hazards[slug], catalogue))
                for slug, layers in now.hazards
            ],
            "skills": list(self._skills(legal, chosen)),
            "pass": PASS in legal and not state.awaits_replacement and self._button(PASS, legal, chosen),
            "is_exhausted": not now.uses,
        }

    def _heroes(self, legal: list[int], chosen: int | None) -> Iterator[Context]:
        state, side = self._state, self._side
        now, foe_stands = state.side(side), state.side(1 - side).hp
        for index, card in enumerate(full_cards(self._team, self._catalogue)):
            hp, max_hp, status = now.hero(index).hp, state.fight.stats(side, index)["hp"], now.hero(index).status
            yield card | {
                **self._button(SWITCH + index, legal, chosen),
                "name": self._narrator.members[side][index],
                "is_active": index == now.member,
                "hits": switch_hits(state, side, index) if foe_stands and SWITCH + index in legal else None,
                "hp": hp,
                "max_hp": max_hp,
                "bar": bar_width(hp, max_hp),
                "shield_bar": bar_width(now.shield if index == now.member and hp else 0, max_hp),
                "has_lost_item": bool(card["item"]) and not now.hero(index).has_item,
                "health": "low" if hp <= max_hp / 4 else "half" if hp <= max_hp / 2 else "high",
                "status_icon": STATUS_ICONS.get(status),
                "status": capitalized(status_name(status)) if status != "none" and hp else "",
            }

    def _buffs(self) -> Iterator[Context]:
        """A fallen hero keeps its own buffs until it is replaced, but they no longer matter."""
        now = self._state.side(self._side)
        for slug, turns in now.buffs:
            if (buff := self._catalogue.buffs[slug]).scope == "side" or now.hp:
                yield {
                    "name": name_of(buff),
                    "icon": buff_icon(buff),
                    "turns": turns,
                    "is_of_side": buff.scope == "side",
                    "text": effects_text(buff, self._catalogue),
                }

    def _skills(self, legal: list[int], chosen: int | None) -> Iterator[Context]:
        state, side = self._state, self._side
        now, allowed = state.side(side), allowed_skills(self._battle.run, state, side)
        for index, skill in enumerate(self._team[now.member].skills):
            left = now.uses_left(index)
            barred_by = all_of(self._restrictors(index)) if left and index not in allowed else ""
            yield skill_chip(skill, self._catalogue) | {
                **self._button(index, legal, chosen),
                "uses_left": left,
                "uses": skill.uses,
                "text": skill_text(skill, self._catalogue),
                "is_barred": index not in allowed,
                "barred_by": barred_by,
                "figures": skill_figures(state, side, index) if state.both_stand and left and not state.over else None,
            }

    def _no_switch_text(self) -> str:
        state = self._state
        if state.over or state.awaits_replacement or not state.side(self._side).reserves():
            return ""
        names = self._restrictors(None)
        return _("It cannot switch out, because of %(source)s.") % {"source": all_of(names)} if names else ""

    def _restrictors(self, skill: int | None) -> list[str]:
        """Name what forbids that skill, or, with none, a switch."""
        restrictions = restrictions_on(self._battle.run, self._state, self._side, skill)
        return list(dict.fromkeys(self._narrator.source(each.source, self._state.members)[1] for each in restrictions))

    def _button(self, choice: int, legal: list[int], chosen: int | None) -> Context:
        return {"choice": choice, "is_legal": choice in legal, "is_chosen": choice == chosen}


def _terrain_context(terrain: Terrain, catalogue: Catalogue) -> Context:
    """A terrain has no colour of its own, so the stage takes that of the first type that it favours or spares."""
    conditions = (effect.only_if for effect in terrain.effects if effect.only_if)
    types = (slug for each in conditions for slug in each.skill_type or each.type or each.not_type or ())
    return {"name": name_of(terrain), "text": effects_text(terrain, catalogue), "type": next(types, "")}


def _result_text(winner: int | None, narrator: Narrator) -> str:
    if winner is None:
        return _("Draw")
    if narrator.against_computer:
        return _("Computer wins") if winner else _("You win")
    return _("%(team)s wins") % {"team": narrator.teams[winner]}


def _calculator_address(record: BattleRecord, battle: Battle) -> str:
    """Link to this duel, without used-up skills, and without hazards, which would make the heroes enter again."""
    state, loadouts = battle.state, []
    more: list[Pair] = []
    if state.terrain:
        more += [("terrain", state.terrain), ("terrain_turns", state.terrain_turns)]
    for side in SIDES:
        now = state.side(side)
        skills = enumerate(record.teams[side][now.member].skills)
        usable = [(skill, left) for place, skill in skills if (left := now.uses_left(place))]
        loadouts.append(Loadout(side_for_link(state, side), [skill for skill, _left in usable]))
        more += [
            (f"{PREFIXES[side]}.skill{n}.uses_left", left) for n, (s, left) in enumerate(usable, 1) if left < s.uses
        ]
        team = Lineup(record.catalogue, record.names[side], None, record.teams[side])
        more.append((f"{PREFIXES[side]}.team", pasted_reference(team)))
    return calculator_link(record.catalogue, loadouts[0], loadouts[1], *more)
