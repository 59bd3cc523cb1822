"""The template context of the calculator page's sequence panel, `calculator/sequence.html`."""

from collections.abc import Sequence
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from calculator.forms.calculator import ParsedForm, ParsedSlot
from calculator.forms.state import ADJUSTMENTS
from calculator.resolve import buffs_of
from calculator.sequence import state as sequences
from calculator.sequence.form import ParsedStep
from calculator.sequence.play import Plan, PlayedSequence, play
from calculator.sequence.wording import order_text, sequence_sentence
from calculator.side_text import side_text
from core.odds import Budget, WorkLimit
from core.pages.controls import Control
from core.pages.links import encode
from core.pages.responses import Context
from core.pages.svg import HpBar, bar_width
from core.wording.faults import fault_message
from core.wording.names import name_of
from core.wording.numbers import chance_percent, span
from rules.engine.scenario import Side
from rules.engine.sequence import MAX_STEPS, SequenceStep, Start, quickest_order
from rules.engine.terms import ATTACKER, DEFENDER
from rules.engine.unmodelled import unmodelled_warnings

# Spent on every update, so it is kept to a few milliseconds.
_ORDER_STEPS = 25_000


def sequence_panel(form: ParsedForm, budget: Budget, link: str) -> Context:
    steps, own_slots = form.sequence.steps, _slots(form, ATTACKER)
    plan = _plan(form)
    played = plan and play(plan, budget)
    fields = [(key, value) for key, value in form.state.items() if sequences.is_step_key(key)]
    return {
        "hero": form.names[ATTACKER],
        "comes_in": sequences.next_step_brings_attacker(form.state),
        "skills": [
            {"slot": slot.name[-1], "name": name_of(slot.skill), "set": f"{sequences.ADD}{slot.name[-1]}=1"}
            for slot in own_slots
            if slot.skill
        ],
        "is_full": len(steps) >= MAX_STEPS,
        "quickest": _quickest(form, own_slots, budget),
        "steps": [_step(form, index, step, played) for index, step in enumerate(steps)],
        "hidden_fields": [(key, value) for key, value in fields if key.partition(".")[2] != "reply"],
        "clear": f"{sequences.CLEAR}=1",
        "notes": _notes(form, played) if played else [],
        "played": played,
        "sentence": played and sequence_sentence(played),
        "link": f"{link}#sequence",
    }


def _slots(form: ParsedForm, side: int) -> list[ParsedSlot]:
    return [slot for slot in form.slots if slot.side == side and slot.skill]


def _start(form: ParsedForm, attacker: Side | None) -> Start | None:
    defender = form.sides[DEFENDER].side
    if not (form.can_calculate and attacker and defender):
        return None
    return Start(form.catalogue, (attacker._replace(exhausted=False), defender), *form.terrain)


def _plan(form: ParsedForm) -> Plan | None:
    parsed, start = form.sequence, _start(form, form.sequence.starter)
    if start is None or not parsed.steps or any(step.errors for step in parsed.steps):
        return None
    steps = [SequenceStep(step.skill, step.reply, step.attacker) for step in parsed.steps if step.skill]
    return Plan(form.catalogue, start, steps, parsed.warnings)


def _quickest(form: ParsedForm, slots: Sequence[ParsedSlot], budget: Budget) -> Context | None:
    """Offer the quickest sure order of the attacker's skills, if it beats repeating one and is soon found."""
    numbers = {slot.in_play: slot.name[-1] for slot in slots if slot.in_play and slot.calculation}
    # An order is found on the pack's own figures, so it might not be sure under those set by hand.
    if len(numbers) < 2 or _is_adjusted(form, slots) or (start := _start(form, form.sides[ATTACKER].side)) is None:
        return None
    try:
        with budget.lend(_ORDER_STEPS) as share:
            order = quickest_order(start, list(numbers), share)
    except WorkLimit:
        return None
    if order is None:
        return None
    turns = len(order.skills)
    gain = ngettext("Sure KO in %(turns)s turn", "Sure KO in %(turns)s turns", turns) % {"turns": turns}
    if order.repeating:
        gain = _("%(gain)s, instead of %(turns)s") % {"gain": gain, "turns": order.repeating}
    plan = Plan(form.catalogue, start, [SequenceStep(skill) for skill in order.skills])
    return {
        "gain": gain,
        "order": order_text(name_of(skill) for skill in order.skills),
        "inexact": any(unmodelled_warnings(plan.carriers(), form.catalogue)),
        "set": encode([(sequences.LOAD, " ".join(numbers[skill] for skill in order.skills))]),
    }


def _step(form: ParsedForm, index: int, step: ParsedStep, played: PlayedSequence | None) -> Context:
    warnings = [each for each in played.warnings if each.path[:2] == ("steps", index)] if played else []
    return {
        "number": index + 1,
        "skill": name_of(step.skill) if step.skill else "?",
        "attacker": _arrival_text(form, index, step),
        "reply": _reply_control(form, step),
        "remove": f"{sequences.REMOVE}{index + 1}=1",
        "errors": step.errors,
        "notes": [fault_message(warning) for warning in warnings],
        "heroes": _heroes(form, played, index) if played and index < len(played.rows) else [],
    }


def _arrival_text(form: ParsedForm, index: int, step: ParsedStep) -> str:
    """Name an attacker that the page's editor may not show, with its build."""
    if step.attacker:
        return _("%(hero)s comes in") % {"hero": side_text(form.catalogue, step.attacker, name_of(step.attacker.hero))}
    starter = form.sequence.starter if index == 0 and form.sequence.has_own_starter else None
    return side_text(form.catalogue, starter, name_of(starter.hero)) if starter else ""


def _reply_control(form: ParsedForm, step: ParsedStep) -> Control:
    name = f"{step.name}.reply"
    value, slots = form.state.get(name, ""), _slots(form, DEFENDER)
    names = {sequences.skill_reference(form.state, slot.name): name_of(slot.skill) for slot in slots if slot.skill}
    if step.reply:
        names.setdefault(value, name_of(step.reply))
    options = [(reference, _("Reply: %(skill)s") % {"skill": skill}) for reference, skill in names.items()]
    return Control(name, value, None, [("", _("No reply")), *options])


def _heroes(form: ParsedForm, played: PlayedSequence, index: int) -> list[Context]:
    row, plan = played.rows[index], played.plan
    attacker, defender = plan.attackers[index], plan.start.sides[DEFENDER]
    own_name = name_of(attacker.hero) if attacker.hero.name or attacker.hero.slug else _("Attacker")
    before = played.rows[index - 1] if index else None
    own_before = before.attacker_hp if before and not plan.steps[index].attacker else None
    # With no HP, this attacker came in on no branch: the defender was already down.
    own = [_hero(own_name, attacker, own_before, row.attacker_hp, row.attacker_down)] if row.attacker_hp else []
    foe_before = before and before.defender_hp
    return [*own, _hero(form.names[DEFENDER], defender, foe_before, row.defender_hp, row.defender_down)]


def _hero(name: str, side: Side, before: tuple[int, int] | None, hp: tuple[int, int], down: Fraction) -> Context:
    max_hp = side.stats["hp"]
    return {
        "name": name,
        "hp": f"{span(*hp)}/{max_hp}",
        "bar": HpBar(*(bar_width(each, max_hp) for each in (before[1] if before else side.hp, hp[1], hp[0]))),
        "ko": down
        and (pgettext("fallen hero", "KO") if down == 1 else _("%(chance)s KO") % {"chance": chance_percent(down)}),
    }


def _notes(form: ParsedForm, played: PlayedSequence) -> list[str]:
    notes = [fault_message(warning) for warning in played.warnings if warning.path[:1] != ("steps",)]
    if _is_adjusted(form, form.slots):
        notes.append(_("What is set under “Adjust” is not part of a sequence."))
    attacker = form.sides[ATTACKER].side
    comes_in = any(form.state.get(f"{step.name}.hero") == sequences.PAGE_ATTACKER for step in form.sequence.steps)
    if attacker and attacker.stages and comes_in:
        notes.append(_("%(hero)s comes in without its stages.") % {"hero": form.names[ATTACKER]})
    if attacker and (attacker.shield or buffs_of("hero", attacker, form.catalogue)) and comes_in:
        notes.append(_("%(hero)s comes in with no shield, and only its side’s buffs.") % {"hero": form.names[ATTACKER]})
    return notes


def _is_adjusted(form: ParsedForm, slots: Sequence[ParsedSlot]) -> bool:
    return any(form.state.get(f"{slot.name}.{name}") for slot in slots for name in ADJUSTMENTS)
