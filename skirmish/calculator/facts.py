"""What the sentence says of each side: everything that decides the odds, briefly."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from core.wording.names import name_of
from skirmish.calculator.resolve import Question
from skirmish.engine.attack import Attack, Attacker, Strike, Target
from skirmish.engine.effects import Bonus
from skirmish.engine.entries import Protection
from skirmish.engine.factors import damage_types, strikes
from skirmish.wording.effects import bonus_text, dice_text, rating_text, special_text
from skirmish.wording.terms import condition_name, damage_type_name


def of_attacker(attack: Attack) -> Iterator[str]:
    attacker, uses = attack.attacker, attack.luck_uses
    yield _("skill %(skill)s") % {"skill": attacker.skill}
    if any(attack.dice_of(strike, 1) != attack.dice_of(strike, 2) for strike in strikes(attack)):
        yield _("Strength’s black die once thawed")
    switches = [_("no luck to hit")] * (not uses.accurate) + [_("luck for critical points")] * uses.extra_critical
    yield from _luck(attacker, switches)
    if attack.has_criticals:
        yield _("criticals %(points)s/%(meter)s") % {"points": attacker.critical_points, "meter": attack.arm.meter}
    if markers := attacker.reactions:
        yield ngettext("%(count)s reaction a round", "%(count)s reactions a round", markers) % {"count": markers}
    elif attacker.quick:
        yield _("quick action or reaction")
    if attack.shoots_engaged:
        yield pgettext("a shooter", "engaged")
    if attacker.charge and attack.arm.melee:
        yield _("charge: %(die)s") % {"die": dice_text({attacker.charge: 1})}
    yield from (condition_name(name).lower() for name in sorted(attacker.conditions))


def of_weapon(question: Question) -> Iterator[str]:
    attack, arm = question.attack, question.attack.arm
    if question.mod:
        yield name_of(question.mod)
    yield from _damage(attack, arm.strike)
    if arm.shots > 1:
        yield ngettext("%(shots)s shot", "%(shots)s shots", arm.shots) % {"shots": arm.shots}
    if arm.slow:
        yield _("slow firing")
    if arm.primed:
        tokens = arm.primed if attack.attacker.tokens is None else attack.attacker.tokens
        yield _("primed %(tokens)s/%(needed)s") % {"tokens": tokens, "needed": arm.primed}
    if arm.area:
        yield pgettext("weapon", "mine") if arm.mine else pgettext("a weapon", "area")
    if question.request.band == "long":
        yield _("long range")
    yield from map(special_text, arm.strike.specials)
    for critical in strikes(attack)[1:]:
        profile = ", ".join((*_damage(attack, critical), *map(special_text, critical.specials)))
        yield _("critical [%(profile)s]") % {"profile": profile}


def of_target(attack: Attack) -> Iterator[str]:
    target, uses = attack.target, attack.luck_uses
    given = {special.condition for strike in strikes(attack) for special in strike.specials if special.condition}
    wounds = target.all_wounds.total
    yield _("health %(health)s") % {"health": f"{target.health - wounds}/{target.health}" if wounds else target.health}
    if count := target.radiation_wounds:
        yield ngettext("%(count)s radiation wound", "%(count)s radiation wounds", count) % {"count": count}
    yield _("armor %(armor)s") % {"armor": _ratings(attack, target.protection, target.immune)}
    if suit := target.suit:
        yield _("power armor %(left)s/%(endurance)s [armor %(intact)s, degraded %(degraded)s]") % {
            "left": target.suit_left,
            "endurance": suit.endurance,
            "intact": _ratings(attack, suit.intact),
            "degraded": _ratings(attack, suit.degraded),
        }
    if target.outnumbered and attack.arm.melee:
        yield _("outnumbered")
    if target.cover and not attack.arm.melee:
        yield _("cover %(cover)s") % {"cover": target.cover}
    if target.full_cover:
        yield _("full cover")
    yield from _luck(target, [_("no luck to dodge")] * (not uses.dodge) + [_("no luck on damage")] * (not uses.tough))
    yield from (condition_name(name).lower() for name in sorted(target.conditions))
    yield from (bonus_text(Bonus(do="immune", to=name)) for name in sorted(given) if name in target.immune)
    if target.fights_fire and "on_fire" in given | target.conditions:
        yield ngettext(
            "fights fire with %(count)s action at Agility %(agility)s",
            "fights fire with %(count)s actions at Agility %(agility)s",
            target.fights_fire,
        ) % {"count": target.fights_fire, "agility": target.agility}


def _luck(model: Attacker | Target, switches: list[str]) -> Iterator[str]:
    if model.luck or model.renewed_luck:
        yield _("luck %(tokens)s") % {"tokens": model.luck}
        if model.renewed_luck:
            yield _("back to %(tokens)s each round") % {"tokens": model.renewed_luck}
        yield from switches


def _damage(attack: Attack, strike: Strike) -> Iterator[str]:
    yield " + ".join(f"{damage} {damage_type_name(name).lower()}" for name, damage in strike.by_type.items())
    if any((dice := attack.dice_of(strike, 1)).values()):
        yield dice_text(dice)


def _ratings(attack: Attack, protection: Protection, immune: Collection[str] = ()) -> str:
    """Each is named by its type only when the weapon deals several."""
    types = damage_types(attack)
    return " / ".join(
        rating_text(protection, against, immune) + f" {damage_type_name(against).lower()}" * (len(types) > 1)
        for against in types
    )
