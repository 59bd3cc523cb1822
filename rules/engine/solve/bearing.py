"""Which of a duel's effects bear on an observation, and through what each side's HP does."""

from collections.abc import Hashable

from rules.engine.duel import Duel
from rules.engine.held import Held
from rules.engine.solve.dependence import all_held
from rules.engine.solve.observation import Observation, Order
from rules.engine.terms import DEFENDER, SIDES


class Bearing:
    def __init__(self, observation: Observation, duel: Duel) -> None:
        seen, stats = observation.seen, observation.stats
        self._observation, self._side, self._scenario = observation, observation.side, duel.scenario
        self.is_entered = not isinstance(seen, Order) and any(side.entering for side in duel.sides)
        # Each once, or an effect that a terrain lists again would pass for two.
        helds = list(dict.fromkeys(all_held(duel)))
        duel.budget.spend(2 * len(helds))
        self.is_long = is_long = self.is_entered or max(duel.index.strikes) > 1  # more than a single strike
        self.moments, counts_hp_left = set[str](), False
        if not isinstance(seen, Order):
            counts_hp_left = is_long or seen.is_hp_lost or observation.ko is not None
            self.moments = {"scale_dealt", "scale_taken", "attacks"}
            self.moments |= {"endure"} if counts_hp_left else set()
            self.moments |= {"enter", "struck", "hp_lost"} if is_long else set()
        asked = {immunity for held in helds if held.moment in self.moments and (immunity := _stopped_by(held))}
        asked |= {(side, "burn_penalty") for side, stat in enumerate(stats) if stat == "attack"}
        asked |= {(held.side, "terrain") for held in helds if held.source.kind == "terrain"}
        asked |= {(side, "hazards") for side, _hazard in duel.index.of_hazard}
        self._helds = [
            held
            for held in helds
            if held.moment in self.moments
            or (held.side, held.moment) in asked
            or (held.do == "scale_stat" and held.stat == stats[held.side])
        ]
        changes = [held for held in self._helds if held.do in ("heal", "hurt")]
        # By side. Where it is false, only the HP that the side starts with can count.
        self.sees_hp_move = [
            (side == DEFENDER and counts_hp_left) or any(held.target == side for held in changes) for side in SIDES
        ]
        # What changes the foe's HP, but not by the same amount at any HP.
        self.movers = [held for held in changes if held.target == self._side and (held.do == "heal" or held.percent)]
        self.may_endure = any(held.do == "endure" for held in self._helds)
        self._is_healed = [any(held.target == side and held.do == "heal" for held in changes) for side in SIDES]
        self._readers = [[held for held in self._helds if side in held.reads_hp_of] for side in SIDES]

    @property
    def key(self) -> Hashable:
        """Equal for two items of the foe's, and two states of the heroes and the field, that make no difference."""
        sides, stats, helds = self._scenario.sides, self._observation.stats, self._helds
        conditions = [held.effect.only_if for held in helds if held.effect.only_if]
        reads_status = any(one.status is not None or one.foe_status is not None for one in conditions)
        reads_terrain = any(one.terrain is not None for one in conditions) or any(
            held.source.kind == "terrain" for held in helds
        )
        return (
            tuple(held.effect for held in helds if held.source.kind == "item" and held.side == self._side),
            tuple(sides[side].stages.get(stats[side], 0) for side in SIDES),
            tuple(sides[side].status if reads_status or stats[side] == "attack" else None for side in SIDES),
            self._scenario.terrain if reads_terrain else None,
        )

    @property
    def once_bits(self) -> list[int]:
        """Of the effects that may or may not be spent."""
        return [
            held.once_bit for held in self._helds if held.once_bit and held.side in self._observation.unknowns.spent
        ]

    def thresholds(self, side: int, max_hp: int) -> list[int]:
        """Beside whether it stands, all that the engine asks of a side's HP is whether it is at least one of these."""
        found = [max_hp] * self._is_healed[side]
        for held in self._readers[side]:
            given, whose = vars(held.effect.only_if), "hp" if held.side == side else "foe_hp"
            if (at_least := given[f"{whose}_at_least"]) is not None:
                found.append(-(-at_least * max_hp // 100))
            if (at_most := given[f"{whose}_at_most"]) is not None:
                found.append(at_most * max_hp // 100 + 1)
        return found


def _stopped_by(held: Held) -> tuple[int, str] | None:
    """The immunity that a trigger looks for, and on which side."""
    if held.do == "hurt":
        return held.target, "indirect"
    if held.do == "status":
        return held.target, held.effect.status
    if held.do == "stage" and held.by < 0 and held.target != held.side:
        return held.target, "stage_drops"
    return None
