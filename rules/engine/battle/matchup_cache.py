"""Figures that the computer player measures with the engine, once each, to judge a state without playing it out."""

from collections.abc import Hashable
from typing import Final

from core.odds import Budget
from rules.engine import moments
from rules.engine.battle.dice import MEDIAN, ImaginedDice
from rules.engine.bound import once_bits
from rules.engine.damage import stat_in_play
from rules.engine.matchup import Buffs
from rules.engine.play import allowed_skills
from rules.engine.run import Run
from rules.engine.state import NO_STAGES, SideState, State
from rules.engine.terms import MAX_SKILLS, STATUSES, TEAM_SIZE
from rules.engine.turn import end_turn, enter, priority_of, use_skill

_MAX_KEPT: Final = 20_000
_ALL_SPENT: Final[int] = once_bits("passive") | once_bits("item")
_MEASURE_STEPS: Final = 60


class Attack:
    def __init__(self, damage: int, priority: int, own_gain: int) -> None:
        self.damage = damage
        self.priority = priority
        self.own_gain = own_gain  # the HP that its user gains, or loses if it is negative


NO_ATTACK: Final = Attack(0, 0, 0)


class Pace:
    """What one hero does to one foe, turn after turn."""

    def __init__(self, speed: int, turn_end_gain: int, attacks: list[Attack]) -> None:
        self.speed = speed
        self.turn_end_gain = turn_end_gain
        self.attacks = attacks  # strongest first

    def best_attack(self, foe_hp: int) -> Attack:
        """The earliest attack that downs the foe, or else the strongest."""
        best = self.attacks[0] if self.attacks else NO_ATTACK
        for attack in self.attacks:
            if attack.damage < foe_hp:
                break
            if attack.priority > best.priority:
                best = attack
        return best


class MatchupCache:
    """The measured figures of one pair of teams."""

    def __init__(self, budget: Budget) -> None:
        self._dice = ImaginedDice()
        self._run = Run(budget, self._dice)
        self._profiles: dict[Hashable, int] = {}
        self._paces: dict[str | None, dict[int, list[Pace]]] = {}  # by terrain, then by pair of profiles
        self._hazard_damage: dict[Hashable, int] = {}

    def profile(self, state: State, side: int, member: int) -> int:
        """A small number for all that a hero's pace depends on. Only an active hero has stages and a lock."""
        now, hero = state.side(side), state.side(side).hero(member)
        code = 0
        if member == now.member:
            code = (now.stages ^ NO_STAGES) * 8 + (0 if now.first_skill is None else now.first_skill + 1)
        for skill in range(MAX_SKILLS):
            code = code * 2 + (1 if hero.uses_left(skill) else 0)
        code = (code * 4 + (0 if hero.status == "none" else STATUSES.index(hero.status))) * TEAM_SIZE + member
        code = code * 2 + (1 if hero.has_item else 0)
        buffs, last_skill = _buffs_of(state, side, member), _binding_last_skill(now, member)
        is_plain = not buffs and last_skill is None
        return self._profiles.setdefault(code if is_plain else (code, buffs, last_skill), len(self._profiles))

    def paces(self, state: State, first: int, second: int, profiles: int, terrain: str | None) -> list[Pace]:
        """Each side's pace, between a member of each. `profiles` is `pair_of` theirs."""
        known = self._paces.get(terrain)
        if known is None or len(known) >= _MAX_KEPT:
            known = self._paces[terrain] = {}
        found = known.get(profiles)
        if found is None:
            found = known[profiles] = self._measure(self._trial(state, [first, second], terrain))
        return found

    def hazard_damage(self, state: State, side: int, member: int) -> int:
        """The HP that hazards would take from a benched hero, with a turn of any status that they give."""
        status, has_item = state.side(side).hero(member).status, state.side(side).hero(member).has_item
        key = (side, member, state.side(side).hazards, status, has_item)
        found = self._hazard_damage.get(key)
        if found is None:
            trial = self._fresh(state, [0, member] if side else [member, 0], None)
            hero = trial.side(side)
            hero.hazards, hero.status, hero.has_item = state.side(side).hazards, status, has_item
            trial.update_effects(self._run.budget)
            self._dice.start(MEDIAN)
            enter(self._run, [trial], side)
            if hero.status != status:
                end_turn(self._run, [trial], side)
            found = self._hazard_damage[key] = hero.max_hp - hero.hp
        return found

    def _trial(self, state: State, members: list[int], terrain: str | None) -> State:
        """Start below full HP, so healing is measured, but above any low-HP trigger. No `once` effect is left."""
        trial = self._fresh(state, members, terrain)
        for side, member in enumerate(members):
            hero, now = trial.side(side), state.side(side)
            hero.hp, hero.spent = hero.max_hp - hero.max_hp // 3, _ALL_SPENT
            hero.status, hero.uses = now.hero(member).status, now.hero(member).uses
            hero.has_item, hero.action = now.hero(member).has_item, "attack"
            hero.buffs, hero.last_skill = _buffs_of(state, side, member), _binding_last_skill(now, member)
            if member == now.member:
                hero.stages, hero.first_skill = now.stages, now.first_skill
        trial.update_effects(self._run.budget)
        return trial

    def _fresh(self, state: State, members: list[int], terrain: str | None) -> State:
        """Made from the teams alone, so that a figure does not depend on the state that first asked for it."""
        trial = state.fight.start(self._run.budget, terrain, 2)
        for side, member in enumerate(members):
            if member:
                trial.send_in(side, member, self._run.budget)
            hero = trial.side(side)
            hero.hp, hero.stages, hero.shield, hero.buffs = hero.max_hp, NO_STAGES, 0, ()
            hero.first_skill = hero.last_skill = None
        trial.update_effects(self._run.budget)
        return trial

    def _measure(self, trial: State) -> list[Pace]:
        run, later = self._run, trial.copy()
        run.budget.spend(_MEASURE_STEPS)
        self._dice.start(MEDIAN)
        end_turn(run, [later], 0)
        paces = []
        for side in range(2):
            skills = [
                skill for skill in allowed_skills(run, trial, side) if trial.matchup.skills[side][skill].is_attack
            ]
            attacks = sorted([self._attack(trial, side, skill) for skill in skills], key=lambda each: -each.damage)
            gain = later.side(side).hp - trial.side(side).hp
            paces.append(Pace(stat_in_play(run, trial, side, "speed"), gain, attacks))
        return paces

    def _attack(self, trial: State, side: int, skill: int) -> Attack:
        after = trial.copy()
        self._dice.start(MEDIAN)
        self._run.tallies, self._run.has_used, turns = "damage", False, 0
        while not self._run.has_used and turns < 2:  # a skill that charges is first cancelled
            use_skill(self._run, [after], side, skill)
            turns += 1
        priority = priority_of(self._run, trial, side, skill)
        return Attack(after.tally // turns, priority, after.side(side).hp - trial.side(side).hp)


def _buffs_of(state: State, side: int, member: int) -> Buffs:
    """A benched hero would hold only its side's."""
    now = state.side(side)
    return now.buffs if member == now.member or not now.buffs else state.side_buffs(side)


def _binding_last_skill(now: SideState, member: int) -> int | None:
    """The active hero's last skill, if a restriction may read it."""
    return now.last_skill if member == now.member and now.effects.at(moments.RESTRICT) else None


def pair_of(first_profile: int, second_profile: int) -> int:
    return first_profile * 1_000_003 + second_profile
