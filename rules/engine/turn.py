"""The steps of a turn: who goes first, entering, using a skill, and the end of the turn.

Each takes a list of weighted states, may change them in place, and returns all that they have become.
"""

from typing import Final

from core.odds import merge, refine
from rules.engine import moments
from rules.engine.bound import EXHAUSTION, STATUS_LOSS
from rules.engine.damage import stat_in_play, strike_damage
from rules.engine.damage_cache import CachedStrike
from rules.engine.firing import fire, fire_effects, fire_on_some
from rules.engine.matchup import Buffs, Matchup, SkillUse
from rules.engine.order import place
from rules.engine.run import Run
from rules.engine.scenario import Side
from rules.engine.state import Hazards, State
from rules.engine.terms import ATTACKER, DEFENDER

_DAMAGE_STEPS: Final = 3


def by_first_mover(run: Run, states: list[State], rank: int, second_rank: int) -> list[list[State]]:
    """For each side, the states where it goes first: by its rank, then by speed in play, then by a coin."""
    if rank != second_rank:  # no speed needs working out
        return [states, []] if place(rank, 0, second_rank, 0) == "first" else [[], states]
    ahead: list[list[State]] = [[], []]
    tied = []
    for state in states:
        speed, second_speed = stat_in_play(run, state, 0, "speed"), stat_in_play(run, state, 1, "speed")
        if (found := place(rank, speed, second_rank, second_speed)) == "tie":
            tied.append(state)
        else:
            ahead[0 if found == "first" else 1].append(state)
    if tied:
        run.dice.begin("tie", 0)
        for side, winners in enumerate(run.dice.split(tied, 1, 2, "coin")):
            ahead[side] += winners
            for state in winners:
                run.note("coin", state, side)
    return ahead


def enter(run: Run, states: list[State], side: int) -> list[State]:
    run.dice.begin("enter", side)
    groups: dict[tuple[Matchup, Hazards], list[State]] = {}
    for state in states:
        groups.setdefault((state.matchup, _hazards_met(run, state, side)), []).append(state)
    arrived: list[State] = []
    for (matchup, hazards), group in groups.items():
        for hazard, layers in hazards:
            group = fire_effects(run, group, matchup.hazard_effects(side, hazard, run.budget) * layers)
        arrived += group
    return fire(run, arrived, side, moments.ENTER)


def enter_attacker_first(run: Run, states: list[State], sides: tuple[Side, Side]) -> list[State]:
    """The entries of a KO count or a sequence, for the sides that are marked as entering. A battle's go by speed."""
    if sides[ATTACKER].entering:
        states = enter(run, states, ATTACKER)
    return enter(run, states, DEFENDER) if sides[DEFENDER].entering else states


def _hazards_met(run: Run, state: State, side: int) -> Hazards:
    hero = state.side(side)
    if not hero.hp or state.over:
        return ()
    run.note("enter", state, side)
    if hero.hazards and (immunity := run.first_that_holds(state, side, moments.IMMUNE_TO_HAZARDS)):
        run.note("blocked", state, side, immunity.source, None, "hazards")
        return ()
    return hero.hazards


def priority_of(run: Run, state: State, side: int, skill: int) -> int:
    """The skill's priority as the turn starts, once both sides' actions are set."""
    use = run.use = state.matchup.skills[side][skill]
    priority = use.priority
    for shift in run.all_that_hold(state, side, moments.SHIFT_PRIORITY):
        priority += shift.by
    run.use = None
    return max(-1, min(priority, 1))


def use_skill(run: Run, states: list[State], side: int, skill: int) -> list[State]:
    """That side uses the skill, in the states where its hero stands. All the states have one matchup."""
    if not states:
        return states
    use = run.use = states[0].matchup.skills[side][skill]
    run.dice.begin("use", side)
    tracks_skills_used = states[0].matchup.reads_skills_used[side]
    for state in states:
        if (user := state.side(side)).hp and not state.over:
            user.action = "done"
            if tracks_skills_used:
                user.last_skill = skill
    striking: list[State] = []
    used: list[State] = []  # where its `use` effects fire
    untouched: list[State] = []
    for state in fire(run, states, side, moments.BEFORE_USE):
        if not _spend_use(run, state, use, tracks_skills_used):
            untouched.append(state)
        elif not use.is_attack or not state.side(1 - side).hp:
            used.append(state)
        elif (stopped := _stop_if_immune(run, state, use)) is not None:
            untouched += stopped
        else:
            striking.append(state)
    if striking:
        struck = _strike(run, striking, use) if use.strikes_once else _draw_strikes(run, striking, use)
        used = used + struck if used else struck
    used = fire(run, used, side, moments.USE)
    for state in used:
        state.hp_taken = 0
    run.use = None
    return used + untouched if untouched else used


def _spend_use(run: Run, state: State, use: SkillUse, tracks_skills_used: bool) -> bool:
    """Tell whether the skill is used: it is not cancelled, its user stands, and it has a use left."""
    user, is_cancelled, state.is_cancelled = state.side(use.side), state.is_cancelled, False
    if is_cancelled or not user.hp or state.over or not user.uses_left(use.index):
        return False
    user.spend_uses(use.index, 1)
    if state.side(1 - use.side).hp:  # a count stops as soon as the defender is down, and so before this use
        run.has_used = True
    if tracks_skills_used and user.first_skill is None:
        user.first_skill = use.index
    if run.log is not None:
        run.note("use", state, use.side, None, None, use.skill.slug)
    return True


def _stop_if_immune(run: Run, state: State, use: SkillUse) -> list[State] | None:
    """What the state becomes if the attack has no effect, or `None` if it strikes."""
    side = 1 - use.side
    immunity = run.first_that_holds(state, side, moments.IMMUNE_TO_ATTACKS) if use.effectiveness else None
    if immunity is None and use.effectiveness:
        return None
    run.note("no_effect", state, side, immunity.source if immunity else None)
    if immunity is None:
        return [state]
    held = run.effects_at(state, side, moments.ABSORB)
    run.budget.spend(len(held))
    return fire_effects(run, [state], [each for each in held if each.source == immunity.source])


def _draw_strikes(run: Run, states: list[State], use: SkillUse) -> list[State]:
    most, drawn = [], []
    for state in states:
        if run.first_that_holds(state, use.side, moments.MOST_STRIKES):
            most.append(state)
        else:
            drawn.append(state)
    return _strikes(run, drawn, use, use.strikes) + (_strikes(run, most, use, (max(use.strikes),)) if most else [])


def _strikes(run: Run, states: list[State], use: SkillUse, counts: tuple[int, ...]) -> list[State]:
    """Strike n is played once for all the draws that reach it; those that stop there are then split off."""
    finished: list[State] = []
    reaching, number = len(counts), 0
    if reaching > 1:
        for state in states:
            refine(state, reaching)  # each split below is then exact: states keep one scale, and merge quickly
    while states:
        number += 1
        going = []
        for state in _strike(run, states, use):
            if state.both_stand:
                going.append(state)
            else:
                finished.append(state)
        stopping = counts.count(number)
        if stopping == reaching:
            finished += going
            break
        if stopping and going:
            stopped, going = run.dice.split(going, stopping, reaching, number)
            finished += stopped
        states, reaching = going, reaching - stopping
    return merge(finished, run.budget) if len(counts) > 1 else finished


def _strike(run: Run, states: list[State], use: SkillUse) -> list[State]:
    run.budget.spend(3 + len(states))
    side = 1 - use.side
    reacting: list[State] | None = None
    for state in states:
        if _land_strike(run, state, use) and state.side(side).effects.at(moments.HP_LOST):
            reacting = reacting or []
            reacting.append(state)
    if reacting:
        states = fire_on_some(run, states, reacting, side, moments.HP_LOST)
    return fire(run, states, side, moments.STRUCK)


def _damage(run: Run, state: State, use: SkillUse) -> int:
    if (
        steps := state.first.effects.steps_per_strike
        + state.second.effects.steps_per_strike
        + use.effects.steps_per_strike
    ):
        run.budget.spend(steps)
    if (cached := run.last_strike) is not None and cached.applies_to(state, use):
        return cached.damage
    run.budget.spend(_DAMAGE_STEPS)
    strike, before = CachedStrike(state, use), state.copy() if run.on_strike is not None else state
    strike.damage = strike_damage(run, state, use)
    if strike.applies_to(state, use):  # unless it spent a `once` effect
        run.last_strike = strike
    if run.on_strike is not None:
        run.on_strike(before, strike.damage)
    return strike.damage


def _land_strike(run: Run, state: State, use: SkillUse) -> int:
    """Return the HP that the target loses."""
    side = 1 - use.side
    target = state.side(side)
    damage = _damage(run, state, use)
    shielded = min(damage, target.shield)
    target.shield -= shielded
    lost = damage - shielded
    endure = run.first_that_holds(state, side, moments.ENDURE) if lost >= target.hp else None
    if endure is not None:
        lost = target.hp - 1
        target.spent |= endure.once_bit
    lost = min(lost, target.hp)
    target.hp -= lost
    if state.matchup.reads_hp_taken:
        state.hp_taken += lost
    if run.tallies is not None:
        state.tally += damage if run.tallies == "damage" else lost
    if run.log is not None:
        run.note("strike", state, side, None, damage)
        if shielded:
            run.note("shield_hit", state, side, None, shielded)
        if endure is not None:
            run.note("endure", state, side, endure.source)
    if not target.hp:
        run.fall(state, side)
    return lost


def end_turn(run: Run, states: list[State], first: int) -> list[State]:
    """`first` is the side that acted first."""
    run.dice.begin("end", 0)
    states = _end_heros_turn(run, _end_heros_turn(run, states, first), 1 - first)
    for state in states:
        if (terrain := state.terrain) is not None and not state.over:
            state.terrain_turns -= 1
            if not state.terrain_turns:
                run.note("terrain_end", state, None, None, None, terrain)
                state.set_terrain(None, 0, run.budget)
    if any(state.first.buffs or state.second.buffs for state in states):
        states = _count_buffs_down(run, _count_buffs_down(run, states, first), 1 - first)
    return states


def _count_buffs_down(run: Run, states: list[State], side: int) -> list[State]:
    """The buffs are listed first, so one that another's `expire` gives loses no turn yet."""
    groups: dict[tuple[Matchup, Buffs], list[State]] = {}
    for state in states:
        run.budget.spend(len(state.side(side).buffs) // 2)
        groups.setdefault((state.matchup, state.side(side).buffs), []).append(state)
    counted: list[State] = []
    for (matchup, buffs), group in groups.items():
        for slug, turns in buffs:
            if turns:
                run.budget.spend(len(group) * (3 + len(buffs) // 2))
                ended: list[State] = []
                going: list[State] = []
                for state in group:
                    (ended if _loses_its_last_turn(run, state, side, slug) else going).append(state)
                if ended:
                    effects = matchup.buff_effects(side, slug, run.budget)
                    going += fire_effects(run, ended, [effect for effect in effects if effect.moment == "expire"])
                group = going
        counted += group
    return counted


def _loses_its_last_turn(run: Run, state: State, side: int, slug: str) -> bool:
    """Take a turn from that buff, if it is still there, and tell whether that ends it."""
    now = state.side(side)
    if state.over:
        return False
    if (slug, 1) not in now.buffs:
        now.buffs = tuple([(slug, buff[1] - 1) if buff[0] == slug else buff for buff in now.buffs])
        return False
    now.buffs = tuple([buff for buff in now.buffs if buff[0] != slug])
    state.update_effects(run.budget)
    run.note("buff_end", state, side, None, None, slug)
    return True


def _end_heros_turn(run: Run, states: list[State], side: int) -> list[State]:
    states = fire(run, states, side, moments.TURN_END)
    if any(state.side(side).status != "none" for state in states):
        by_status: dict[str, list[State]] = {}
        for state in states:
            by_status.setdefault(state.side(side).status, []).append(state)
        states = by_status.pop("none", [])
        for status, ailing in by_status.items():
            states += fire_effects(run, ailing, [STATUS_LOSS[side][status]])
    if any(state.fight.is_exhausted(state, side) for state in states):
        exhausted = [state for state in states if state.fight.is_exhausted(state, side)]
        states = [state for state in states if not state.fight.is_exhausted(state, side)]
        states += fire_effects(run, exhausted, [EXHAUSTION[side]])
    return states
