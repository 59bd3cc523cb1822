"""The API routes that play a battle, give a hint, and solve the duels between two teams."""

import json

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router

from battles.grid import grid_answer
from battles.record import BattleRecord, resolve_teams
from battles.schemas import BattleAnswer, BattleRequest, ChoiceRequest, DuelGridAnswer, HintAnswer, HintRequest
from battles.wording import Narrator
from calculator.calculate import too_complex
from calculator.schemas import MatchupsRequest
from core.api import examples, fault_rows, json_response
from core.faults import Fault, InvalidInput
from core.odds import WorkLimit
from core.pages.link_previews import link_to_share
from core.pages.links import absolute_url
from core.schemas import JsonDict
from core.wording.numbers import one_of
from packs.repository import PackRepository
from rules.catalogue import Catalogue
from rules.engine.battle.battle import Battle, IllegalChoice
from rules.engine.battle.hint import Hint, hint
from rules.engine.battle.present import stages_of
from rules.engine.events import Event
from rules.engine.state import State
from rules.engine.terms import PASS, SIDES, STAGED_STATS, SWITCH, TEAM_SIZE
from teambuilder.api import EXAMPLE_MEMBERS

router = Router(tags=["battles"])

_NO_SUCH_CHOICE = -1
_FIRST_TURN = [{"skill": EXAMPLE_MEMBERS[0]["skills"][0]}, {"switch": 1}]


@router.post(
    "/battles/play",
    response=BattleAnswer,
    summary="Play a battle",
    operation_id="play_battle",
    openapi_extra=examples(one_turn={"teams": [EXAMPLE_MEMBERS, EXAMPLE_MEMBERS], "seed": 1, "choices": [_FIRST_TURN]}),
)
def play_battle(request: HttpRequest, body: Body[BattleRequest]) -> HttpResponse:
    """Nothing is stored: to go on, send the same request with one more pair, taken from `legal`."""
    log = list[Event]()
    record, battle = _played(body, log)
    catalogue, state, narrator = record.catalogue, battle.state, Narrator(record)
    return json_response(
        {
            "pack": catalogue.slug,
            "revision": catalogue.revision,
            "over": state.over,
            "winner": state.winner,
            "turn": state.turn,
            "paused": state.is_paused,
            "sides": [_side(record, state, side) for side in SIDES],
            "field": {"terrain": state.terrain, "terrain_turns": state.terrain_turns},
            "legal": [_legal_choices(battle, side) for side in SIDES],
            "events": [_event(event, narrator) for event in log],
            "events_dropped": battle.dropped,
            "url": link_to_share(
                f"{absolute_url(request, 'replay')}?b={record._replace(choices=battle.choices).token}"
            ),
            "warnings": fault_rows(record.warnings),
        }
    )


@router.post(
    "/battles/hint",
    response=HintAnswer,
    summary="Rank a side’s choices in a battle",
    operation_id="battle_hint",
    openapi_extra=examples(first_turn={"teams": [EXAMPLE_MEMBERS, EXAMPLE_MEMBERS], "side": 0}),
)
def battle_hint(request: HttpRequest, body: Body[HintRequest]) -> HttpResponse:
    """For the state after `choices`. It reads neither the coming luck nor a choice that is still to be played."""
    record, battle = _played(body, None)
    state, side = battle.state, body.side
    try:
        ranked, replies = hint(state, side) if state.awaits(side) else Hint([], [])
    except WorkLimit:
        raise InvalidInput([too_complex("battle")]) from None
    return json_response(
        {
            "pack": record.catalogue.slug,
            "revision": record.catalogue.revision,
            "choices": [
                {"choice": _choice(state, side, each.choice), **each.chance._asdict(), "outcome": each.chance.outcome}
                for each in ranked
            ],
            "replies": [{"choice": _choice(state, 1 - side, choice), "share": share} for choice, share in replies],
            "warnings": fault_rows(record.warnings),
        }
    )


@router.post(
    "/duel/grid",
    response=DuelGridAnswer,
    summary="Every duel between two teams",
    operation_id="duel_grid",
    openapi_extra=examples(two_against_two={"ours": EXAMPLE_MEMBERS, "theirs": EXAMPLE_MEMBERS}),
)
def duel_grid(request: HttpRequest, body: Body[MatchupsRequest]) -> HttpResponse:
    """At most six members a side. Both heroes of a cell enter at full HP and play their best, and neither switches."""
    return json_response(grid_answer(body, PackRepository()))


def _played(body: BattleRequest, log: list[Event] | None) -> tuple[BattleRecord, Battle]:
    """Return the request's battle, with its choices played. Raises `InvalidInput`."""
    repository = PackRepository()
    catalogue = repository.require(Catalogue, body.pack)
    teams, warnings = resolve_teams(body.teams, catalogue, repository.suggester)
    record = BattleRecord(catalogue, (None, None), teams, body.seed, warnings=warnings)
    try:
        battle = record.begin(log)
        for index, pair in enumerate(body.choices):
            _play(battle, record, pair, index)
    except WorkLimit:
        raise InvalidInput([too_complex("battle")]) from None
    return record, battle


def _play(battle: Battle, record: BattleRecord, pair: tuple[ChoiceRequest | None, ...], index: int) -> None:
    state = battle.state
    if state.over:
        raise InvalidInput([Fault("battle_over", ("choices", index), {"turn": state.turn})])
    try:
        battle.play((_choice_number(pair[0], record, state, 0), _choice_number(pair[1], record, state, 1)))
    except IllegalChoice as illegal:
        when = {
            "turn": state.turn + (not state.awaits_replacement),
            "is_replacement": state.awaits_replacement,
            "is_paused": state.is_paused,
        }
        raise InvalidInput(
            Fault(
                "illegal_choice",
                ("choices", index, side),
                when
                | {"side": side, "expected": one_of([json.dumps(choice) for choice in _legal_choices(battle, side)])},
            )
            for side in illegal.sides
        ) from None


def _choice_number(choice: ChoiceRequest | None, record: BattleRecord, state: State, side: int) -> int:
    """Return a choice as the engine numbers it."""
    if choice is None:
        return PASS
    if choice.switch is not None:
        return SWITCH + choice.switch if 0 <= choice.switch < TEAM_SIZE else _NO_SUCH_CHOICE
    slug = record.catalogue.indexes["skills"].find(choice.skill or "")
    skills = record.teams[side][state.side(side).member].skills
    return next((place for place, skill in enumerate(skills) if skill.slug == slug), _NO_SUCH_CHOICE)


def _legal_choices(battle: Battle, side: int) -> list[JsonDict | None]:
    return [_choice(battle.state, side, choice) for choice in battle.legal[side]]


def _choice(state: State, side: int, choice: int) -> JsonDict | None:
    """Return an engine's choice as the API writes it."""
    if choice < SWITCH:
        return {"skill": state.fight.teams[side][state.side(side).member].skills[choice].slug}
    return None if choice == PASS else {"switch": choice - SWITCH}


def _side(record: BattleRecord, state: State, side: int) -> JsonDict:
    now, heroes = state.side(side), []
    for index, member in enumerate(record.teams[side]):
        hero = now.hero(index)
        heroes.append(
            {
                "hero": member.hero.slug,
                "hp": hero.hp,
                "max_hp": member.loadout.side.stats["hp"],
                "status": hero.status,
                "stages": stages_of(now) if index == now.member else dict.fromkeys(STAGED_STATS, 0),
                "uses": {skill.slug: hero.uses_left(place) for place, skill in enumerate(member.skills)},
                "shield": now.shield if index == now.member else 0,
                "item": member.item.slug if member.item and hero.has_item else None,
            }
        )
    buffs = {slug: turns or None for slug, turns in now.buffs}
    return {"active": now.member, "heroes": heroes, "hazards": dict(now.hazards), "buffs": buffs}


def _event(event: Event, narrator: Narrator) -> JsonDict:
    source = None
    if event.source:
        slug, name = narrator.source(event.source, event.members)
        source = {"kind": event.source.kind, "side": event.source.side, "slug": slug, "name": name}
    return {
        "turn": event.turn,
        "kind": event.kind,
        "side": event.side,
        "active": event.members,
        "hp": event.hp,
        "source": source,
        "amount": event.amount,
        "subject": event.subject,
        "text": narrator.text(event),
    }
