"""Finding the effects that can never do anything. Only what is certain is reported, since a form warns of each."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from rules.catalogue import Catalogue
from rules.engine.effects.base import Effect, Trigger
from rules.engine.effects.conditions import Conditions
from rules.engine.effects.hero import Cancel
from rules.engine.effects.modifiers import IgnoreStages, MostStrikes, ScaleChance, ScaleDealt
from rules.engine.entries import Buff, Skill
from rules.mentions import effects_by_entry

_ANY = Conditions()
_ATTACKS = {"physical", "special"}
# The moments that come only as a strike lands on the holder, and all those that may come between two strikes.
_ON_A_STRIKE = ("struck", "scale_taken", "endure")
_DURING_AN_ATTACK = ("struck", "hp_lost", "stage_dropped", "status_gained")
# The conditions that list what they allow, and that stay as they are during an attack.
_STEADY_LISTS = ("type", "foe_type", "skill_type", "tag", "effectiveness")


def dead_effects(effects: Sequence[Effect], entry: Skill | Buff | None, may_arrive_late: bool) -> dict[int, str]:
    """Return why each such effect is dead, by its place. `entry` has the figures of the skill or buff, if known."""
    found = {}
    for place, effect in enumerate(effects):
        reasons = [*_contradictions(effect), *_beside_immunities(effect, effects, may_arrive_late)]
        if isinstance(entry, Skill):
            reasons += _on_a_skill(effect, effects, entry)
        if isinstance(entry, Buff) and entry.turns is None and effect.moment == "expire":
            reasons.append(_("This buff has no turns, so it never runs out."))
        if reasons:
            found[place] = reasons[0]
    return found


def arrives_during_attacks(catalogue: Catalogue, kind: str, slug: str | None) -> bool:
    """Whether a hero may come to hold this buff or terrain in mid-attack, too late for its immunity to stop that."""
    if kind not in ("buffs", "terrains"):
        return False
    for _kind, _entry, effects in effects_by_entry(catalogue):
        for effect in effects:
            if kind == "terrains" and effect.moment == "terrain":  # an immunity to it may stop holding
                return True
            change = effect.change if isinstance(effect, Trigger) and effect.when in _DURING_AN_ATTACK else None
            if slug and change and (f"{change.part}s", change.subject) == (kind, slug):
                return True
    return False


def _contradictions(effect: Effect) -> Iterator[str]:
    given = effect.only_if or _ANY
    for low, high in ((given.hp_at_least, given.hp_at_most), (given.foe_hp_at_least, given.foe_hp_at_most)):
        if low is not None and high is not None and low > high:
            yield _("No HP is both that high and that low.")
    pairs = ((given.type, given.not_type), (given.buff, given.not_buff), (given.foe_buff, given.foe_not_buff))
    if any(wanted and refused and set(wanted) <= set(refused) for wanted, refused in pairs):
        yield _("One condition refuses all that another asks for.")
    needs_attack = effect.needs_attack or given.power_at_most is not None or given.effectiveness is not None
    if needs_attack and _ATTACKS.isdisjoint(given.category or _ATTACKS):
        yield _("It needs an attack, and its conditions ask for an effect skill.")
    if effect.moment == "effect_skills" and (needs_attack or "effect" not in (given.category or ("effect",))):
        yield _("It needs an effect skill, and its conditions ask for an attack.")
    if isinstance(effect, Trigger):
        yield from _with_nothing_to_change(effect, given)


def _with_nothing_to_change(effect: Trigger, given: Conditions) -> Iterator[str]:
    change, is_on_foe = effect.change, effect.change.whose == "foe"
    if given.hp_at_most == 0 or (is_on_foe and given.foe_hp_at_most == 0 and change.part != "hazards"):
        yield _("At 0 HP a hero is down, and out of reach of this effect.")
    if change.part == "hp_gain" and (given.foe_hp_at_least if is_on_foe else given.hp_at_least) == 100:
        yield _("At full HP there is nothing to heal.")
    statuses = given.foe_status if is_on_foe else given.status
    if change.part == "status" and statuses:
        if change.subject and "none" not in statuses:
            yield _("A hero that has a status cannot gain another.")
        if not change.subject and set(statuses) == {"none"}:
            yield _("With no status there is nothing to cure.")


def _beside_immunities(effect: Effect, effects: Sequence[Effect], may_arrive_late: bool) -> Iterator[str]:
    given = effect.only_if or _ANY
    immunities = [each.only_if or _ANY for each in effects if each.moment == "attacks"]
    if effect.moment == "absorb" and not any(_may_share_an_attack(given, each) for each in immunities):
        yield _("It needs an immunity to the same attacks, on this same entry.")
    if effect.moment in _ON_A_STRIKE and not may_arrive_late and any(_covers(each, given) for each in immunities):
        yield _("The immunity stops these attacks before they strike.") + (
            " " + _("Choose the moment “When this immunity stops an attack”.")
        ) * isinstance(effect, Trigger)


def _may_share_an_attack(one: Conditions, other: Conditions) -> bool:
    pairs = ((getattr(one, key), getattr(other, key)) for key in ("skill_type", "category", "effectiveness"))
    return not any(mine and theirs and set(mine).isdisjoint(theirs) for mine, theirs in pairs)


def _covers(immunity: Conditions, given: Conditions) -> bool:
    """Whether the immunity held as the attack began, whenever `given` holds during it."""
    for key, allowed in immunity:
        asked = getattr(given, key)
        if allowed is None:
            continue
        if key == "category":
            is_implied = _ATTACKS.intersection(asked or _ATTACKS) <= set(allowed)
        elif key == "power_at_most":
            is_implied = asked is not None and asked <= allowed
        elif key == "not_type":
            is_implied = set(allowed) <= set(asked or ())
        else:
            is_implied = key in _STEADY_LISTS and asked is not None and set(asked) <= set(allowed)
        if not is_implied:
            return False
    return True


def _on_a_skill(effect: Effect, effects: Sequence[Effect], skill: Skill) -> Iterator[str]:
    given = effect.only_if or _ANY
    if (
        skill.type not in (given.skill_type or (skill.type,))
        or skill.category not in (given.category or (skill.category,))
        or (given.tag and set(given.tag).isdisjoint(skill.tags))
        or (given.power_at_most is not None and (skill.power is None or skill.power > given.power_at_most))
    ):
        yield _("This skill’s own type, category, tags or power rule out its conditions.")
    if not skill.is_attack and (effect.needs_attack or given.effectiveness):
        yield _("An effect skill makes no strike, and deals no damage.")
    if skill.damage and isinstance(effect, ScaleDealt | IgnoreStages):
        yield _("Nothing changes a fixed damage.")
    if isinstance(effect, MostStrikes) and len(set(skill.strikes)) == 1:
        yield _("This skill always makes the same number of strikes.")
    triggers = [each for each in effects if isinstance(each, Trigger)]
    if isinstance(effect, ScaleChance) and all(each.chance == 100 for each in triggers):
        yield _("None of this skill’s effects is left to chance.")
    if effect.moment == "use" and any(isinstance(t, Cancel) and t.chance == 100 and not t.only_if for t in triggers):
        yield _("This skill is always cancelled.")
