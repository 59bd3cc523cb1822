"""A battle in words: the names of its teams and heroes, its events, and a simulation's score."""

from collections import Counter
from math import ceil, floor
from typing import NamedTuple

from battles.record import BattleRecord
from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import ngettext, pgettext
from core.wording.names import name_of
from core.wording.numbers import decimal, estimate_text, percent, span
from rules.engine.battle.series import DRAW, Score, confidence_interval, seat
from rules.engine.duel.solve import Bounds
from rules.engine.events import Event, Source
from rules.engine.scenario import starting_turns
from rules.engine.terms import SIDES
from rules.wording.duel import win_chance_text
from rules.wording.events import SKILL_EVENTS, condition_name, event_text
from teambuilder.display import member_name


class Narrator:
    """Names a battle's teams and heroes, each with a different name, and puts its events into words."""

    def __init__(self, record: BattleRecord, against_computer: bool = False) -> None:
        self._record, self.against_computer = record, against_computer
        numbered = [_("Team %(number)s") % {"number": side + 1} for side in SIDES]
        named = [name or numbered[side] for side, name in enumerate(record.names)]
        self.teams = named if named[0] != named[1] else numbered
        if against_computer:
            self.teams = [pgettext("player", "You"), pgettext("player", "Computer")]
        self.members = [_numbered_if_repeated([member_name(member) for member in team]) for team in record.teams]
        self._log_names = [
            [f"{name} ({self.teams[side]})" if name in self.members[1 - side] else name for name in self.members[side]]
            for side in SIDES
        ]

    def text(self, event: Event, note: str = "", repeats: int = 1) -> str:
        """Return an event's sentence. `note` is shown if it has no source, and it sums up `repeats` events."""
        side, catalogue = event.side, self._record.catalogue
        if event.kind == "win" and self.against_computer:
            return _("The computer wins the battle.") if side else _("You win the battle.")
        if side is None:
            hero = ""
        else:
            hero = self.teams[side] if event.kind == "win" else self._log_names[side][event.members[side]]
        skill = name_of(catalogue.skills[event.subject or ""]) if event.kind in SKILL_EVENTS else ""
        source = self.source(event.source, event.members)[1] if event.source else note
        if repeats > 1:
            source += f" ×{repeats}"
        return event_text(event, catalogue, hero, skill, source)

    def source(self, source: Source, members: tuple[int, int]) -> tuple[str | None, str]:
        """Return the slug and the name of what caused an event."""
        member, catalogue = self._record.teams[source.side][members[source.side]], self._record.catalogue
        if source.kind == "passive":
            return None, name_of(member.hero.passive)
        if source.kind == "item" and member.item:
            return member.item.slug, name_of(member.item)
        if source.slug:
            return source.slug, name_of(catalogue.entries(f"{source.kind}s")[source.slug])
        return None, condition_name(source.kind)


def _numbered_if_repeated(names: list[str]) -> list[str]:
    counts = Counter(names)
    return [f"{name} #{place}" if counts[name] > 1 else name for place, name in enumerate(names, 1)]


class ChanceLabel(NamedTuple):
    outcome: str
    text: str


def chance_label(bounds: Bounds) -> ChanceLabel:
    """Return a tick or a cross for a proven result, a figure for a proven chance, and ≈ with an estimate."""
    texts = {"win": f"✓ {_('Sure win')}", "loss": f"✕ {_('Sure loss')}", "open": estimate_text(bounds.estimate)}
    return ChanceLabel(bounds.outcome, texts.get(bounds.outcome) or win_chance_text(bounds))


class HeroLine(NamedTuple):
    name: str
    kos: str  # its average KOs in a battle
    falls: str  # the share of battles in which it goes down


class ScoreSummary(NamedTuple):
    rate: str  # the first team's win rate
    interval: str
    tally: str
    heroes: list[list[HeroLine]]


def summarize(score: Score, narrator: Narrator) -> ScoreSummary:
    """Put a score into words. At least one battle must have ended."""
    battles, wins = score.battles, score.outcomes[0]
    low, high = confidence_interval(wins, battles)
    counts = {"won": wins, "lost": score.outcomes[1], "drawn": score.outcomes[DRAW]}
    tally = _("Won: %(won)s. Lost: %(lost)s. Drawn: %(drawn)s. Average length in turns: %(turns)s.")
    heroes = [
        [
            HeroLine(
                name,
                _with_one_decimal(score.kos[seat(side, index)] / battles),
                percent(round(100 * score.falls[seat(side, index)] / battles)),
            )
            for index, name in enumerate(names)
        ]
        for side, names in enumerate(narrator.members)
    ]
    return ScoreSummary(
        percent(decimal(round(1000 * wins / battles), 10)),
        percent(span(floor(100 * low), ceil(100 * high))),
        tally % (counts | {"turns": round(score.turns / battles)}),
        heroes,
    )


def starting_terrain_text(record: BattleRecord) -> str:
    if not record.terrain:
        return ""
    terrain = record.catalogue.terrains[record.terrain]
    turns = starting_turns(record.catalogue, record.terrain, record.start.terrain_turns)
    return ngettext(
        "Each battle starts under %(terrain)s, which lasts %(turns)s turn.",
        "Each battle starts under %(terrain)s, which lasts %(turns)s turns.",
        turns,
    ) % {"terrain": name_of(terrain), "turns": turns}


def _with_one_decimal(figure: float) -> str:
    """Format a figure with one decimal even if it is whole, so that a column lines up."""
    return f"{figure:.1f}".replace(".", pgettext("decimal separator", "."))
