"""Two weapons on one target, at both range bands."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from core.faults import InvalidInput
from core.odds import Budget, WorkLimit
from core.pages.geometry import width
from core.wording.numbers import chance_percent
from skirmish.calculator.calculate import calculate
from skirmish.calculator.page.results import activations_text, key_figures, weapon_name
from skirmish.calculator.resolve import Question
from skirmish.calculator.wording import mean_text, sentence
from skirmish.engine.attack import Attack
from skirmish.engine.count import Count
from skirmish.engine.terms import BANDS, MAX_ACTIONS, Band

# By activation, since a slow-firing weapon has fewer actions in each.
_ACTIVATIONS = (1, 2, 3)


class Cell(NamedTuple):
    text: str
    is_better: bool = False
    bar: str = ""


def comparison(first: Question, second: Question, budget: Budget) -> dict[str, Any]:
    each, bands = budget.left // (2 * len(BANDS)), []
    for band, title in zip(BANDS, (_("Short range"), _("Long range")), strict=True):
        figures = [_figures(question, band, budget, each) for question in (first, second)]
        if figures == [None, None]:
            continue
        lines: list[tuple[str, Callable[[Fraction], str]]] = [
            (_("Chance to hit"), chance_percent),
            (_("Average damage of an action"), mean_text),
            *((_("Removed in %(time)s") % {"time": activations_text(n)}, chance_percent) for n in _ACTIVATIONS),
        ]
        rows = [(label, _cells(figures, place, text)) for place, (label, text) in enumerate(lines)]
        bands.append({"band": band, "title": title, "rows": rows})
    weapons = (first.weapon, second.weapon)
    return {
        "weapons": [
            {"name": weapon_name(question, role), "inexact": not question.is_exact}
            for question, role in ((first, _("Weapon")), (second, _("Second weapon")))
        ],
        "bands": bands,
        "lacks_long": any(not (each.slug or each.long or each.mine or each.skill == "melee") for each in weapons),
    }


def second_verdict(second: Question, band: Band, budget: Budget) -> dict[str, Any]:
    """Its key figures and its sentence, at the first weapon's band."""
    if band == "long" and second.weapon.long is None:
        return {"sentence": _("out of range")}
    request = second.request.model_copy(update={"band": band})
    try:
        result = calculate(second._replace(request=request, attack=_at(second, band)), budget)
    except InvalidInput:
        return {"sentence": _("not counted")}
    return key_figures(result) | {"sentence": sentence(result)}


def _at(question: Question, band: Band) -> Attack:
    arm = question.attacker.arm(question.weapon, band, question.mod)
    return question.attack._replace(arm=arm._replace(area=question.attack.arm.area), others=())


def _figures(question: Question, band: Band, budget: Budget, steps: int) -> list[Fraction] | None:
    """`None` if the weapon has no such band. The list stops where the work limit did."""
    if band == "long" and question.weapon.long is None:
        return None
    attack = _at(question, band)
    actions = min(MAX_ACTIONS, sum(map(attack.actions_in, _ACTIVATIONS)))
    try:
        with budget.lend(steps) as share:
            count = Count(attack._replace(actions=actions), share).finish()
    except WorkLimit:
        return []
    return [count.hit, count.mean_damage, *(row.chance for row in count.rows if row.ends_activation)]


def _cells(figures: list[list[Fraction] | None], place: int, text: Callable[[Fraction], str]) -> list[Cell]:
    known = [each[place] for each in figures if each and place < len(each)]

    def cell(each: list[Fraction] | None) -> Cell:
        if each is None or place >= len(each):
            return Cell(_("out of range") if each is None else _("not counted"))
        figure = each[place]
        whole = (max(known) or 1) if text is mean_text else 1
        return Cell(text(figure), figure > min(known), width(round(1000 * figure / whole), 1000))

    return [cell(each) for each in figures]
