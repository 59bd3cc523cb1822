"""An attack's result in words."""

from collections.abc import Iterator
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.wording.inexact import with_inexact_note
from core.wording.names import name_of
from core.wording.numbers import chance_percent, decimal, span
from skirmish.calculator.calculate import Result
from skirmish.calculator.facts import of_attacker, of_target, of_weapon
from skirmish.engine.count import Count
from skirmish.engine.effects import Bonus
from skirmish.engine.factors import Factor
from skirmish.engine.profile import Profile
from skirmish.wording.effects import bonus_text, damage_text, dice_text, special_text
from skirmish.wording.sources import source_name, sourced
from skirmish.wording.terms import condition_name, damage_type_name


def mean_text(mean: Fraction) -> str:
    return decimal(round(100 * mean), 100)


def model_name(profile: Profile, role: str) -> str:
    """`role` stands for a model that is typed in."""
    return name_of(profile.model.unit) if profile.model.unit.slug else role


def sentence(result: Result) -> str:
    return with_inexact_note(_odds_sentence(result), result.warnings)


def _odds_sentence(result: Result) -> str:
    question, count = result.question, result.counts[0]
    weapon = name_of(question.weapon) if question.weapon.slug else _("Weapon")
    parts = {
        "attacker": _with(model_name(question.attacker, _("Attacker")), of_attacker(question.attack)),
        "weapon": _with(weapon, of_weapon(question)),
        "target": _with(model_name(question.targets[0], _("Target")), of_target(question.attack)),
        "hit": chance_percent(count.hit),
        "damage": span(count.damage[0][0], count.damage[-1][0]),
        "mean": mean_text(count.mean_damage),
        "removal": removal_text(count),
    }
    if question.attack.arm.mine:
        return _("%(weapon)s vs %(target)s: %(damage)s damage (%(mean)s on average), %(removal)s") % parts
    return (
        _(
            "%(attacker)s, %(weapon)s vs %(target)s: %(hit)s to hit, %(damage)s damage (%(mean)s on average), "
            "%(removal)s"
        )
        % parts
    )


def removal_text(count: Count) -> str:
    """By the end of the first activation, and of the last action."""
    if not count.rows:
        return _("removal too complex to count")
    last = count.rows[-1]
    if count.attack.arm.mine and count.rows[0].chance == last.chance:
        return _("removed %(chances)s") % {"chances": chance_percent(last.chance)}
    first = next((row for row in count.rows if row.ends_activation and row.chance), last)
    chances = [
        ngettext("%(chance)s in %(actions)s action", "%(chance)s in %(actions)s actions", row.action)
        % {"chance": chance_percent(row.chance), "actions": row.action}
        for row in ((first,) if first.chance == last.chance else (first, last))
    ]
    return _("removed %(chances)s") % {"chances": ", ".join(chances)}


def factor_label(factor: Factor, count: Count) -> str:
    strike, subject = count.attack.arm.strike, factor.subject
    if factor.source:
        return sourced(_("Attacker") if factor.kind == "attacker_card" else _("Target"), source_name(factor.source))
    match factor.kind:
        case "armor" if subject:
            return _("Armor (%(damage_type)s)") % {"damage_type": damage_type_name(subject)}
        case "strong_armor" if subject:
            return _("Strong armor (%(damage_type)s)") % {"damage_type": damage_type_name(subject)}
        case "immunity":
            return sourced(_("Target"), bonus_text(Bonus(do="immune", to=subject)))
        case "other_damage":
            return damage_text({subject: strike.by_type[subject]})
        case "attacker_luck":
            return _("The attacker’s luck token %(number)s") % {"number": subject}
        case "target_luck":
            return _("The target’s luck token %(number)s") % {"number": subject}
        case "special":
            return special_text(strike.specials[subject])
        case "die":
            return _("Dice: %(dice)s") % {"dice": dice_text({subject: strike.dice[subject]})}
        case "attacker_condition":
            return _("Attacker: %(condition)s") % {"condition": condition_name(subject)}
        case "target_condition":
            return _("Target: %(condition)s") % {"condition": condition_name(subject)}
    return {
        "criticals": _("Critical attacks"),
        "walked_fire": _("Walked fire’s armor reduction"),
        "slow": _("Slow firing, over as many activations"),
        "primed": _("Priming the weapon"),
        "strength": _("Strength’s black die"),
        "charge": _("The charge’s die"),
        "outnumbered": _("An outnumbered target’s green die"),
        "cover": _("Cover"),
        "quick": _("Quick action or reaction"),
        "engaged": _("Shooting while engaged"),
        "fights_fire": _("Putting the fire out"),
        "power_armor": _("Power armor"),
        "armor": _("Armor"),
        "strong_armor": _("Strong armor"),
    }[factor.kind]


def _with(name: str, facts: Iterator[str]) -> str:
    listed = ", ".join(facts)
    return f"{name} ({listed})" if listed else name
