"""The field `against`, which `/teams/analysis` and `/teams/suggest` share."""

from typing import Annotated

from pydantic import Field

from core.faults import Fault, InvalidInput, Path
from core.schemas import AS_LIST, AS_OBJECT, LIST_OR_OBJECT
from rules.schemas import NameResolver
from rules.sets import MAX_POOL, Build
from teambuilder.lineup import resolve_member
from teambuilder.schemas import MemberRequest, Members, TeamRequest

_MemberOrTeam = Annotated[Annotated[MemberRequest, AS_OBJECT] | Annotated[Members, AS_LIST], LIST_OR_OBJECT]


class TeamAndFoes(TeamRequest):
    against: tuple[_MemberOrTeam, ...] = Field(
        (),
        max_length=MAX_POOL,
        description=f"Members, or a list of them for each team: {MAX_POOL} foes at most. By default, the pack’s sets.",
    )


def resolve_against(body: TeamAndFoes, resolver: NameResolver) -> dict[Path, Build]:
    """Return the foes by path. Their faults go to the resolver, but too many foes raise `InvalidInput` at once."""
    foes: dict[Path, MemberRequest] = {}
    for index, given in enumerate(body.against):
        if isinstance(given, MemberRequest):
            foes["against", index] = given
        else:
            foes |= {("against", index, place): member for place, member in enumerate(given)}
    if len(foes) > MAX_POOL:
        raise InvalidInput([Fault("too_many", ("against",), {"max_length": MAX_POOL})])
    return {path: member.build for path, given in foes.items() if (member := resolve_member(given, resolver, path))}
