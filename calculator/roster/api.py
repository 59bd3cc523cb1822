"""The route `/calc/roster`."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router

from calculator.calculate import too_complex
from calculator.resolve import Calculation, Resolver, find_pack
from calculator.roster.schemas import RosterAnswer, RosterRequest
from calculator.roster.search import OneAgainstAll, RosterHero
from calculator.serializers import calculator_query, damage_fields, ko_fields, set_fields, who_is_faster
from core.api import examples, fault_rows, json_response
from core.faults import Fault, InvalidInput
from core.pages.link_previews import link_to_share
from core.pages.links import absolute_url
from core.schemas import JsonDict
from core.wording.names import name_of
from packs.repository import PackRepository
from rules.display.results import suggested_loadout
from rules.engine.entries import Skill
from rules.engine.scenario import Scenario
from rules.engine.suggest import suggested_skills
from rules.engine.terms import ATTACKER, DEFENDER, MAX_SKILLS
from rules.rivals import NOBODY
from teambuilder.serializers import foe_answer

router = Router(tags=["calculator"])

_ATTACKS = {"hero": {"hero": "tisonne", "skills": ["cinder-lance"]}, "limit": 5}
_DEFENDS = {"hero": {"hero": "grondin", "points": {"hp": 30}}, "all": "attackers", "limit": 5}


@router.post(
    "/calc/roster",
    response=RosterAnswer,
    summary="One against all",
    operation_id="calc_roster",
    openapi_extra=examples(its_attacks=_ATTACKS, attacks_on_it=_DEFENDS),
)
def calc_roster(request: HttpRequest, body: Body[RosterRequest]) -> HttpResponse:
    """One hero’s best attack on each set of the pack, or theirs on it. All the rows share one work limit."""
    table, warnings = _resolve(body, PackRepository())
    spread, page_url = body.spread, absolute_url(request, "calculator")
    rows = table.rows(spread, body.sort)
    if not all(row.search.is_complete for row in rows):
        warnings.append(too_complex("roster"))
    return json_response(
        {
            "pack": table.catalogue.slug,
            "revision": table.catalogue.revision,
            "spread": spread,
            "count": len(rows),
            "items": [_row_fields(table, row, page_url) for row in rows[body.offset : body.offset + body.limit]],
            "warnings": fault_rows(warnings),
        }
    )


def _resolve(body: RosterRequest, repository: PackRepository) -> tuple[OneAgainstAll, list[Fault]]:
    """Return the table to count, and the request's warnings. Raises `InvalidInput`."""
    catalogue, attacks = find_pack(body.pack, [(("hero",), body.hero)], repository), body.all == "defenders"
    resolver = Resolver(catalogue, repository.suggester)
    side, listed = resolver.side(body.hero, ("hero",))
    terrain = resolver.terrain(body.field, ("field",))
    resolver.check_roles(body.hero, ("hero",), attacks=attacks, defends=not attacks)
    if resolver.faults or not side:
        raise InvalidInput(resolver.faults)
    if not attacks:
        return OneAgainstAll(catalogue, DEFENDER, (NOBODY, side), terrain, ()), resolver.warnings
    skills: Sequence[Skill] = list(dict.fromkeys(listed)) or suggested_skills(side.hero, catalogue.skills)
    if not skills:
        raise InvalidInput([Fault("missing", ("hero", "skills"))])
    resolver.within(body.hero.uses_left, 1, max(skill.uses for skill in skills), ("hero", "uses_left"))
    if resolver.faults:
        raise InvalidInput(resolver.faults)
    calculations = []
    for skill in skills:
        uses = min(skill.uses, body.hero.uses_left or skill.uses)
        scenario = Scenario(catalogue, (side, NOBODY), skill, uses, *terrain)
        calculations.append(Calculation(catalogue, scenario, skills=(tuple(skills[:MAX_SKILLS]), ())))
    return OneAgainstAll(catalogue, ATTACKER, (side, NOBODY), terrain, calculations), resolver.warnings


def _row_fields(table: OneAgainstAll, row: RosterHero, page_url: str) -> JsonDict:
    best, catalogue = row.search.best, table.catalogue
    used = [best.calculation.scenario.skill] if best and table.fixed == DEFENDER else []
    skills = row.named.build.skills if row.named else suggested_loadout(catalogue, row.side, *used).skills
    # Drop the paths: they name fields of a `/calc` request, which this route does not have.
    warnings = [Fault(warning.code, (), warning.details) for warning in best.warnings] if best else []
    if not row.search.is_complete:
        warnings.append(too_complex("roster"))
    return {
        "foe": foe_answer(row.side, skills),
        "name": name_of(row.hero),
        **(set_fields(row.named) if row.named else {"set": None, "set_name": None}),
        "attack": best
        and {
            "skill": best.calculation.scenario.skill.slug,
            "damage": damage_fields(best.count),
            "ko": ko_fields(best.count),
            "faster": who_is_faster(best.count),
            "url": link_to_share(f"{page_url}?{calculator_query(best.calculation)}"),
        },
        "warnings": fault_rows(warnings),
    }
