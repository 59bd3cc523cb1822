"""The routes that check a team, turn it into text and back, and share it."""

from collections.abc import Sequence
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router
from ninja.params.functions import Path

from core.api import examples, fault_rows, json_response, problem_response
from core.faults import Fault
from packs.repository import PackRepository, public_name
from rules.catalogue import Catalogue
from rules.engine.builds import built_stats
from rules.schemas import Stats
from teambuilder.common.schemas import Exported, ShareMade
from teambuilder.common.shares import ShareUnavailable, share_url
from teambuilder.common.text import line_rows
from teambuilder.lineup import Lineup, Member, check_members, check_team
from teambuilder.schemas import (
    Imported,
    ImportRequest,
    MemberStats,
    SharedTeam,
    TeamAnswer,
    TeamRequest,
    Validation,
)
from teambuilder.serializers import member_answer
from teambuilder.store import shares
from teambuilder.text.read import read_team
from teambuilder.text.write import write_team

router = Router(tags=["teams"])

EXAMPLE_MEMBERS: list[dict[str, Any]] = [
    {"hero": "tisonne", "trait": "scholarly", "points": {"sp_attack": 30, "speed": 30}, "skills": ["cinder-lance"]},
    {"hero": "grondin", "nickname": "Gros", "item": "field-rations", "points": {"hp": 30}, "skills": ["anvil-drop"]},
]
TEAM_EXAMPLE = examples(a_draft={"name": "Équipe du soir", "members": EXAMPLE_MEMBERS})
_PASTE_EXAMPLE = examples(a_paste={"text": "Tisonne @ Field Rations\nPoints: 30 SpA / 30 Spe\n- Cinder Lance\n"})


@router.post(
    "/teams/validate",
    response=Validation,
    summary="Check a team",
    operation_id="validate_team",
    openapi_extra=TEAM_EXAMPLE,
)
def validate_team(request: HttpRequest, body: Body[TeamRequest]) -> HttpResponse:
    """Broken rules and unknown names are listed in `errors`, with status 200. A draft is valid."""
    repository = PackRepository()
    catalogue = repository.find(Catalogue, body.pack)
    if isinstance(catalogue, Fault):
        unknown, members = fault_rows([catalogue.under("pack")]), [MemberStats(stats=None)] * len(body.members)
        verdict = {"valid": False, "complete": False, "errors": unknown, "warnings": [], "members": members}
        return json_response(Validation.model_validate({"pack": None, "revision": None, **verdict}))
    checked = check_members(body.members, catalogue, repository.suggester)
    stats = [Stats.model_validate(built_stats(m.hero, m.points, m.trait)) if m else None for m in checked.members]
    return json_response(
        Validation(
            pack=catalogue.slug,
            revision=catalogue.revision,
            valid=not checked.errors,
            complete=checked.complete,
            errors=fault_rows(checked.errors),
            warnings=fault_rows(checked.warnings),
            members=[MemberStats(stats=built) for built in stats],
        )
    )


@router.post(
    "/teams/import",
    response=Imported,
    summary="Read a team’s text",
    operation_id="import_team",
    openapi_extra=_PASTE_EXAMPLE,
)
def import_team(request: HttpRequest, body: Body[ImportRequest]) -> HttpResponse:
    """In either language. Each fault has its `line`, and nothing is dropped without one."""
    repository = PackRepository()
    catalogue = repository.require(Catalogue, body.pack)
    parsed = read_team(body.text, catalogue, repository.suggester)
    return json_response(
        Imported(
            pack=catalogue.slug,
            revision=catalogue.revision,
            team=_team_answer(catalogue, parsed.name, None, parsed.members),
            errors=line_rows(parsed.errors),
            warnings=line_rows(parsed.warnings),
        )
    )


@router.post(
    "/teams/export",
    response=Exported,
    summary="Write a team as text",
    operation_id="export_team",
    openapi_extra=TEAM_EXAMPLE,
)
def export_team(request: HttpRequest, body: Body[TeamRequest]) -> HttpResponse:
    """Its name and members, in the answer’s language. The team must be valid, but need not be complete."""
    catalogue, name, notes, members = _checked_team(body)
    return json_response(Exported.of(catalogue, write_team(name, members, catalogue), notes))


@router.post(
    "/shares",
    response={201: ShareMade},
    summary="Share a team",
    operation_id="share_team",
    openapi_extra=TEAM_EXAMPLE,
)
def share_team(request: HttpRequest, body: Body[TeamRequest]) -> HttpResponse:
    """A snapshot, notes included, that anybody with the link can read.

    The same team on the same revision gets the same code.
    """
    lineup = _checked_team(body)
    catalogue, code = lineup.catalogue, shares.make(lineup)
    url = share_url(request, "share", code)
    return json_response(ShareMade(code=code, url=url, pack=catalogue.slug, revision=catalogue.revision), 201)


@router.get("/shares/{code}", response=SharedTeam, summary="A shared team", operation_id="get_share")
def get_share(request: HttpRequest, code: Annotated[str, Path(description="From `POST /shares`.")]) -> HttpResponse:
    try:
        catalogue, name, notes, members = shares.open(code)
    except ShareUnavailable as unavailable:
        return problem_response(unavailable.status, [unavailable.fault.under("code")])
    team = _team_answer(catalogue, name, notes, members)
    return json_response(SharedTeam(team=team, pack=catalogue.slug, revision=catalogue.revision))


def _checked_team(body: TeamRequest) -> Lineup:
    repository = PackRepository()
    return check_team(body, repository.require(Catalogue, body.pack), repository.suggester)


def _team_answer(catalogue: Catalogue, name: str | None, notes: str | None, members: Sequence[Member]) -> TeamAnswer:
    return TeamAnswer(pack=public_name(catalogue), name=name, notes=notes, members=[*map(member_answer, members)])
