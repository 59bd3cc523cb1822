"""The template context of the results: the odds of the attack, its factors, and the comparison of two weapons."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.faults import InvalidInput
from core.odds import NEVER, Budget, WorkLimit
from core.pages.responses import Context
from core.pages.svg import bar_width
from core.wording.faults import fault_message
from core.wording.names import capitalized, name_of
from core.wording.numbers import chance_percent, signed
from skirmish.calculator.calculate import Calculation, calculate
from skirmish.calculator.panels.model_editor import bystander_label
from skirmish.calculator.resolve import ResolvedAttack
from skirmish.calculator.wording import factor_label, mean_text, model_name, removal_text, sentence
from skirmish.engine.armor import armor_rating, is_immune
from skirmish.engine.attack import Attack
from skirmish.engine.count import RemovalCount, RemovalRow
from skirmish.engine.entries import Protection
from skirmish.engine.factors import Contributions, Factor, KeyFigures
from skirmish.engine.side_effects import action_point, scatter
from skirmish.engine.terms import BANDS, IMMUNE, MAX_ACTIONS, Band, DamageType
from skirmish.wording.effects import damage_text, dice_text
from skirmish.wording.terms import condition_name

Step = tuple[str, str, bool]  # words, figure, and whether it is a total

_LONGEST_FRACTION_BITS = 1000

# The comparison counts by activation, since a slow-firing weapon has fewer actions in each.
_ACTIVATIONS = (1, 2, 3)


def weapon_name(resolved: ResolvedAttack, role: str) -> str:
    return name_of(resolved.weapon) if resolved.weapon.slug else role


def verdict_context(result: Calculation) -> Context:
    resolved, count = result.resolved, result.counts[0]
    by_damage, distances = dict(count.damage), scatter(count)
    amounts = range(count.damage[0][0], count.damage[-1][0] + 1)
    rows = count.rows[:1] if _ends_with_the_blast(count) else count.rows
    activations = [row for row in rows if row.ends_activation]
    return {
        "attacker": model_name(resolved.attacker, _("Attacker")),
        "weapon": weapon_name(resolved, ""),
        "target": model_name(resolved.targets[0], _("Target")),
        **key_figures(result),
        "inexact": not resolved.is_exact,
        "exact_hit": _fraction_text(count.hit),
        "sentence": sentence(result),
        "warnings": [fault_message(warning) for warning in result.warnings],
        "damage_bars": _bars([(n, by_damage.get(n, NEVER)) for n in amounts], max(by_damage.values())),
        "outcomes": [(amount, *_percent_and_fraction(chance)) for amount, chance in count.damage],
        "removal_bars": not _ends_with_the_blast(count) and _bars([(row.action, row.chance) for row in rows]),
        "by_action": [(row.action, row.activation, *_percent_and_fraction(row.chance)) for row in rows],
        "by_activation": [(activations_text(row.activation), chance_percent(row.chance)) for row in activations],
        "steps": [_hit_steps(count), *(_damage_steps(count, name) for name in count.first_roll.mode.damage_by_type)],
        "conditions": _condition_rows(count),
        "action_point": chance_percent(action_point(count)),
        "scatter": [(inches, chance_percent(chance)) for inches, chance in distances],
        "others": _bystander_rows(result),
        "removed": [(number, chance_percent(chance)) for number, chance in enumerate(result.removed or ())],
    }


def _bars(chances: list[tuple[int, Fraction]], whole: Fraction = Fraction(1)) -> list[tuple[int, str, str]]:
    """Return each figure with its chance, and the width of a bar that is full at `whole`."""
    return [(figure, chance_percent(each), bar_width(round(1000 * each / whole), 1000)) for figure, each in chances]


def key_figures(result: Calculation) -> Context:
    count, row = result.counts[0], _headline_row(result)
    removal = row and {"chance": chance_percent(row.chance), "within": _within_text(row.action, count)}
    return {"hit": chance_percent(count.hit), "mean": mean_text(count.mean_damage), "removal": removal}


def unused_critical_warnings(*attacks: ResolvedAttack | None) -> list[str]:
    if not any(each and each.weapon.critical and not each.attack.attacker.criticals for each in attacks):
        return []
    return [_("The critical profile is not counted: the attacker needs to be heroic, or to be given critical attacks.")]


def factors_context(contributions: Contributions, count: RemovalCount) -> Context:
    rows = [
        (
            capitalized(factor_label(factor, count)),
            _signed(hit, chance_percent),
            _signed(mean, mean_text),
            _signed(removal, chance_percent),
        )
        for factor, (hit, mean, removal) in _with_tokens_in_order(contributions.added)
    ]
    return {"rows": rows, "within": _within_text(contributions.action, count), "is_whole": contributions.is_whole}


def activations_text(count: int) -> str:
    return ngettext("%(count)s activation", "%(count)s activations", count) % {"count": count}


def _with_tokens_in_order(added: list[tuple[Factor, KeyFigures]]) -> list[tuple[Factor, KeyFigures]]:
    """Put the luck tokens first, in rising order: the engine counts them from the last."""
    sides = ("attacker_luck", "target_luck")
    tokens = sorted((row for row in added if row[0].kind in sides), key=lambda row: (row[0].kind, row[0].subject))
    return tokens + [row for row in added if row[0].kind not in sides]


def _ends_with_the_blast(count: RemovalCount) -> bool:
    """Whether the weapon is a mine with no fire or poison to follow, so that later actions change nothing."""
    return count.attack.weapon.mine and not count.cut_short and len({row.chance for row in count.rows}) == 1


def _within_text(actions: int, count: RemovalCount) -> str:
    if _ends_with_the_blast(count):
        return _("removed by the blast")
    return ngettext("removed in %(count)s action", "removed in %(count)s actions", actions) % {"count": actions}


def _signed(difference: Fraction, text: Callable[[Fraction], str]) -> str:
    if not difference:
        return "–"
    sign, size = "+" if difference > 0 else "−", text(abs(difference))
    if size.startswith("<") or size == text(NEVER):
        return f"≈{text(NEVER)}"
    return f"≈{sign}{text(Fraction(1))}" if size.startswith(">") else f"{sign}{size}"


def _fraction_text(chance: Fraction) -> str:
    return str(chance) if chance.denominator.bit_length() <= _LONGEST_FRACTION_BITS else _("The API gives it in full.")


def _percent_and_fraction(chance: Fraction) -> tuple[str, str]:
    return chance_percent(chance), _fraction_text(chance)


def _headline_row(result: Calculation) -> RemovalRow | None:
    """Choose the row to headline: the last if `actions` was given, or else the first activation that can remove."""
    rows = result.counts[0].rows
    if "actions" not in result.resolved.request.model_fields_set:
        rows = [row for row in rows if row.ends_activation and row.chance][:1] or rows
    return rows[-1] if rows else None


def _armor_text(count: RemovalCount, protection: Protection, against: DamageType) -> str:
    """Write an armor rating as a card does, with cover included."""
    if is_immune(count.target, not count.target.suit_left, against):
        return IMMUNE
    armor, strong = (
        armor_rating(protection, against, count.attack.in_cover()),
        getattr(protection.strong_armor, against),
    )
    return f"{armor}+{strong}" if strong else str(armor)


def _with_minus_sign(figure: int) -> str:
    return str(figure).replace("-", "−")


def _hit_steps(count: RemovalCount) -> list[Step]:
    attack, number = count.attack, count.first_roll.target_number
    if number is None:
        return [
            (_("A mine needs no skill test.") if attack.weapon.mine else _("A critical attack always hits."), "", True)
        ]
    causes = {
        "cover": _("Cover"),
        "quick": _("Quick action or reaction"),
        "engaged": _("Shooting while engaged"),
        "conditions": _("Conditions"),
    }
    penalties = [(causes[cause], signed(-by), False) for cause, by in attack.penalties(count.activation).items()]
    skill = (_("The attacker’s skill"), str(attack.attacker.skill), False)
    bonus = [(_("Melee on a stunned target"), signed(count.first_bonus), False)] * bool(count.first_bonus)
    ignored = [(_("Melee ignores cover"), "–", False)] * bool(attack.weapon.melee and attack.target.cover)
    return [skill, *bonus, *ignored, *penalties, (_("Target number"), _with_minus_sign(number), True)]


def _damage_steps(count: RemovalCount, against: DamageType) -> list[Step]:
    attack, target, roll = count.attack, count.target, count.first_roll
    damage, is_degraded = damage_text({against: roll.mode.damage_by_type[against]}), not target.suit_left
    armor = _("Armor against %(damage)s, %(dice)s") % {"damage": damage, "dice": dice_text(roll.dice)}
    if is_immune(target, is_degraded, against):
        return [(armor, IMMUNE, False), (_("It is immune, and takes none"), "", True)]
    steps = [(armor, str(getattr(target.protection.armor, against)), False)]
    if attack.in_cover():
        steps.append((_("Cover") if target.cover else _("Shooting while engaged is a cover"), signed(1), False))
    if strong := getattr(target.protection.strong_armor, against):
        steps.append((_("Strong armor"), signed(strong), False))
    own, *suit = (_armor_text(count, each, against) for each in target.protections(is_degraded))
    steps.append((_("Armor rating, before reduction"), own, True))
    if suit and attack.in_cover():
        steps.append((_("Or its power armor’s, if that blocks more: cover counts for it too"), suit[0], True))
    elif suit:
        steps.append((_("Or its power armor’s, if that blocks more"), suit[0], True))
    if against == "radiation" and target.wounds:
        steps.append((_("Ordinary wounds that radiation turns before it adds any"), str(target.wounds), False))
    return [*steps, (_("Damage that removes it"), str(target.damage_to_remove(against)), True)]


def _condition_rows(count: RemovalCount) -> list[tuple[str, str, str]]:
    return [
        (name, capitalized(condition_name(name)), chance_percent(chance)) for name, chance in count.conditions.items()
    ]


def _removal_text(count: RemovalCount) -> str:
    if _ends_with_the_blast(count):
        return f"{chance_percent(count.rows[0].chance)} {_within_text(1, count)}"
    return removal_text(count)


def _bystander_rows(result: Calculation) -> list[Context]:
    return [
        {
            "name": model_name(profile, bystander_label(index)),
            "mean": mean_text(count.mean_damage),
            "removal": _removal_text(count),
            "conditions": _condition_rows(count),
        }
        for index, (profile, count) in enumerate(zip(result.resolved.targets[1:], result.counts[1:], strict=True))
    ]


class _ComparisonCell(NamedTuple):
    text: str
    is_better: bool = False
    bar: str = ""


def comparison_context(first: ResolvedAttack, second: ResolvedAttack, budget: Budget) -> dict[str, Any]:
    each, bands = budget.left // (2 * len(BANDS)), []
    for band, title in zip(BANDS, (_("Short range"), _("Long range")), strict=True):
        figures = [_band_figures(resolved, band, budget, each) for resolved in (first, second)]
        if figures == [None, None]:
            continue
        lines: list[tuple[str, Callable[[Fraction], str]]] = [
            (_("Chance to hit"), chance_percent),
            (_("Average damage of an action"), mean_text),
            *((_("Removed in %(time)s") % {"time": activations_text(n)}, chance_percent) for n in _ACTIVATIONS),
        ]
        rows = [(label, _comparison_cells(figures, place, text)) for place, (label, text) in enumerate(lines)]
        bands.append({"band": band, "title": title, "rows": rows})
    weapons = (first.weapon, second.weapon)
    return {
        "weapons": [
            {"name": weapon_name(resolved, role), "inexact": not resolved.is_exact}
            for resolved, role in ((first, _("Weapon")), (second, _("Second weapon")))
        ],
        "bands": bands,
        "lacks_long": any(not (each.slug or each.long or each.mine or each.skill == "melee") for each in weapons),
    }


def second_verdict(second: ResolvedAttack, band: Band, budget: Budget) -> dict[str, Any]:
    """Return the second weapon's key figures at the first weapon's range band, and what makes its sentence."""
    if band == "long" and second.weapon.long is None:
        return {"describe": lambda: _("out of range")}
    request = second.request.model_copy(update={"band": band})
    try:
        result = calculate(second._replace(request=request, attack=_attack_at_band(second, band)), budget)
    except InvalidInput:
        return {"describe": lambda: _("not counted")}
    return key_figures(result) | {"describe": lambda: sentence(result)}


def _attack_at_band(resolved: ResolvedAttack, band: Band) -> Attack:
    stats = resolved.attacker.weapon_stats(resolved.weapon, band, resolved.mod)
    return resolved.attack._replace(weapon=stats._replace(area=resolved.attack.weapon.area), others=())


def _band_figures(resolved: ResolvedAttack, band: Band, budget: Budget, steps: int) -> list[Fraction] | None:
    """Return a weapon's figures at one band, as far as the work limit allows. `None` if it lacks the band."""
    if band == "long" and resolved.weapon.long is None:
        return None
    attack = _attack_at_band(resolved, band)
    actions = min(MAX_ACTIONS, sum(map(attack.actions_in, _ACTIVATIONS)))
    try:
        with budget.lend(steps) as allowance:
            count = RemovalCount(attack._replace(actions=actions), allowance).finish()
    except WorkLimit:
        return []
    return [count.hit, count.mean_damage, *(row.chance for row in count.rows if row.ends_activation)]


def _comparison_cells(
    figures: list[list[Fraction] | None], place: int, text: Callable[[Fraction], str]
) -> list[_ComparisonCell]:
    known = [each[place] for each in figures if each and place < len(each)]

    def cell(each: list[Fraction] | None) -> _ComparisonCell:
        if each is None or place >= len(each):
            return _ComparisonCell(_("out of range") if each is None else _("not counted"))
        figure = each[place]
        whole = (max(known) or 1) if text is mean_text else 1
        return _ComparisonCell(text(figure), figure > min(known), bar_width(round(1000 * figure / whole), 1000))

    return [cell(each) for each in figures]
