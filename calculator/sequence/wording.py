"""A sequence in words."""

from collections.abc import Iterable
from itertools import groupby

from calculator.sequence.play import PlayedSequence
from calculator.side_text import distinct_names, matchup_text, side_text
from core.wording.cached_gettext import gettext as _
from core.wording.faults import with_inexact_note
from core.wording.names import name_of
from core.wording.numbers import chance_percent, span
from rules.catalogue import Catalogue
from rules.engine.sequence import SequenceStep
from rules.engine.terms import DEFENDER


def sequence_sentence(played: PlayedSequence) -> str:
    """Return, for example, “Recruit vs Ronce: Sharpen → 2 × Strike (reply: Sap): sure KO by step 3”."""
    plan, (_ruleset, sides, terrain, turns) = played.plan, played.plan.start
    text = _("%(heroes)s: %(steps)s: %(result)s") % {
        "heroes": matchup_text(plan.catalogue, sides, terrain, turns),
        "steps": order_text(_step_text(plan.catalogue, step) for step in plan.steps),
        "result": _result_text(played),
    }
    return with_inexact_note(text, played.warnings)


def order_text(steps: Iterable[str]) -> str:
    """Join steps with arrows, and count those that repeat: “Sharpen → 2 × Strike”."""
    runs = [(text, len(list(run))) for text, run in groupby(steps)]
    return " → ".join(text if count == 1 else f"{count}\xa0×\xa0{text}" for text, count in runs)


def _step_text(catalogue: Catalogue, step: SequenceStep) -> str:
    text = name_of(step.skill)
    if step.attacker:
        hero = side_text(catalogue, step.attacker, name_of(step.attacker.hero))
        text = _("%(hero)s comes in, %(skill)s") % {"hero": hero, "skill": text}
    return _("%(step)s (reply: %(skill)s)") % {"step": text, "skill": name_of(step.reply)} if step.reply else text


def _result_text(played: PlayedSequence) -> str:
    plan, rows = played.plan, played.rows
    if not rows:
        return _("too complex to work out")
    last, defender = rows[-1], plan.start.sides[DEFENDER]
    own, foe = distinct_names([plan.attackers[len(rows) - 1], defender])
    if last.defender_down == 1:
        step = next(number for number, row in enumerate(rows, 1) if row.defender_down == 1)
        text = _("sure KO by step %(step)s") % {"step": step}
    elif last.defender_down:
        text = _("%(chance)s to KO") % {"chance": chance_percent(last.defender_down)}
    else:
        hp = f"{span(*last.defender_hp)}/{defender.stats['hp']}"
        text = _("no KO, %(hero)s keeps %(hp)s HP") % {"hero": foe, "hp": hp}
    if last.attacker_down:
        chance = "" if last.attacker_down == 1 else f" ({chance_percent(last.attacker_down)})"
        own = own if last.attacker_hp and len(set(map(id, plan.attackers))) == 1 else _("the attacker")
        text = _("%(result)s, and %(hero)s falls") % {"result": text, "hero": own} + chance
    if len(rows) < len(plan.steps):
        text = _("%(result)s (too complex after step %(step)s)") % {"result": text, "step": len(rows)}
    return text
