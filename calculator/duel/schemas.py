"""The request and the answer of `/duel`."""

from typing import Annotated

from pydantic import BeforeValidator, Field, StrictBool, StrictInt
from pydantic.json_schema import SkipJsonSchema

from calculator.schemas import CountsByName, FieldRequest, InlineSkill, NameOrInline, SideRequest
from core.api import Answer, FaultRow
from core.schemas import PackReference, Schema
from rules.catalogue import DEFAULT_PACK
from rules.engine.duel.solve import Outcome
from rules.schemas import exactly_two


class DuelSide(SideRequest):
    """A side as in `/calc`, with `uses` in place of `uses_left` and `exhausted`."""

    skills: tuple[NameOrInline[InlineSkill], ...] = Field(  # type: ignore[assignment]
        (), max_length=64, description="Up to four different ones. With none, it passes and loses HP each turn."
    )
    uses: CountsByName = Field({}, description="By skill: from 0 to that skill’s `uses`, the default.")
    # OpenAPI skips these two. They are still read, so that their refusal can give its reason.
    uses_left: SkipJsonSchema[StrictInt | None] = None
    exhausted: SkipJsonSchema[StrictBool] = False


class DuelRequest(Schema):
    pack: PackReference = DEFAULT_PACK
    sides: Annotated[tuple[DuelSide, DuelSide], BeforeValidator(exactly_two)] = Field(
        description="Those marked as `entering` enter first, together."
    )
    field: FieldRequest = FieldRequest()


class WinChance(Answer):
    """The first side’s chance to win with best play on both sides, a draw counting half."""

    low: float = Field(description="Proven: the chance is at least this. It is 1 only for a sure win.")
    high: float = Field(description="Proven: the chance is at most this. It is 0 only for a sure loss.")
    estimate: float = Field(description="A guess between the bounds. It is not proven unless they are equal.")


class DuelChoice(Answer):
    index: int | None = Field(description="The skill’s place in the side’s `skills`. Null for a pass.")
    skill: str | None = Field(description="Its slug. Null for a pass, or an inline skill with none.")
    name: str


class FirstChoice(DuelChoice):
    share: float = Field(description="How often to start with it, choosing by lot.")


class DuelSideAnswer(Answer):
    name: str
    first_choices: list[FirstChoice] = Field(
        description="What to start with, the likeliest first; later turns may need other skills. Empty if the side "
        "loses whatever it does, or if there is no first turn. Only a guess if `outcome` is `open`."
    )


class FirstChoiceTable(Answer):
    rows: list[DuelChoice] = Field(description="The first side’s choices.")
    columns: list[DuelChoice] = Field(description="The second side’s choices.")
    cells: list[list[WinChance]] = Field(description="Row by row, if both play their best after these choices.")


class LineTurn(Answer):
    choices: list[DuelChoice] = Field(description="One for each side.")
    hp: list[int] = Field(description="Each side’s HP after the turn.")


class LineOfPlay(Answer):
    """One way that the duel can go, with each side’s likeliest choices and one draw of luck. It proves nothing."""

    turns: list[LineTurn] = Field(description="In order. The work limit may cut them short.")
    over: bool = Field(description="Whether they reach the duel’s end.")
    winner: int | None = Field(description="0 or 1. Null for a draw, or a line that was cut short.")
    url: str | None = Field(description="Its replay, from which you can play on. Null if an entry is inline.")


class DuelAnswer(WinChance):
    pack: str
    revision: str
    outcome: Outcome = Field(
        description="`win` and `loss` are sure. `odds` has bounds within 0.02. With `open`, they are further apart."
    )
    sides: list[DuelSideAnswer] = Field(description="In the request’s order.")
    entries_vary: bool = Field(
        description="Chance decides how entering goes. `first_choices` and `table` then hold for one likely way."
    )
    table: FirstChoiceTable | None = Field(description="Null if no first turn is reached.")
    line: LineOfPlay | None = Field(description="Null if the work limit allows none.")
    text: str = Field(description="The result as one sentence, to paste in a chat.")
    url: str = Field(description="This duel’s page.")
    warnings: list[FaultRow]
