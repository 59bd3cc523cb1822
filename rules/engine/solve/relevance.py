"""Which effects can change what an observation shows, and how each side's HP can."""

from collections.abc import Hashable

from rules.engine.bound import BoundEffect
from rules.engine.setup import Setup
from rules.engine.solve.observation import Observation, Order
from rules.engine.terms import DEFENDER, SIDES


class Relevance:
    def __init__(self, observation: Observation, setup: Setup) -> None:
        seen, stats = observation.seen, observation.stats
        self._observation, self._side, self._scenario = observation, observation.side, setup.scenario
        self.is_entered = not isinstance(seen, Order) and any(side.entering for side in setup.sides)
        effects = setup.possible.effects
        setup.budget.spend(2 * len(effects))
        self.is_long = is_long = self.is_entered or max(setup.use.strikes) > 1  # more than a single strike
        self.moments, counts_hp_left = set[str](), False
        if not isinstance(seen, Order):
            counts_hp_left = is_long or seen.is_hp_lost or observation.ko is not None
            self.moments = {"scale_dealt", "scale_taken", "attacks"}
            self.moments |= {"endure"} if counts_hp_left else set()
            self.moments |= {"enter", "struck", "hp_lost"} if is_long else set()
        asked = {immunity for effect in effects if effect.moment in self.moments and (immunity := _stopped_by(effect))}
        asked |= {(side, "burn_penalty") for side, stat in enumerate(stats) if stat == "attack"}
        asked |= {(effect.side, "terrain") for effect in effects if effect.source.kind == "terrain"}
        asked |= {(side, "hazards") for side, _hazard in setup.possible.hazards}
        self._effects = [
            effect
            for effect in effects
            if effect.moment in self.moments
            or (effect.side, effect.moment) in asked
            or (effect.moment == "scale_stat" and effect.subject == stats[effect.side])
        ]
        changes = [effect for effect in self._effects if effect.changes in ("hp_gain", "hp_loss")]
        # By side. Where it is false, only the HP that the side starts with can count.
        self.sees_hp_move = [
            (side == DEFENDER and counts_hp_left) or any(effect.target == side for effect in changes) for side in SIDES
        ]
        # What changes the foe's HP, but not by the same amount at any HP.
        self.movers = [
            effect
            for effect in changes
            if effect.target == self._side and (effect.changes == "hp_gain" or effect.percent)
        ]
        self.may_endure = any(effect.moment == "endure" for effect in self._effects)
        self._is_healed = [
            any(effect.target == side and effect.changes == "hp_gain" for effect in changes) for side in SIDES
        ]
        self._readers = [[effect for effect in self._effects if effect.reads_hp_of(side)] for side in SIDES]

    @property
    def key(self) -> Hashable:
        """Equal for two items of the foe's, and two states of the heroes and the field, that make no difference."""
        sides, stats, effects = self._scenario.sides, self._observation.stats, self._effects
        conditions = [effect.only_if for effect in effects]
        reads_status = any(one.status is not None or one.foe_status is not None for one in conditions)
        reads_terrain = any(one.terrain is not None for one in conditions) or any(
            effect.source.kind == "terrain" for effect in effects
        )
        return (
            tuple(effect.effect for effect in effects if effect.source.kind == "item" and effect.side == self._side),
            tuple(sides[side].stages.get(stats[side], 0) for side in SIDES),
            tuple(sides[side].status if reads_status or stats[side] == "attack" else None for side in SIDES),
            self._scenario.terrain if reads_terrain else None,
        )

    @property
    def maybe_spent(self) -> list[BoundEffect]:
        return [
            effect for effect in self._effects if effect.once_bit and effect.side in self._observation.unknowns.spent
        ]

    def thresholds(self, side: int, max_hp: int) -> list[int]:
        """Beside whether it stands, all that the engine asks of a side's HP is whether it is at least one of these."""
        found = [max_hp] * self._is_healed[side]
        for effect in self._readers[side]:
            given, whose = vars(effect.only_if), "hp" if effect.side == side else "foe_hp"
            if (at_least := given[f"{whose}_at_least"]) is not None:
                found.append(-(-at_least * max_hp // 100))
            if (at_most := given[f"{whose}_at_most"]) is not None:
                found.append(at_most * max_hp // 100 + 1)
        return found


def _stopped_by(effect: BoundEffect) -> tuple[int, str] | None:
    """The immunity that a trigger looks for, and on which side."""
    if effect.changes == "hp_loss":
        return effect.target, "indirect"
    if effect.changes == "status" and effect.subject:
        return effect.target, effect.subject
    if effect.changes == "stage" and effect.by < 0 and effect.target != effect.side:
        return effect.target, "stage_drops"
    return None
