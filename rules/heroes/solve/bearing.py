"""Which of a duel's effects bear on an observation, and through what the foe's HP does."""

from collections.abc import Hashable

from rules.heroes.duel import Duel
from rules.heroes.held import Held
from rules.heroes.solve.dependence import all_held
from rules.heroes.solve.observation import Observation, Order
from rules.heroes.terms import DEFENDER


class Bearing:
    def __init__(self, observation: Observation, duel: Duel) -> None:
        seen, self._side = observation.seen, observation.side
        self.is_entered = not isinstance(seen, Order) and any(side.entering for side in duel.sides)
        # Each once, or an effect that a terrain lists again would pass for two.
        helds = list(dict.fromkeys(all_held(duel)))
        duel.budget.spend(2 * len(helds))
        self.sees_hp_move, moments, stats = False, set[str](), duel.index.stats_met
        if isinstance(seen, Order):
            stats = ("speed", "speed")
        else:
            is_long = self.is_entered or max(duel.index.strikes) > 1
            # Otherwise only the HP that the foe starts with can count.
            self.sees_hp_move = is_long or (seen.is_hp_lost and self._side == DEFENDER)
            moments = {"scale_dealt", "scale_taken", "attacks"}
            moments |= {"endure"} if is_long or seen.is_hp_lost else set()
            moments |= {"enter", "struck", "hp_lost"} if is_long else set()
        asked = {immunity for held in helds if held.moment in moments and (immunity := _stopped_by(held))}
        asked |= {(side, "burn_penalty") for side, stat in enumerate(stats) if stat == "attack"}
        asked |= {(held.side, "terrain") for held in helds if held.source.kind == "terrain"}
        asked |= {(side, "hazards") for side, _hazard in duel.index.of_hazard}
        self._helds = [
            held
            for held in helds
            if held.moment in moments
            or (held.side, held.moment) in asked
            or (held.do == "scale_stat" and held.stat == stats[held.side])
        ]
        own = [held for held in self._helds if held.target == self._side]
        # What changes the foe's HP, but not by the same amount at any HP.
        self.movers = [held for held in own if held.do == "heal" or (held.do == "hurt" and held.percent)]
        self._readers = [held for held in self._helds if self._side in held.reads_hp_of]

    @property
    def item_key(self) -> Hashable:
        """Equal for two items of the foe's that make no difference."""
        return tuple(held.effect for held in self._helds if held.source.kind == "item" and held.side == self._side)

    @property
    def once_bits(self) -> list[int]:
        return [held.once_bit for held in self._helds if held.once_bit and held.side == self._side]

    def thresholds(self, max_hp: int) -> list[int]:
        """All that the engine asks of the foe's HP is whether it is at least one of these."""
        found = [1] * self.sees_hp_move + [max_hp] * any(held.do == "heal" for held in self.movers)
        for held in self._readers:
            given, whose = vars(held.effect.only_if), "hp" if held.side == self._side else "foe_hp"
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
