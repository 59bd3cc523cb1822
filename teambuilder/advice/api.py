"""The route that suggests a team's next hero."""

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router
from pydantic import Field

from core.api import Answer, FaultRow, fault_rows, json_response
from core.faults import Fault, InvalidInput, Path
from packs.names import Suggester
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.display.duels import build_warnings
from rules.engine.terms import TEAM_SIZE
from rules.schemas import NameResolver
from rules.sets import Build, NamedBuild, pool_warnings, set_pool
from teambuilder.advice.foes import Foes
from teambuilder.advice.heroes import HeroSearch, HeroSuggestion
from teambuilder.against_api import TeamAndFoes, resolve_against
from teambuilder.api import TEAM_EXAMPLE
from teambuilder.lineup import Member, resolve_member
from teambuilder.schemas import MemberAnswer
from teambuilder.serializers import member_answer

router = Router(tags=["teams"])


class CoveredFoe(Answer):
    foe: MemberAnswer
    low: float = Field(description="The suggested hero’s chance in their duel is proven to be from `low` to `high`.")
    high: float
    estimate: float
    answers: int = Field(description="How many of the team’s members are already favourites against this foe.")


class Suggestion(Answer):
    member: MemberAnswer
    set: str | None = Field(description="The pack’s set, or null for one of ours, if the hero has none.")
    win_rate: float = Field(description="An estimate of its mean chance in a duel with the foes.")
    gauntlet: float = Field(description="An estimate of the HP that it takes from foes in a row, in whole heroes.")
    covers: list[CoveredFoe] = Field(description="Why: foes that it beats, and that the team has fewest answers to.")


class Suggestions(Answer):
    pack: str
    revision: str
    suggestions: list[Suggestion] = Field(description="Best first, with one set for each hero.")
    warnings: list[FaultRow]


@router.post(
    "/teams/suggest",
    response=Suggestions,
    summary="Suggest a team’s next hero",
    operation_id="suggest_hero",
    openapi_extra=TEAM_EXAMPLE,
)
def suggest_hero(request: HttpRequest, body: Body[TeamAndFoes]) -> HttpResponse:
    """For a team of five or fewer. The ranking is estimated from duels and gauntlets, with no switching."""
    repository = PackRepository()
    catalogue = repository.require(Catalogue, body.pack)
    team, against = _resolve(body, catalogue, repository.suggester)
    foes = Foes(catalogue, [NamedBuild(build) for build in against.values()] or set_pool(catalogue).sets)
    search = HeroSearch(foes, list(team.values()))
    found = search.suggestions(search.finish())
    suggested: dict[Path, Build] = {("suggestions", n, "member"): each.candidate.build for n, each in enumerate(found)}
    warnings = pool_warnings(catalogue) + build_warnings(catalogue, (team | against | suggested).items())
    return json_response(
        Suggestions(
            pack=catalogue.slug,
            revision=catalogue.revision,
            suggestions=[_suggestion(each) for each in found],
            warnings=fault_rows(warnings if found else [Fault("no_other_hero"), *warnings]),
        )
    )


def _resolve(body: TeamAndFoes, catalogue: Catalogue, suggester: Suggester) -> list[dict[Path, Build]]:
    """Return the team's builds and the foes', by path. Raises `InvalidInput`."""
    resolver = NameResolver(catalogue, suggester)
    if len(body.members) >= TEAM_SIZE:
        resolver.faults.append(Fault("team_size", ("members",), {"heroes": len(body.members), "cap": TEAM_SIZE - 1}))
    team = [resolve_member(given, resolver, ("members", index)) for index, given in enumerate(body.members)]
    foes = resolve_against(body, resolver)
    if resolver.faults:
        raise InvalidInput(resolver.faults)
    return [{("members", index): member.build for index, member in enumerate(team) if member}, foes]


def _suggestion(found: HeroSuggestion) -> Suggestion:
    build, source = found.candidate
    covers = [
        CoveredFoe(foe=member_answer(Member.of(foe.build)), answers=answers, **duel._asdict())
        for foe, duel, answers in found.covers
    ]
    return Suggestion(
        member=member_answer(Member.of(build)),
        set=source.slug if source else None,
        win_rate=found.win_rate,
        gauntlet=found.gauntlet,
        covers=covers,
    )
