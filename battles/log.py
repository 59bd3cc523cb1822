"""A battle's log as the pages show it. Events that repeat within an action share a line."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.record import BattleRecord
from battles.wording import Narrator
from core.wording.numbers import times
from rules.display.results import is_scaled_by
from rules.engine.entries import Skill
from rules.engine.events import Event

MAX_LINES = 1500
_ACTIONS = ("use", "cancel", "enter", "leave", "pass")
_SUMMED_KINDS = ("strike", "hurt", "heal", "stage")


class Line(NamedTuple):
    turn: int
    kind: str
    side: int | None
    members: tuple[int, int]
    text: str


class _EventGroup(NamedTuple):
    events: list[Event]
    skill: str | None  # the skill in use, unless its `use` event was dropped from the log


class Log:
    """The last `MAX_LINES` lines of a list of events. With `tells_hp`, a strike also gives the HP left."""

    def __init__(
        self, events: Sequence[Event], record: BattleRecord, narrator: Narrator, tells_hp: bool = True
    ) -> None:
        self._record, self._narrator, self._tells_hp = record, narrator, tells_hp
        groups = _group_events(events)
        self.is_cut = len(groups) > MAX_LINES
        self._fruitless = _fruitless_uses(events)
        self.lines = [self._line(group) for group in groups[-MAX_LINES:]]

    @property
    def turns(self) -> list[tuple[int, list[Line]]]:
        """The lines grouped by turn, the latest turn first."""
        return [(turn, list(lines)) for turn, lines in groupby(self.lines, lambda line: line.turn)][::-1]

    def _line(self, group: _EventGroup) -> Line:
        last, count = group.events[-1], len(group.events)
        if count > 1 and last.kind in _SUMMED_KINDS:
            last = last._replace(amount=sum(each.amount or 0 for each in group.events))
        if last.kind in ("strike", "no_effect") and not last.source:
            text = self._narrator.text(last, note=", ".join(self._strike_notes(last, count, group.skill)))
        elif id(last) in self._fruitless and _has_only_effects(self._record.catalogue.skills[last.subject or ""]):
            text = self._narrator.text(last, note=_("nothing happens"))
        else:
            text = self._narrator.text(last, repeats=count)
        return Line(last.turn, last.kind, last.side, last.members, text)

    def _strike_notes(self, strike: Event, count: int, skill: str | None) -> Iterable[str]:
        record, side = self._record, strike.side or 0
        if count > 1:
            yield ngettext("%(count)s strike", "%(count)s strikes", count) % {"count": count}
        if skill:
            target = record.teams[side][strike.members[side]].hero
            chart = record.catalogue.types[target.type].takes.get(record.catalogue.skills[skill].type, 1)
            if is_scaled_by(chart, record.catalogue.skills[skill]):
                yield _("type %(multiplier)s") % {"multiplier": times(int(chart * 100))}
        if self._tells_hp and strike.kind == "strike" and (hp := strike.hp[side]):
            yield ngettext("%(hp)s HP left", "%(hp)s HP left", hp) % {"hp": hp}


def _has_only_effects(skill: Skill) -> bool:
    return bool(skill.effects) and not (skill.is_attack or skill.is_unmodelled)


def _fruitless_uses(events: Sequence[Event]) -> set[int]:
    """Return the `id` of each use after which none of the skill's effects showed, such as a second guard in a row."""
    fruitless, use = set(), None
    for event in events:
        if event.kind == "use":
            fruitless.add(id(use := event))
        elif event.kind in ("leave", "blocked") or (
            event.kind != "no_luck" and event.source and event.source.kind == "skill"
        ):
            fruitless.discard(id(use))
    return fruitless


def _group_events(events: Sequence[Event]) -> list[_EventGroup]:
    """Group repeats. An event can join only the latest group of its own side, so each hero's events stay in order."""
    groups: list[_EventGroup] = []
    latest: dict[int | None, list[Event]] = {}
    skill = None
    for event in events:
        if event.kind == "no_luck":  # a chance that did not come up is not worth a line
            continue
        if event.kind in _ACTIONS:
            latest, skill = {}, event.subject
        group = latest.get(event.side)
        if group and _repeats(group[-1], event):
            group.append(event)
        else:
            latest[event.side] = [event]
            groups.append(_EventGroup(latest[event.side], skill))
    return groups


def _repeats(first: Event, second: Event) -> bool:
    return (
        first.kind in (*_SUMMED_KINDS, "hazard", "blocked")
        and (first.turn, first.kind, first.source, first.subject)
        == (second.turn, second.kind, second.source, second.subject)
        and ((first.amount or 0) < 0) == ((second.amount or 0) < 0)
    )
