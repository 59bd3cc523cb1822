"""Which effects may act between two heroes that stay in, and which of those can be left out."""

from collections.abc import Sequence
from typing import Final, cast

from core.odds import Budget
from rules.engine.bound import EXHAUSTION, STATUS_LOSS, BoundEffect
from rules.engine.fight import Fight
from rules.engine.matchup import Matchup
from rules.engine.scenario import Side
from rules.engine.terms import ATTACKER, DEFENDER, StagedStat

_MAY_BE_UNREAD: Final = ("stage", "hazards")


def late_sides(sides: tuple[Side, Side]) -> tuple[int, ...]:
    """The sides that enter after their foe has, in the order of `enter_attacker_first`."""
    return (DEFENDER,) if sides[ATTACKER].entering and sides[DEFENDER].entering else ()


class PossibleEffects:
    """The effects of both first heroes and their skills, and of any buff, terrain, hazard or status that may come."""

    def __init__(self, fight: Fight, terrain: str | None, late: Sequence[int], budget: Budget) -> None:
        """The `late` sides may enter after their foe has, and so meet a hazard that it lays as it enters."""
        self._matchup: Matchup = fight.matchup(0, 0, budget)
        self._sides: list[Side] = [fight.teams[0][0].side, fight.teams[1][0].side]
        self._late, self._budget = late, budget
        self.effects: list[BoundEffect] = []
        self.terrains: list[str] = []
        self.hazards: list[tuple[int, str]] = []  # each with the side that may meet it
        self.buffs: list[tuple[int, str]] = []  # each with the side that may hold it
        self._status_losses: list[BoundEffect] = []
        for side in range(2):
            self._add_side(side)
        if terrain is not None:
            self._add_terrain(terrain)
        followed = 0
        while followed < len(self.effects):  # the list grows, since one terrain may start another
            self._follow(self.effects[followed])
            followed += 1

    def prune(self, reads_speed: bool) -> None:
        """Leave out of the matchup the effects whose result nothing reads, as they only keep equal states apart."""
        if any(effect.changes in _MAY_BE_UNREAD for effect in self.effects):
            reads = _ReadCheck(self, reads_speed, self._late)
            self._matchup.keep_only(reads.keeps)
            self.effects = [effect for effect in self.effects if reads.keeps(effect)]
        for side in range(2):
            self._matchup.reads_skills_used[side] = False
        for effect in self.effects:
            for part, side, _stat in effect.reads:
                if part == "skills_used":
                    self._matchup.reads_skills_used[side] = True
        self._matchup.reads_hp_taken = any(effect.reads_hp_taken for effect in self.effects)

    def stats_read(self, side: int) -> list[StagedStat]:
        """That side's stats that a strike or an effect's amount may read. Speed's part in the order is ignored."""
        stats: list[StagedStat] = []
        for user in range(2):
            for use in self._matchup.skills[user]:
                if use.power and side != user:
                    stats.append(use.stats[1])
                if use.power and (side != user) == use.uses_foes_stat:
                    stats.append(use.stats[0])
        for effect in self.effects:
            for _part, whose, stat in effect.reads:
                if whose == side and stat is not None:
                    stats.append(cast("StagedStat", stat))
        return list(dict.fromkeys(stats))

    def _add_side(self, side: int) -> None:
        given = self._sides[side]
        for use in self._matchup.skills[side]:
            self._add(use.effects.all)
        self._add(self._matchup.own[side])
        if given.buffs:
            for buff in given.buffs:
                self._add_buff(side, buff)
        if given.entering:
            for hazard in given.hazards:
                self._add_hazard(side, hazard)
        if given.status != "none":
            self._add_status(side, given.status)
        if given.exhausted:
            self.effects.append(EXHAUSTION[side])

    def _add(self, effects: list[BoundEffect]) -> None:
        for effect in effects:
            if effect.moment != "leave" and (effect.moment != "enter" or self._sides[effect.side].entering):
                self.effects.append(effect)

    def _add_terrain(self, slug: str) -> None:
        self._budget.spend(len(self.terrains) // 16)
        if slug not in self.terrains:
            self.terrains.append(slug)
            for side in range(2):
                self._add(self._matchup.terrain_effects(side, slug, self._budget))

    def _add_hazard(self, side: int, slug: str) -> None:
        self._budget.spend(len(self.hazards) // 16)
        if (side, slug) not in self.hazards:
            self.hazards.append((side, slug))
            self._add(self._matchup.hazard_effects(side, slug, self._budget))

    def _add_buff(self, side: int, slug: str) -> None:
        self._budget.spend(len(self.buffs) // 16)
        if (side, slug) not in self.buffs:
            self.buffs.append((side, slug))
            self._add(self._matchup.buff_effects(side, slug, self._budget))

    def _add_status(self, side: int, status: str) -> None:
        if (loss := STATUS_LOSS[side][status]) not in self._status_losses:
            self._status_losses.append(loss)
            self.effects.append(loss)

    def _follow(self, effect: BoundEffect) -> None:
        """Add the effects of what this one may bring."""
        if (subject := effect.subject) is None:
            return
        if effect.changes == "terrain":
            self._add_terrain(subject)
        elif effect.changes == "buff":
            self._add_buff(effect.target, subject)
        elif effect.changes == "hazards" and effect.during_entry and effect.target in self._late:
            self._add_hazard(effect.target, subject)
        elif effect.changes == "status":
            self._add_status(effect.target, subject)


class _ReadCheck:
    """Tells the stages and hazards that something reads from those that nothing does."""

    def __init__(self, possible: PossibleEffects, reads_speed: bool, late: Sequence[int]) -> None:
        self._late = late
        self._stats_read = [[*possible.stats_read(side), "speed" if reads_speed else ""] for side in range(2)]
        # Any stage affects whether the foe can lower it, and so on whether this moment comes.
        self._reacting = {effect.side for effect in possible.effects if effect.moment == "stage_dropped"}

    def keeps(self, effect: BoundEffect) -> bool:
        if effect.changes == "stage" and effect.subject is not None:
            return effect.subject in self._stats_read[effect.target] or effect.target in self._reacting
        return effect.changes != "hazards" or (effect.during_entry and effect.target in self._late)
