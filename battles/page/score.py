"""A simulation's score, as the token that its page carries from one request to the next."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from battles.record import ChoicesText, choices_text, read_choices, read_token
from core.pages.links import pack_token
from rules.engine.battle.series import DRAW, Score
from rules.engine.terms import TEAM_SIZE

_Count = Annotated[int, Field(ge=0, le=10**7)]
_Outcomes = Annotated[list[_Count], Field(min_length=3, max_length=3)]
_BySeat = Annotated[list[_Count], Field(min_length=2 * TEAM_SIZE, max_length=2 * TEAM_SIZE)]
_Samples = dict[Annotated[int, Field(ge=0, le=DRAW)], tuple[int, ChoicesText]]
_CARRIED = TypeAdapter(tuple[_Outcomes, _Count, _BySeat, _BySeat, _Samples, ChoicesText])


def score_token(score: Score) -> str:
    samples = {outcome: (seed, choices_text(choices)) for outcome, (seed, choices) in score.samples.items()}
    return pack_token([score.outcomes, score.turns, score.kos, score.falls, samples, choices_text(score.unfinished)])


def read_score(token: str) -> Score:
    """Raises `InvalidInput`."""
    outcomes, turns, kos, falls, samples, unfinished = read_token(token, _CARRIED, strict=False)
    read = {outcome: (seed, read_choices(choices)) for outcome, (seed, choices) in samples.items()}
    return Score(outcomes, turns, kos, falls, read, read_choices(unfinished))
