"""Which effects can change what an observation shows, how each side's HP can, and whether the search can follow."""

from collections.abc import Hashable

from core.odds import Budget
from rules.engine.bound import BoundEffect, bind
from rules.engine.damage import power_follows
from rules.engine.entries import Carrier
from rules.engine.events import SourceKind
from rules.engine.scenario import Scenario
from rules.engine.setup import Setup
from rules.engine.solve.observation import Cause, Observation, Order
from rules.engine.solve.vocabulary import are_understood
from rules.engine.terms import ATTACKER, DEFENDER, SIDES, STAGED_STATS, StagedStat


class Relevance:
    """What matters to one observation in one state. Its `setup` is the one to play."""

    def __init__(self, observation: Observation, scenario: Scenario, budget: Budget) -> None:
        seen, foe = observation.seen, observation.side
        self._observation, self._side, self._scenario = observation, foe, scenario
        self.priority_shifts = _priority_shifts(seen, scenario, budget) if isinstance(seen, Order) else []
        if isinstance(seen, Order) and self.priority_shifts:
            own, reply = (skill or scenario.skill for skill in seen.skills)
            self.setup = setup = Setup(scenario._replace(skill=own), budget, reply=reply)
        else:
            self.setup = setup = Setup(scenario, budget)
        budget.spend(2 * len(setup.possible.effects))

        is_hit, use = not isinstance(seen, Order), setup.use
        self.is_entered = is_hit and any(side.entering for side in setup.sides)
        is_volley = is_hit and max(use.strikes) > 1
        self.moments = {"before_use", "attacks"} if is_hit else {"shift_priority"}
        self.moments |= {"scale_dealt", "scale_taken", "ignore_stages"} if is_hit and use.power else set()
        self.moments |= {"enter", "struck", "hp_lost", "most_strikes"} if self.is_entered or is_volley else set()
        held, triggers = self._held_and_fired()
        changes = [effect for effect in triggers if effect.changes in ("hp_gain", "hp_loss")]
        shields = [effect for effect in triggers if effect.changes == "shield"]
        self.is_long = bool(self.is_entered or is_volley or changes or shields)  # more than a single strike
        self.counts_hp_left = not isinstance(seen, Order) and (
            self.is_long or seen.is_hp_lost or observation.ko is not None
        )
        # If an effect may down the target between two strikes, "the strikes made no KO" does not say that it stood.
        may_fall_otherwise = any(effect.target == DEFENDER and effect.changes == "hp_loss" for effect in changes)
        self.ko = None if observation.ko is False and may_fall_otherwise else observation.ko
        self.moments |= {"endure"} if self.counts_hp_left else set()

        read = {(side, stat) for effect in triggers for _part, side, stat in effect.reads if stat}
        self._stats = [
            {*observation.stats_read(side), *(stat for stat in STAGED_STATS if (side, stat) in read)} for side in SIDES
        ]
        self.reads_stat = observation.stat in self._stats[foe]
        self.stat_only_strikes = is_hit and (foe, observation.stat) not in read
        self._triggers, self._effects = triggers, triggers + self._modifiers(held, triggers)

        # By side. Where it is false, only the HP that the side starts with can count.
        self.sees_hp_move = [
            (side == DEFENDER and self.counts_hp_left) or any(effect.target == side for effect in changes)
            for side in SIDES
        ]
        self.power_side = power_follows(use) if is_hit else None
        # By side: whether an amount follows its HP, or the power does once that HP has moved.
        self._follows_hp = [
            any(_reads(effect, "hp", side) for effect in triggers)
            or (self.power_side == side and self.is_long and self.sees_hp_move[side])
            for side in SIDES
        ]
        of_foes_hp = [effect for effect in triggers if _reads(effect, "hp", foe) or _reads(effect, "max_hp", foe)]
        self.reads_max_hp = bool(of_foes_hp) or self._follows_hp[foe]  # the foe's, and not as a share of it
        # What does not do the same whatever the foe's HP and max HP.
        self.movers = of_foes_hp + [
            effect
            for effect in changes + shields
            if effect.target == foe and (effect.changes == "hp_gain" or effect.percent)
        ]
        self.may_endure = any(effect.moment == "endure" for effect in self._effects)
        self.reads_targets_action = is_hit and any(
            effect.side == ATTACKER and effect.only_if.foe_action is not None for effect in self._effects
        )
        self._is_healed = [
            any(effect.target == side and effect.changes == "hp_gain" for effect in changes) for side in SIDES
        ]
        self._readers = [[effect for effect in self._effects if effect.reads_hp_of(side)] for side in SIDES]

    def _held_and_fired(self) -> tuple[list[BoundEffect], list[BoundEffect]]:
        """The effects that may be held by the last strike, and the triggers among them. Adds the moments they bring."""
        sides, terrains = self._scenario.sides, {self._scenario.terrain}
        buffs = {(side, slug) for side in SIDES for slug in sides[side].buffs}
        while True:
            held = [
                effect
                for effect in self.setup.possible.effects
                if (effect.source.kind != "terrain" or effect.source.slug in terrains)
                and (effect.source.kind != "buff" or (effect.side, effect.source.slug) in buffs)
            ]
            triggers = [
                effect
                for effect in held
                if effect.changes
                and effect.moment in self.moments
                and (effect.changes, effect.target) != ("shield", ATTACKER)  # nothing strikes it
            ]
            known = len(terrains) + len(buffs) + len(self.moments)
            for effect in triggers:
                if reaction := reaction_to(effect):
                    self.moments.add(reaction)
                elif effect.changes == "terrain" and effect.subject:
                    terrains.add(effect.subject)
                elif effect.changes == "buff" and effect.subject:
                    buffs.add((effect.target, effect.subject))
            if known == len(terrains) + len(buffs) + len(self.moments):
                return held, triggers

    def _modifiers(self, held: list[BoundEffect], triggers: list[BoundEffect]) -> list[BoundEffect]:
        asked = {pair for effect in triggers for pair in _modifiers_asked_by(effect)}
        asked |= {(side, "burn_penalty") for side in SIDES if "attack" in self._stats[side]}
        asked |= {(effect.side, "terrain") for effect in held if effect.source.kind == "terrain"}
        asked |= {(side, "hazards") for side, _hazard in self.setup.possible.hazards}
        return [
            effect
            for effect in held
            if not effect.changes
            and (
                effect.moment in self.moments
                or (effect.side, effect.moment) in asked
                or (effect.moment == "scale_stat" and effect.subject in self._stats[effect.side])
            )
        ]

    @property
    def obstacle(self) -> Cause | None:
        """What the observation reads that the search cannot follow, if anything."""
        observation, foe = self._observation, self._side
        if not are_understood(self.setup.possible.effects):
            return "unknown_effect"
        if self._stats[foe] - {observation.stat}:
            return "second_stat"
        if any(self._follows_hp[side] or self.power_side == side for side in observation.unknowns.hp):
            return "unknown_hp"
        if self._follows_hp[foe] and foe not in observation.sides_at_full_hp:
            return "unknown_hp"
        if not self.stat_only_strikes and any(self.sees_hp_move[side] for side in observation.unknowns.hp):
            return "many_states"  # no two figures of the stat would share a play, at any HP
        if isinstance(seen := observation.seen, Order):
            for shift in self.priority_shifts:
                if (shift.reads_skill and seen.skills[shift.side] is None) or (
                    shift.only_if.foe_action is not None and seen.skills[1 - shift.side] is None
                ):
                    return "unknown_skill"
        return None

    @property
    def key(self) -> Hashable:
        """Equal for two items of the foe's, and two states of the heroes and the field, that make no difference."""
        effects = self._effects
        reads_status = any(
            effect.only_if.status is not None or effect.only_if.foe_status is not None for effect in effects
        ) or any(effect.moment == "status_gained" for effect in effects)
        reads_terrain = any(effect.only_if.terrain is not None or effect.source.kind == "terrain" for effect in effects)
        return self._scenario.terrain if reads_terrain else None, *[
            (
                tuple([effect.effect for effect in effects if effect.source.kind == "item" and effect.side == index]),
                side.item is None and self._asks_for_item(index),
                frozenset([(stat, side.stages[stat]) for stat in self.stages_read(index) if side.stages.get(stat)]),
                side.status if reads_status or "attack" in self._stats[index] else None,
                frozenset(self.buffs_read(index).intersection(side.buffs) if side.buffs else ()),
            )
            for index, side in enumerate(self._scenario.sides)
        ]

    def stages_read(self, side: int) -> list[StagedStat]:
        """A stage that the foe lowers counts where that is answered, since one at its limit does not move."""
        dropped = [
            effect.subject
            for effect in self._triggers
            if (effect.target, reaction_to(effect)) == (side, "stage_dropped")
        ]
        if dropped and not any(effect.moment == "stage_dropped" and effect.side == side for effect in self._triggers):
            dropped = []
        return [stat for stat in STAGED_STATS if stat in self._stats[side] or stat in dropped]

    def buffs_read(self, side: int) -> set[str]:
        slugs: set[str] = set()
        for effect in self._effects + self.priority_shifts:
            given = effect.only_if
            if effect.side != side:
                slugs.update(given.foe_buff or (), given.foe_not_buff or ())
                continue
            slugs.update(given.buff or (), given.not_buff or ())
            if effect.source.kind == "buff" and effect.source.slug:
                slugs.add(effect.source.slug)
        return slugs

    def reads_item(self, side: int) -> bool:
        has_effects = any(effect.source.kind == "item" and effect.side == side for effect in self._effects)
        return has_effects or self._asks_for_item(side)

    def _asks_for_item(self, side: int) -> bool:
        return any(effect.asks_for_item_of(side) for effect in self._effects)

    @property
    def maybe_spent(self) -> list[BoundEffect]:
        return [
            effect for effect in self._effects if effect.once_bit and effect.side in self._observation.unknowns.spent
        ]

    def thresholds(self, side: int, max_hp: int) -> list[int]:
        """Beside whether it stands, all that a condition or a heal asks of a side's HP is whether it reaches these."""
        found = [max_hp] * self._is_healed[side]
        for effect in self._readers[side]:
            given, whose = vars(effect.only_if), "hp" if effect.side == side else "foe_hp"
            if (at_least := given[f"{whose}_at_least"]) is not None:
                found.append(-(-at_least * max_hp // 100))
            if (at_most := given[f"{whose}_at_most"]) is not None:
                found.append(at_most * max_hp // 100 + 1)
        return found


def reaction_to(effect: BoundEffect) -> str | None:
    """The moment that a trigger may bring about for its target. A raise may be inverted into a drop."""
    if effect.changes == "hp_loss":
        return "hp_lost"
    if effect.changes == "status" and effect.subject:
        return "status_gained"
    return "stage_dropped" if effect.changes == "stage" and effect.subject and effect.is_aimed_at_foe else None


def _reads(effect: BoundEffect, part: str, side: int) -> bool:
    return (part, side, None) in effect.reads


def _modifiers_asked_by(effect: BoundEffect) -> list[tuple[int, str]]:
    """The moments of those that a trigger looks for, each with its side."""
    moments: list[str] = []
    if effect.changes in ("hp_loss", "hp_gain"):
        moments = ["indirect" if effect.changes == "hp_loss" else "healing"]
    elif effect.subject and effect.changes == "stage":
        moments = ["invert_stages", "stage_drops"] if effect.is_aimed_at_foe else ["invert_stages"]
    elif effect.subject and effect.changes in ("status", "buff"):
        moments = [effect.subject if effect.changes == "status" else "buffs"]
    scaled = [(effect.side, "scale_chance")] if effect.source.kind == "skill" and effect.chance < 100 else []
    return [(effect.target, moment) for moment in moments] + scaled


def _priority_shifts(order: Order, scenario: Scenario, budget: Budget) -> list[BoundEffect]:
    """Read from the entries, since a matchup leaves out those that wait for a skill that was not given."""
    ruleset, shifts = scenario.ruleset, []
    terrain = ruleset.terrains[scenario.terrain] if scenario.terrain else None
    for index, side in enumerate(scenario.sides):
        entries: list[tuple[Carrier | None, SourceKind]] = [
            (order.skills[index], "skill"),
            (side.hero.passive, "passive"),
            (side.item, "item"),
            (terrain, "terrain"),
        ]
        entries += [(ruleset.buffs[slug], "buff") for slug in side.buffs]
        shifts += [
            effect
            for entry, kind in entries
            if entry
            for effect in bind(ruleset, entry, kind, index, budget)
            if effect.moment == "shift_priority"
            and effect.fits_types(side.hero.type, scenario.sides[1 - index].hero.type)
        ]
    return shifts
