"""The plain player that the computer is measured against."""

from core.odds import Budget
from rules.engine.battle.arena import Arena
from rules.engine.battle.dice import ImaginedDice
from rules.engine.battle.match import Battle
from rules.engine.battle.position import SWITCH, Position, Teams
from rules.engine.battle.present import count_of
from rules.engine.scenario import Ruleset


class GreedyPlayer:
    """Picks the attack with the greatest mean damage, and replaces a fallen hero with the one that hits hardest."""

    def __init__(self, ruleset: Ruleset, teams: Teams) -> None:
        self._arena = Arena(ruleset, teams, ImaginedDice(), Budget(10**12))

    def choose(self, battle: Battle, side: int) -> int:
        position, legal = battle.position, battle.legal[side]
        if skills := [choice for choice in legal if choice < SWITCH]:
            return max(skills, key=lambda skill: self._share(position, side, skill))
        if position.hp[position.active[side]] or not position.hp[position.active[1 - side]]:
            return legal[0]
        return max(legal, key=lambda choice: self._best_share(position, side, choice - SWITCH))

    def _best_share(self, position: Position, side: int, member: int) -> float:
        trial = position.copy()
        trial.send_in(side, member)
        uses = trial.uses[trial.active[side]]
        return max((self._share(trial, side, skill) for skill, left in enumerate(uses) if left), default=0)

    def _share(self, position: Position, side: int, skill: int) -> float:
        count = count_of(self._arena, position, side, skill, Budget())
        return float(sum(damage * chance for damage, chance in count.damage))
