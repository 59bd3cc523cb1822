"""A series' score in words and figures, for the page and the command."""

from math import ceil, floor
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from battles.narrator import Narrator
from battles.record import Record
from core.wording.names import name_of
from core.wording.numbers import decimal, percent, span
from rules.engine.battle.position import seat
from rules.engine.battle.series import DRAW, Score, confidence_interval


class HeroLine(NamedTuple):
    name: str
    kos: str  # in a battle, on average
    falls: str  # in what share of the battles


class Summary(NamedTuple):
    rate: str  # the first team's
    interval: str
    tally: str
    heroes: list[list[HeroLine]]


def summary(score: Score, narrator: Narrator) -> Summary:
    """At least one battle has ended."""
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
    return Summary(
        percent(decimal(round(1000 * wins / battles), 10)),
        percent(span(floor(100 * low), ceil(100 * high))),
        tally % (counts | {"turns": round(score.turns / battles)}),
        heroes,
    )


def starting_terrain(record: Record) -> str:
    if not record.terrain:
        return ""
    terrain = record.catalogue.terrains[record.terrain]
    return ngettext(
        "Each battle starts under %(terrain)s, which lasts %(turns)s turn.",
        "Each battle starts under %(terrain)s, which lasts %(turns)s turns.",
        terrain.turns,
    ) % {"terrain": name_of(terrain), "turns": terrain.turns}


def _with_one_decimal(figure: float) -> str:
    """Even a whole one, so that a column lines up."""
    return f"{figure:.1f}".replace(".", pgettext("decimal separator", "."))
