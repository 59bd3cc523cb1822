"""The route `/teams/analysis`, which gives what the builder's panel shows."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router

from core.api import examples, fault_rows, json_response
from core.faults import Fault, InvalidInput, Path
from core.pages.link_previews import link_to_share
from core.pages.links import site_url
from core.pages.responses import seconds_to_work
from core.schemas import JsonDict
from core.wording.names import name_of
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.display.duels import build_warnings, duel_address, is_modelled
from rules.engine.entries import Carrier, Item, Skill
from rules.rival_duels import SolvedDuel
from rules.schemas import NameResolver
from rules.sets import Build, NamedBuild
from teambuilder.against import Against, ChosenTeam
from teambuilder.against_api import resolve_against
from teambuilder.analysis import conditional_cells, coverage, defence, team_warnings
from teambuilder.analysis_schemas import FOES_LISTED, AnalysisAnswer, AnalysisRequest
from teambuilder.api import EXAMPLE_MEMBERS
from teambuilder.checklist import checklist
from teambuilder.lineup import Lineup, Member, check_members
from teambuilder.serializers import foe_answer, member_answer
from teambuilder.speed_order import Ladder, Rival, speed_ladder
from teambuilder.threats import Threat, find_threats

router = Router(tags=["teams"])


@router.post(
    "/teams/analysis",
    response=AnalysisAnswer,
    summary="A team’s types, speeds, threats and roles",
    operation_id="analyse_team",
    openapi_extra=examples(one_member={"members": EXAMPLE_MEMBERS[:1]}),
)
def analyse_team(request: HttpRequest, body: Body[AnalysisRequest]) -> HttpResponse:
    """The team must be valid, and may be a draft. Duels get three seconds, and `pending` counts those left."""
    lineup, given_foes = _resolve(body)
    catalogue, taken, conditional = lineup.catalogue, defence(lineup), conditional_cells(lineup)
    against = Against(catalogue, [ChosenTeam("", "", [*given_foes.values()])] if given_foes else (), body.spread)
    threats = find_threats(lineup, against.distinct_foes, seconds_to_work(request))
    pending, members = threats.total - threats.done, range(len(lineup.members))
    own: dict[Path, Build] = {("members", n): member.build for n, member in enumerate(lineup.members)}
    warnings = [*build_warnings(catalogue, (own | given_foes).items()), *against.narrowing]
    warnings += [Fault("too_complex", (), {"part": "threats"})] * bool(pending)
    return json_response(
        {
            "pack": catalogue.slug,
            "revision": catalogue.revision,
            "spread": against.spread,
            "defence": [
                row._asdict()
                | {"conditional": [n for n in members if (row.type, n) in conditional], "is_gap": row.above > row.below}
                for row in taken
            ],
            "coverage": [row._asdict() | {"is_gap": not row.above} for row in coverage(lineup)],
            **_speed_fields(speed_ladder(lineup, against.distinct_foes)),
            "threats": [_threat_fields(catalogue, threat, site_url(request)) for threat in threats.ranked],
            "pending": pending,
            "roles": [
                {"role": role, "given_by": [_giver_fields(*giver) for giver in givers]}
                for role, givers in checklist(lineup)
            ],
            "advice": [warning._asdict() for warning in team_warnings(lineup, taken)],
            "warnings": fault_rows(warnings),
        }
    )


def _resolve(body: AnalysisRequest) -> tuple[Lineup, dict[Path, Build]]:
    """Return the team, and the foes of `against` by path. Raises `InvalidInput` with the faults of both."""
    repository = PackRepository()
    catalogue = repository.require(Catalogue, body.pack)
    resolver = NameResolver(catalogue, repository.suggester)
    team, foes = check_members(body.members, catalogue, repository.suggester), resolve_against(body, resolver)
    if faults := [*team.errors, *[Fault("empty", ("members",))] * (not body.members), *resolver.faults]:
        raise InvalidInput(faults)
    return Lineup(catalogue, body.name, body.notes, tuple(filter(None, team.members))), foes


def _speed_fields(ladder: Ladder) -> JsonDict:
    def listed(rivals: Sequence[Rival], nearest: slice = slice(FOES_LISTED)) -> JsonDict:
        items = [_foe_fields(foe) | {"speed": speed.value, "exact": speed.is_exact} for foe, speed in rivals[nearest]]
        return {"count": len(rivals), "items": items}

    return {
        "speeds": [
            {
                "member": rung.member,
                "speed": rung.speed,
                "exact": rung.is_exact,
                "outspeeds": rung.outspeeds,
                "exceptions": [
                    _foe_fields(rival.foe) | {"speed": theirs, "member_speed": own}
                    for rival, own, theirs in rung.exceptions
                ],
                "faster": listed(rung.faster, slice(-FOES_LISTED, None)),
                "tied": listed(rung.tied),
            }
            for rung in ladder.rungs
        ],
        "slower": listed(ladder.slower),
    }


def _giver_fields(member: int, entry: Carrier) -> JsonDict:
    kind = "skill" if isinstance(entry, Skill) else "item" if isinstance(entry, Item) else "passive"
    return {"member": member, "kind": kind, "slug": getattr(entry, "slug", None), "name": name_of(entry)}


def _threat_fields(catalogue: Catalogue, threat: Threat, site: str) -> JsonDict:
    return {
        **_foe_fields(threat.foe),
        "name": name_of(threat.foe.build.hero),
        "beats": threat.beats,
        "duels": [duel and _duel_fields(catalogue, duel, site) for duel in threat.duels],
    }


def _duel_fields(catalogue: Catalogue, duel: SolvedDuel, site: str) -> JsonDict:
    bounds = duel.verdict.bounds
    return {
        "foe": foe_answer(duel.theirs.side, duel.theirs.skills),
        "outcome": bounds.outcome,
        "proven": bounds.outcome != "open",
        **bounds._asdict(),
        "exact": is_modelled(catalogue, duel),
        "url": link_to_share(site + duel_address(catalogue, duel)),
    }


def _foe_fields(foe: NamedBuild) -> JsonDict:
    return {"foe": member_answer(Member.of(foe.build)), "set": foe.source.slug if foe.source else None}
