"""The template context of a duel: its place on the calculator page, and `calculator/duel.html`, which fills it."""

import re
from collections.abc import Sequence
from functools import partial
from threading import Lock

from cachetools import LRUCache, cached
from django.urls import reverse
from django.utils.translation import gettext as _

from calculator.duel.links import line_token
from calculator.duel.solve import DuelSetup, PlayedLine, Solution, duel_warnings, favourite, solve
from calculator.duel.wording import duel_names, duel_sentence, proven_text, result_text, start_text
from calculator.forms import state as states
from calculator.forms.calculator import ParsedForm
from core.faults import Fault
from core.pages.link_previews import LinkPreview, link_to_share
from core.pages.responses import Context
from core.wording.faults import fault_message
from rules.display.duels import SIGNS
from rules.engine.duel.solve import Bounds, FirstChoices, Verdict
from rules.engine.entries import Skill
from rules.engine.scenario import Loadout
from rules.engine.terms import SIDES
from rules.wording.duel import choice_name, for_side, mix_text, proven_range_text, win_chance_text

_DUEL_FIELD = re.compile(r"pack|terrain.*|[ad]\.(?!from$|team$|example$).*")
_SET_BY_HAND = re.compile(r"[ad]\.skill\d\.(stab|effectiveness|multipliers)")
_TURNS_SHOWN = 8  # of a line that has a link to the rest


def duel_source(form: ParsedForm) -> str:
    """Return the address of the page's duel. It changes only when the duel may, so it tells when to ask again."""
    return f"{reverse('duel')}?{states.to_query(_duel_state(form))}"


def duel_panel(form: ParsedForm, page_url: str) -> Context | None:
    """Return `None` if a field is at fault."""
    if (setup := _setup(form)) is None:
        return None
    state = _duel_state(form)
    by_hand = {key for key, value in state.items() if value and _SET_BY_HAND.fullmatch(key)}
    verdict, table, line = _cached_solution(states.to_query(state | dict.fromkeys(by_hand, "")), setup)
    bounds, names = verdict.bounds, duel_names(setup)
    warnings = duel_warnings(setup, bounds)
    return {
        "names": names,
        "result": result_text(bounds, names),
        "start": start_text(setup, verdict),
        "is_estimate": bounds.outcome == "open",
        "proven": proven_text(bounds),
        "inexact": any(warning.code == "unmodelled" for warning in warnings),
        "is_adjusted": bool(by_hand),
        "entries_vary": verdict.entries_vary,
        "notes": [fault_message(warning) for warning in warnings if warning.code in ("unmodelled", "no_skill")],
        "first_choices": _first_choices(setup, verdict, names),
        "table": table and _table(setup, table, verdict.entries_vary),
        "line": line and _line(setup, line, names),
        "sentence": duel_sentence(setup, verdict, warnings),
        "link": link_to_share(f"{page_url}?{states.to_query(state)}"),
        "describe": partial(_preview, setup, verdict, warnings),
    }


def _preview(setup: DuelSetup, verdict: Verdict, warnings: Sequence[Fault]) -> LinkPreview:
    return LinkPreview(f"{_('Duel')} · {' – '.join(duel_names(setup))}", duel_sentence(setup, verdict, warnings))


def _duel_state(form: ParsedForm) -> states.State:
    return {key: value for key, value in form.state.items() if _DUEL_FIELD.fullmatch(key)}


@cached(LRUCache(200), lambda query, setup: query, Lock())
def _cached_solution(query: str, setup: DuelSetup) -> Solution:
    """`query` pins the pack's revision, and holds all that `setup` was made from."""
    return solve(setup)


def _setup(form: ParsedForm) -> DuelSetup | None:
    first, second = (_loadout(form, side) for side in SIDES)
    if form.fields.errors() or not (first and second):
        return None
    return DuelSetup(form.catalogue, (first, second), *form.terrain)


def _loadout(form: ParsedForm, number: int) -> Loadout | None:
    if (side := form.sides[number].side) is None:
        return None
    uses: dict[Skill, int] = {}  # a skill in two slots counts once
    for slot in form.slots:
        if slot.side == number and slot.calculation and (skill := slot.in_play):
            uses.setdefault(skill, 0 if side.exhausted else min(skill.uses, slot.calculation.scenario.uses))
    return Loadout(side, list(uses), list(uses.values()))


def _first_choices(setup: DuelSetup, verdict: Verdict, names: Sequence[str]) -> list[tuple[str, str]]:
    if not any(verdict.first_choices):
        return []
    rows = [
        (name, mix_text(mix, loadout.skills) if mix else _("loses whatever it does"))
        for side, name, mix, loadout in zip(SIDES, names, verdict.first_choices, setup.sides, strict=True)
        if mix or for_side(verdict.bounds, side).outcome == "loss"
    ]
    return rows[::-1] if favourite(verdict.bounds) else rows


def _table(setup: DuelSetup, table: FirstChoices, entries_vary: bool) -> Context:
    own, foe = (loadout.skills for loadout in setup.sides)
    return {
        "columns": [choice_name(choice, foe) for choice in table.columns],
        "rows": [
            (choice_name(choice, own), [_cell(bounds, entries_vary) for bounds in cells])
            for choice, cells in zip(table.rows, table.cells, strict=True)
        ],
        "has_estimate": any(cell.outcome == "open" for cells in table.cells for cell in cells),
    }


def _cell(bounds: Bounds, entries_vary: bool) -> Context:
    """Where entries vary, a cell holds for only one way that they go, and so gets no tick or cross."""
    if entries_vary and bounds.outcome in SIGNS:
        return {"outcome": "odds", "text": win_chance_text(bounds)}
    words = {"win": _("sure win"), "loss": _("sure loss")}
    proven = _("proven: %(range)s") % {"range": proven_range_text(bounds)}
    return {
        "outcome": bounds.outcome,
        "text": SIGNS.get(bounds.outcome) or win_chance_text(bounds),
        "label": words.get(bounds.outcome),
        "title": proven if bounds.outcome == "open" else "",
    }


def _line(setup: DuelSetup, line: PlayedLine, names: Sequence[str]) -> Context:
    token = line_token(setup, line)
    shown = line.turns[:_TURNS_SHOWN] if token else line.turns
    if not line.over:
        ending = _("The work limit ends the line here.")
    elif line.winner is None:
        ending = _("This line ends in a draw.")
    else:
        ending = _("This line ends in victory for %(hero)s.") % {"hero": names[line.winner]}
    return {
        "turns": [[(choice_name(pair[s], setup.sides[s].skills), hp[s]) for s in SIDES] for pair, hp in shown],
        "more": len(line.turns) - len(shown),
        "ending": ending,
        "address": token and f"{reverse('replay')}?b={token}",
    }
