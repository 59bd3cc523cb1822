"""The routes that check a team, turn it into text and back, and share it."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router
from ninja.params.functions import Path
from pydantic import Field, StrictStr

from core.api import examples, fault_rows, json_response, problem_response
from core.faults import Fault
from core.pages.addresses import absolute_url
from core.schemas import Reference, Schema
from packs.repository import PackRepository, public_name
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.engine.builds import built_stats
from rules.schemas import Stats
from teambuilder import answer
from teambuilder.common.answer import Exported, ShareMade, line_rows
from teambuilder.common.shares import NoShare
from teambuilder.common.text.reader import MAX_TEXT
from teambuilder.shares import shares
from teambuilder.team import TeamRequest, check_members, check_team
from teambuilder.text.read import read_team
from teambuilder.text.write import write_team

router = Router(tags=["teams"])

EXAMPLE_MEMBERS: list[dict[str, Any]] = [
    {"hero": "tisonne", "trait": "scholarly", "points": {"sp_attack": 30, "speed": 30}, "skills": ["cinder-lance"]},
    {"hero": "grondin", "nickname": "Gros", "item": "field-rations", "points": {"hp": 30}, "skills": ["anvil-drop"]},
]
_A_DRAFT = examples(a_draft={"name": "Équipe du soir", "members": EXAMPLE_MEMBERS})
_A_PASTE = examples(a_paste={"text": "Tisonne @ Field Rations\nPoints: 30 SpA / 30 Spe\n- Cinder Lance\n"})


class ImportRequest(Schema):
    pack: Reference = Field(DEFAULT_PACK, description="A slug; `slug@revision` pins a revision.")
    text: StrictStr = Field(max_length=MAX_TEXT)


@router.post(
    "/teams/validate",
    response=answer.Validation,
    summary="Check a team",
    operation_id="validate_team",
    openapi_extra=_A_DRAFT,
)
def validate_team(request: HttpRequest, body: Body[TeamRequest]) -> HttpResponse:
    """Broken rules and unknown names are listed in `errors`, with status 200. A draft is valid."""
    repository = PackRepository()
    catalogue = repository.find(Catalogue, body.pack)
    if isinstance(catalogue, Fault):
        unknown, members = fault_rows([catalogue.under("pack")]), [answer.MemberStats(stats=None)] * len(body.members)
        verdict = {"valid": False, "complete": False, "errors": unknown, "warnings": [], "members": members}
        return json_response(answer.Validation.model_validate({"pack": None, "revision": None, **verdict}))
    checked = check_members(body.members, catalogue, repository.suggester)
    stats = [Stats.model_validate(built_stats(m.hero, m.points, m.trait)) if m else None for m in checked.members]
    return json_response(
        answer.Validation(
            pack=catalogue.slug,
            revision=catalogue.revision,
            valid=not checked.errors,
            complete=checked.complete,
            errors=fault_rows(checked.errors),
            warnings=fault_rows(checked.warnings),
            members=[answer.MemberStats(stats=built) for built in stats],
        )
    )


@router.post(
    "/teams/import",
    response=answer.Imported,
    summary="Read a team’s text",
    operation_id="import_team",
    openapi_extra=_A_PASTE,
)
def import_team(request: HttpRequest, body: Body[ImportRequest]) -> HttpResponse:
    """In either language. Each fault has its `line`, and nothing is dropped without one."""
    repository = PackRepository()
    catalogue = repository.require(Catalogue, body.pack)
    read = read_team(body.text, catalogue, repository.suggester)
    return json_response(
        answer.Imported(
            pack=catalogue.slug,
            revision=catalogue.revision,
            team=answer.TeamAnswer.of(public_name(catalogue), read.name, None, read.members),
            errors=line_rows(read.errors),
            warnings=line_rows(read.warnings),
        )
    )


@router.post(
    "/teams/export",
    response=Exported,
    summary="Write a team as text",
    operation_id="export_team",
    openapi_extra=_A_DRAFT,
)
def export_team(request: HttpRequest, body: Body[TeamRequest]) -> HttpResponse:
    """Its name and members, in the answer’s language. The team must be valid, but need not be complete."""
    repository = PackRepository()
    catalogue = repository.require(Catalogue, body.pack)
    text = write_team(body.name, check_team(body, catalogue, repository.suggester).members, catalogue)
    return json_response(Exported.of(catalogue, text, body.notes))


@router.post(
    "/shares",
    response={201: ShareMade},
    summary="Share a team",
    operation_id="share_team",
    openapi_extra=_A_DRAFT,
)
def share_team(request: HttpRequest, body: Body[TeamRequest]) -> HttpResponse:
    """A snapshot, notes included, that anybody with the link can read.

    The same team on the same revision gets the same code.
    """
    repository = PackRepository()
    catalogue = repository.require(Catalogue, body.pack)
    code = shares.make(check_team(body, catalogue, repository.suggester))
    url = absolute_url(request, "share", code)
    return json_response(ShareMade(code=code, url=url, pack=catalogue.slug, revision=catalogue.revision), 201)


@router.get("/shares/{code}", response=answer.SharedTeam, summary="A shared team", operation_id="get_share")
def get_share(request: HttpRequest, code: Annotated[str, Path(description="From `POST /shares`.")]) -> HttpResponse:
    try:
        catalogue, name, notes, members = shares.open(code)
    except NoShare as missing:
        return problem_response(missing.status, [missing.fault.under("code")])
    team = answer.TeamAnswer.of(public_name(catalogue), name, notes, members)
    return json_response(answer.SharedTeam(team=team, pack=catalogue.slug, revision=catalogue.revision))
