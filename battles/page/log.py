"""A battle's log as the pages show it: what repeats within an action is told once, and a strike says what it left."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.narrator import Narrator
from battles.record import Record
from core.wording.numbers import times
from rules.engine.battle.happenings import BattleEvent
from rules.engine.scenario import Scenario

MAX_LINES = 1500
_ACTIONS = ("use", "enter", "leave", "pass")
_ADDING_UP = ("strike", "hurt", "heal", "stage")


class Line(NamedTuple):
    turn: int
    kind: str
    side: int | None
    text: str


class _Run(NamedTuple):
    happenings: list[BattleEvent]
    skill: str | None  # the one in use, unless the log has dropped that


class Log:
    """Its latest `MAX_LINES` lines."""

    def __init__(self, happenings: Sequence[BattleEvent], record: Record, narrator: Narrator) -> None:
        self._record, self._narrator = record, narrator
        runs = _runs(happenings)
        self.is_cut = len(runs) > MAX_LINES
        self.lines = [self._line(run) for run in runs[-MAX_LINES:]]

    @property
    def turns(self) -> list[tuple[int, list[Line]]]:
        """The latest first."""
        return [(turn, list(lines)) for turn, lines in groupby(self.lines, lambda line: line.turn)][::-1]

    def _line(self, run: _Run) -> Line:
        last, count = run.happenings[-1], len(run.happenings)
        if count > 1 and last.kind in _ADDING_UP:
            last = last._replace(amount=sum(each.amount or 0 for each in run.happenings))
        if last.kind in ("strike", "no_effect") and not last.source:
            text = self._narrator.text(last, note=", ".join(self._strike_notes(last, count, run.skill)))
        else:
            text = self._narrator.text(last, repeats=count)
        return Line(last.turn, last.kind, last.side, text)

    def _strike_notes(self, strike: BattleEvent, count: int, skill: str | None) -> Iterable[str]:
        record, side = self._record, strike.side or 0
        if count > 1:
            yield ngettext("%(count)s strike", "%(count)s strikes", count) % {"count": count}
        if skill:
            user, target = (record.teams[each][strike.members[each]].loadout.side for each in (1 - side, side))
            chart = Scenario(record.catalogue, (user, target), record.catalogue.skills[skill], 1).chart_effectiveness
            if chart != 1:
                yield _("type %(multiplier)s") % {"multiplier": times(int(chart * 100))}
        if strike.kind == "strike" and (hp := strike.hp[side]):
            yield ngettext("%(hp)s HP left", "%(hp)s HP left", hp) % {"hp": hp}


def _runs(happenings: Sequence[BattleEvent]) -> list[_Run]:
    """A happening joins the last one of its own side, so that each hero's story stays in order."""
    runs: list[_Run] = []
    latest: dict[int | None, list[BattleEvent]] = {}
    skill = None
    for happening in happenings:
        if happening.kind == "no_luck":  # no news in a battle
            continue
        if happening.kind in _ACTIONS:
            latest, skill = {}, happening.subject
        run = latest.get(happening.side)
        if run and _repeats(run[-1], happening):
            run.append(happening)
        else:
            latest[happening.side] = [happening]
            runs.append(_Run(latest[happening.side], skill))
    return runs


def _repeats(first: BattleEvent, second: BattleEvent) -> bool:
    return (
        first.kind in (*_ADDING_UP, "hazard", "blocked")
        and (first.turn, first.kind, first.source, first.subject)
        == (second.turn, second.kind, second.source, second.subject)
        and ((first.amount or 0) < 0) == ((second.amount or 0) < 0)
    )
