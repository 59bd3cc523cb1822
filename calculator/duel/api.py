"""The route `/duel`."""

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router

from calculator.duel.links import duel_query, line_token
from calculator.duel.resolve import resolve_duel
from calculator.duel.schemas import DuelAnswer, DuelRequest
from calculator.duel.solve import DuelSetup, PlayedLine, duel_warnings, solve
from calculator.duel.wording import duel_names, duel_sentence
from core.api import examples, fault_rows, json_response
from core.pages.link_previews import link_to_share
from core.pages.links import absolute_url
from core.schemas import JsonDict
from packs.repository import PackRepository
from rules.engine.duel.solve import FirstChoices
from rules.engine.terms import PASS, SIDES
from rules.wording.duel import choice_name

router = Router(tags=["calculator"])

_NOROIT = {"hero": "noroit", "skills": ["flying-slates", "boarding-party", "catch-a-breath", "running-start"]}
_GABARRE = {"hero": "gabarre", "skills": ["ninth-wave", "mistral", "anchor-swing", "bog-down"]}
_BOTH_ENTER = {"sides": [_NOROIT | {"entering": True}, _GABARRE | {"entering": True}]}
_MID_BATTLE = {"sides": [_NOROIT | {"stages": {"attack": 1}}, _GABARRE | {"hp_percent": 60, "uses": {"ninth-wave": 1}}]}


@router.post(
    "/duel",
    response=DuelAnswer,
    summary="Who wins a duel",
    operation_id="duel",
    openapi_extra=examples(both_enter=_BOTH_ENTER, mid_battle=_MID_BATTLE),
)
def duel(request: HttpRequest, body: Body[DuelRequest]) -> HttpResponse:
    """A battle between two heroes with no bench, where both choose in secret and as well as can be."""
    setup = resolve_duel(body, PackRepository())
    verdict, table, line = solve(setup)
    warnings = duel_warnings(setup, verdict.bounds)
    sides = [
        {"name": name, "first_choices": [_choice(setup, side, choice) | {"share": share} for choice, share in mix]}
        for side, name, mix in zip(SIDES, duel_names(setup), verdict.first_choices, strict=True)
    ]
    return json_response(
        {
            "pack": setup.catalogue.slug,
            "revision": setup.catalogue.revision,
            **verdict.bounds._asdict(),
            "outcome": verdict.bounds.outcome,
            "sides": sides,
            "entries_vary": verdict.entries_vary,
            "table": table and _table_fields(setup, table),
            "line": line and _line_fields(setup, line, absolute_url(request, "replay")),
            "text": duel_sentence(setup, verdict, warnings),
            "url": link_to_share(f"{absolute_url(request, 'duel')}?{duel_query(setup)}"),
            "warnings": fault_rows(warnings),
        }
    )


def _choice(setup: DuelSetup, side: int, choice: int) -> JsonDict:
    skills = setup.sides[side].skills
    index, slug = (None, None) if choice == PASS else (choice, skills[choice].slug)
    return {"index": index, "skill": slug, "name": choice_name(choice, skills)}


def _table_fields(setup: DuelSetup, table: FirstChoices) -> JsonDict:
    return {
        "rows": [_choice(setup, 0, choice) for choice in table.rows],
        "columns": [_choice(setup, 1, choice) for choice in table.columns],
        "cells": [[cell._asdict() for cell in row] for row in table.cells],
    }


def _line_fields(setup: DuelSetup, line: PlayedLine, replay_url: str) -> JsonDict:
    token = line_token(setup, line)
    return {
        "turns": [{"choices": [_choice(setup, s, pair[s]) for s in SIDES], "hp": hp} for pair, hp in line.turns],
        "over": line.over,
        "winner": line.winner,
        "url": token and link_to_share(f"{replay_url}?b={token}"),
    }
