"""An attack's result in words."""

from collections.abc import Collection, Iterator
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from core.wording.faults import with_inexact_note
from core.wording.names import name_of
from core.wording.numbers import chance_percent, decimal, span
from skirmish.calculator.calculate import Calculation
from skirmish.calculator.resolve import ResolvedAttack
from skirmish.engine.attack import Attack, Attacker, AttackMode, Target
from skirmish.engine.count import RemovalCount
from skirmish.engine.effects import Bonus
from skirmish.engine.entries import Protection
from skirmish.engine.factors import Factor, attack_modes, damage_types
from skirmish.engine.profile import Profile
from skirmish.wording.effects import (
    bonus_text,
    damage_text,
    dice_text,
    rating_text,
    source_name,
    special_text,
    with_source,
)
from skirmish.wording.terms import condition_name, damage_type_name


def mean_text(mean: Fraction) -> str:
    return decimal(round(100 * mean), 100)


def model_name(profile: Profile, role: str) -> str:
    """Return the name of a model's unit, or `role` if its figures are typed in with no name."""
    return name_of(profile.model.unit) if profile.model.unit.name else role


def sentence(result: Calculation) -> str:
    return with_inexact_note(_odds_sentence(result), result.warnings)


def _odds_sentence(result: Calculation) -> str:
    resolved, count = result.resolved, result.counts[0]
    weapon = name_of(resolved.weapon) if resolved.weapon.slug else _("Weapon")
    parts = {
        "attacker": _with_facts(model_name(resolved.attacker, _("Attacker")), _attacker_facts(resolved.attack)),
        "weapon": _with_facts(weapon, _weapon_facts(resolved)),
        "target": _with_facts(model_name(resolved.targets[0], _("Target")), _target_facts(resolved.attack)),
        "hit": chance_percent(count.hit),
        "damage": span(count.damage[0][0], count.damage[-1][0]),
        "mean": mean_text(count.mean_damage),
        "removal": removal_text(count),
    }
    if resolved.attack.weapon.mine:
        return _("%(weapon)s vs %(target)s: %(damage)s damage (%(mean)s on average), %(removal)s") % parts
    return (
        _(
            "%(attacker)s, %(weapon)s vs %(target)s: %(hit)s to hit, %(damage)s damage (%(mean)s on average), "
            "%(removal)s"
        )
        % parts
    )


def removal_text(count: RemovalCount) -> str:
    """Word the odds of removal after the first activation that can remove the model, and after the last action."""
    if not count.rows:
        return _("removal too complex to count")
    last = count.rows[-1]
    if count.attack.weapon.mine and count.rows[0].chance == last.chance:
        return _("removed %(chances)s") % {"chances": chance_percent(last.chance)}
    first = next((row for row in count.rows if row.ends_activation and row.chance), last)
    chances = [
        ngettext("%(chance)s in %(actions)s action", "%(chance)s in %(actions)s actions", row.action)
        % {"chance": chance_percent(row.chance), "actions": row.action}
        for row in ((first,) if first.chance == last.chance else (first, last))
    ]
    return _("removed %(chances)s") % {"chances": ", ".join(chances)}


def factor_label(factor: Factor, count: RemovalCount) -> str:
    mode, subject = count.attack.weapon.mode, factor.subject
    if factor.source:
        return with_source(_("Attacker") if factor.kind == "attacker_card" else _("Target"), source_name(factor.source))
    match factor.kind:
        case "armor" if subject:
            return _("Armor (%(damage_type)s)") % {"damage_type": damage_type_name(subject)}
        case "strong_armor" if subject:
            return _("Strong armor (%(damage_type)s)") % {"damage_type": damage_type_name(subject)}
        case "immunity":
            return with_source(_("Target"), bonus_text(Bonus(do="immune", to=subject)))
        case "other_damage":
            return damage_text({subject: mode.damage_by_type[subject]})
        case "attacker_luck":
            return _("The attacker’s luck token %(number)s") % {"number": subject}
        case "target_luck":
            return _("The target’s luck token %(number)s") % {"number": subject}
        case "special":
            return special_text(mode.specials[subject])
        case "die":
            return _("Dice: %(dice)s") % {"dice": dice_text({subject: mode.dice[subject]})}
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


def _with_facts(name: str, facts: Iterator[str]) -> str:
    listed = ", ".join(facts)
    return f"{name} ({listed})" if listed else name


def _attacker_facts(attack: Attack) -> Iterator[str]:
    attacker, uses = attack.attacker, attack.luck_uses
    yield _("skill %(skill)s") % {"skill": attacker.skill}
    if any(attack.dice_for(mode, 1) != attack.dice_for(mode, 2) for mode in attack_modes(attack)):
        yield _("Strength’s black die once thawed")
    switches = [_("no luck to hit")] * (not uses.accurate) + [_("luck for critical points")] * uses.extra_critical
    yield from _luck_facts(attacker, switches)
    if attack.has_criticals:
        yield _("criticals %(points)s/%(meter)s") % {"points": attacker.critical_points, "meter": attack.weapon.meter}
    if markers := attacker.reactions:
        yield ngettext("%(count)s reaction a round", "%(count)s reactions a round", markers) % {"count": markers}
    elif attacker.quick:
        yield _("quick action or reaction")
    if attack.shoots_engaged:
        yield pgettext("a shooter", "engaged")
    if attacker.charge and attack.weapon.melee:
        yield _("charge: %(die)s") % {"die": dice_text({attacker.charge: 1})}
    yield from (condition_name(name).lower() for name in sorted(attacker.conditions))


def _weapon_facts(resolved: ResolvedAttack) -> Iterator[str]:
    attack, weapon = resolved.attack, resolved.attack.weapon
    if resolved.mod:
        yield name_of(resolved.mod)
    yield from _damage_facts(attack, weapon.mode)
    if weapon.shots > 1:
        yield ngettext("%(shots)s shot", "%(shots)s shots", weapon.shots) % {"shots": weapon.shots}
    if weapon.slow:
        yield _("slow firing")
    if weapon.primed:
        tokens = weapon.primed if attack.attacker.tokens is None else attack.attacker.tokens
        yield _("primed %(tokens)s/%(needed)s") % {"tokens": tokens, "needed": weapon.primed}
    if weapon.area:
        yield pgettext("weapon", "mine") if weapon.mine else pgettext("a weapon", "area")
    if resolved.request.band == "long":
        yield _("long range")
    yield from map(special_text, weapon.mode.specials)
    for critical in attack_modes(attack)[1:]:
        profile = ", ".join((*_damage_facts(attack, critical), *map(special_text, critical.specials)))
        yield _("critical [%(profile)s]") % {"profile": profile}


def _target_facts(attack: Attack) -> Iterator[str]:
    target, uses = attack.target, attack.luck_uses
    given = {special.condition for mode in attack_modes(attack) for special in mode.specials if special.condition}
    wounds = target.all_wounds.total
    yield _("health %(health)s") % {"health": f"{target.health - wounds}/{target.health}" if wounds else target.health}
    if count := target.radiation_wounds:
        yield ngettext("%(count)s radiation wound", "%(count)s radiation wounds", count) % {"count": count}
    yield _("armor %(armor)s") % {"armor": _ratings_text(attack, target.protection, target.immune)}
    if suit := target.suit:
        yield _("power armor %(left)s/%(endurance)s [armor %(intact)s, degraded %(degraded)s]") % {
            "left": target.suit_left,
            "endurance": suit.endurance,
            "intact": _ratings_text(attack, suit.intact),
            "degraded": _ratings_text(attack, suit.degraded),
        }
    if target.outnumbered and attack.weapon.melee:
        yield _("outnumbered")
    if target.cover and not attack.weapon.melee:
        yield _("cover %(cover)s") % {"cover": target.cover}
    if target.full_cover:
        yield _("full cover")
    yield from _luck_facts(
        target, [_("no luck to dodge")] * (not uses.dodge) + [_("no luck on damage")] * (not uses.tough)
    )
    yield from (condition_name(name).lower() for name in sorted(target.conditions))
    yield from (bonus_text(Bonus(do="immune", to=name)) for name in sorted(given) if name in target.immune)
    if target.fights_fire and "on_fire" in given | target.conditions:
        yield ngettext(
            "fights fire with %(count)s action at Agility %(agility)s",
            "fights fire with %(count)s actions at Agility %(agility)s",
            target.fights_fire,
        ) % {"count": target.fights_fire, "agility": target.agility}


def _luck_facts(model: Attacker | Target, switches: list[str]) -> Iterator[str]:
    if model.luck or model.renewed_luck:
        yield _("luck %(tokens)s") % {"tokens": model.luck}
        if model.renewed_luck:
            yield _("back to %(tokens)s each round") % {"tokens": model.renewed_luck}
        yield from switches


def _damage_facts(attack: Attack, mode: AttackMode) -> Iterator[str]:
    yield " + ".join(f"{damage} {damage_type_name(name).lower()}" for name, damage in mode.damage_by_type.items())
    if any((dice := attack.dice_for(mode, 1)).values()):
        yield dice_text(dice)


def _ratings_text(attack: Attack, protection: Protection, immune: Collection[str] = ()) -> str:
    """Word the armor against each damage type of the weapon, naming the types only if there are several."""
    types = damage_types(attack)
    return " / ".join(
        rating_text(protection, against, immune) + f" {damage_type_name(against).lower()}" * (len(types) > 1)
        for against in types
    )
