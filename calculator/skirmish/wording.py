"""An attack's result in words."""

from collections.abc import Iterator
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from calculator.skirmish.calculate import Result
from calculator.skirmish.resolve import Question
from rules.skirmish.count import Count
from rules.skirmish.factors import Factor
from rules.skirmish.profile import Change, Profile
from rules.wording.numbers import chance_percent, decimal, span
from rules.wording.skirmish import bonus_text, condition_name, damage_type_name, dice_text, special_text
from rules.wording.terms import name_of


def mean_text(mean: Fraction) -> str:
    return decimal(round(100 * mean), 100)


def model_name(profile: Profile, role: str) -> str:
    """`role` stands for a model that is typed in."""
    return name_of(profile.model.unit) if profile.model.unit.slug else role


def sentence(result: Result) -> str:
    question, count = result.question, result.counts[0]
    weapon = name_of(question.weapon) if question.weapon.slug else _("Weapon")
    parts = {
        "attacker": _with(model_name(question.attacker, _("Attacker")), _of_attacker(count)),
        "weapon": _with(weapon, _of_weapon(question)),
        "target": _with(model_name(question.targets[0], _("Target")), _of_target(count)),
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
    first = next((row for row in count.rows if row.ends_activation and row.chance), last)
    chances = [
        ngettext("%(chance)s in %(actions)s action", "%(chance)s in %(actions)s actions", row.action)
        % {"chance": chance_percent(row.chance), "actions": row.action}
        for row in ((first,) if first.chance == last.chance else (first, last))
    ]
    return _("removed %(chances)s") % {"chances": ", ".join(chances)}


def change_text(change: Change) -> str:
    source = pgettext("a model's card", "Heroic") if change.kind == "heroic" else name_of(change.source)
    return _("%(source)s: %(bonus)s") % {"source": source, "bonus": bonus_text(change.bonus, with_reach=False)}


def factor_label(factor: Factor, count: Count) -> str:
    strike, subject = count.attack.arm.strike, factor.subject
    match factor.kind:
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
        "strength": _("Strength’s black die"),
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


def _luck(tokens: int) -> list[str]:
    return [_("luck %(tokens)s") % {"tokens": tokens}] * bool(tokens)


def _of_attacker(count: Count) -> Iterator[str]:
    attack, attacker = count.attack, count.attack.attacker
    yield _("skill %(skill)s") % {"skill": attacker.skill}
    yield from _luck(attacker.luck)
    if attack.has_criticals:
        yield _("criticals %(points)s/%(meter)s") % {"points": attacker.critical_points, "meter": attack.arm.meter}
    if attacker.quick or attacker.reactions:
        yield _("quick action or reaction")
    if "engaged" in attack.penalties(1):
        yield pgettext("a shooter", "engaged")
    yield from (condition_name(name).lower() for name in sorted(attacker.conditions))


def _of_weapon(question: Question) -> Iterator[str]:
    attack, arm = question.attack, question.attack.arm
    yield f"{arm.strike.damage} {damage_type_name(arm.strike.damage_type).lower()}"
    if any((dice := attack.dice_of(arm.strike, 1)).values()):
        yield dice_text(dice)
    if arm.shots > 1:
        yield ngettext("%(shots)s shot", "%(shots)s shots", arm.shots) % {"shots": arm.shots}
    if arm.slow:
        yield _("slow firing")
    if arm.primed:
        yield pgettext("a weapon", "primed")
    if question.request.band == "long":
        yield _("long range")
    yield from map(special_text, arm.strike.specials)


def _of_target(count: Count) -> Iterator[str]:
    target, against = count.target, count.attack.arm.strike.damage_type
    strong = getattr(target.protection.strong_armor, against)
    yield _("health %(health)s") % {
        "health": f"{target.health - target.wounds}/{target.health}" if target.wounds else target.health
    }
    yield _("armor %(armor)s") % {"armor": f"{getattr(target.protection.armor, against)}{f'+{strong}' * bool(strong)}"}
    if target.suit:
        yield _("power armor %(left)s/%(endurance)s") % {"left": target.suit_left, "endurance": target.suit.endurance}
    if target.cover:
        yield _("cover %(cover)s") % {"cover": target.cover}
    yield from _luck(target.luck)
    yield from (condition_name(name).lower() for name in sorted(target.conditions))
