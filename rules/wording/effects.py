"""Descriptions of effects, generated from their data so that the two cannot disagree."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from django.utils.translation import gettext_noop

from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import ngettext
from core.wording.names import capitalized, localized, name_of
from core.wording.numbers import all_of, decimal, one_of, percent, signed, times
from rules.catalogue import KINDS, Catalogue, Kind
from rules.engine.effects.base import MOMENTS, Effect, Trigger
from rules.engine.effects.inputs import InputKind
from rules.engine.effects.modifiers import IMMUNITIES
from rules.engine.entries import Buff, Carrier, Item, Skill
from rules.mentions import buffs_given
from rules.wording.terms import category_name, stat_name

_POWER_SCALES = {
    "hp": gettext_noop("its power falls with its user’s HP"),
    "missing_hp": gettext_noop("its power rises as its user loses HP"),
    "foe_hp": gettext_noop("its power falls with the foe’s HP"),
    "foe_missing_hp": gettext_noop("its power rises as the foe loses HP"),
}


class _Words:
    """What an effect needs to describe itself, in the active language."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    gettext = staticmethod(_)
    ngettext = staticmethod(ngettext)
    times = staticmethod(times)
    signed = staticmethod(signed)

    def percent(self, figure: float) -> str:
        return percent(decimal(round(100 * figure), 100))

    def all_of(self, names: Iterable[str]) -> str:
        return all_of(list(names)) or "∅"

    def one_of(self, names: Iterable[str]) -> str:
        return _alternatives(names)

    def name(self, kind: InputKind, value: Any) -> str:
        match kind:
            case "stat":
                return stat_name(value)
            case "category":
                return category_name(value)
            case "status":
                return {"none": _("free of status"), "poison": _("poisoned"), "burn": _("burned")}[value]
            case "effectiveness":
                return times(int(value * 100))
        return name_of(self._catalogue.entries(kind)[value]) if kind in KINDS else str(value)


def describe(entry: Carrier, catalogue: Catalogue) -> list[str]:
    """Return a sentence for each thing that the entry does, then what each buff that it gives does."""
    given = (catalogue.buffs[slug] for slug in buffs_given(entry.effects))
    return _own_sentences(entry, catalogue) + [describe_buff(buff, catalogue) for buff in given if buff is not entry]


def describe_buff(buff: Buff, catalogue: Catalogue) -> str:
    """Say what a buff does, for how long and for whom."""
    is_for_side = buff.scope == "side"
    if buff.turns:
        span = ngettext("%(count)s turn", "%(count)s turns", buff.turns) % {"count": buff.turns}
    else:
        span = _("no time limit") if is_for_side else _("until the hero leaves")
    if is_for_side:
        span = _("%(duration)s, whole side") % {"duration": span}
    effects = " ".join(_own_sentences(buff, catalogue)) or _("No effect of its own.")
    return f"{name_of(buff)} ({span}) — {effects}"


def _own_sentences(entry: Carrier, catalogue: Catalogue) -> list[str]:
    is_skill = isinstance(entry, Skill)
    sentences = list(_skill_features(entry)) if isinstance(entry, Skill) else []
    groups = groupby(entry.effects, lambda effect: _sentence_key(effect, is_skill))
    sentences += [_sentence(list(alike), catalogue, is_skill) for _key, alike in groups]
    if isinstance(entry, Item) and entry.only_for:
        holders = _names(catalogue, "types", entry.only_for.types) + _names(catalogue, "heroes", entry.only_for.heroes)
        sentences.append(_("only for %(holders)s") % {"holders": _alternatives(holders)})
    described = [f"{capitalized(sentence)}." for sentence in sentences]
    if entry.is_unmodelled:
        described += filter(None, (localized(entry.description), _("Not fully modelled.")))
    return described


def effect_text(effect: Effect, catalogue: Catalogue, on_skill: bool) -> str:
    return f"{capitalized(_sentence([effect], catalogue, on_skill))}."


def by_chance(action: str, chance: int) -> str:
    return (
        _("%(action)s (%(chance)s chance)") % {"action": action, "chance": percent(chance)} if chance < 100 else action
    )


def immunity_text(to: str) -> str:
    return _(IMMUNITIES[to])


def _skill_features(skill: Skill) -> Iterator[str]:
    if not skill.is_attack:
        return
    fewest, most = min(skill.strikes), max(skill.strikes)
    counts = sorted(set(skill.strikes))
    if 2 < len(counts) == most - fewest + 1:
        yield _("strikes %(fewest)s to %(most)s times") % {"fewest": fewest, "most": most}
    elif fewest < most:
        yield _("strikes %(counts)s times") % {"counts": _alternatives(map(str, counts))}
    elif most > 1:
        yield ngettext("strikes %(count)s time", "strikes %(count)s times", most) % {"count": most}
    if skill.damage:
        text = _("each strike deals exactly %(damage)s damage") if most > 1 else _("deals exactly %(damage)s damage")
        yield text % {"damage": skill.damage}
        return
    if skill.power_scales_with:
        yield _(_POWER_SCALES[skill.power_scales_with])
    if skill.uses_foes_stat:
        yield _("attacks with the foe’s %(stat)s") % {"stat": stat_name(skill.stats[0])}
    elif skill.attack_stat:
        yield _("attacks with its user’s %(stat)s") % {"stat": stat_name(skill.attack_stat)}
    if skill.defense_stat:
        yield _("meets the foe’s %(stat)s") % {"stat": stat_name(skill.defense_stat)}


def _sentence_key(effect: Effect, on_skill: bool) -> object:
    """Return a key under which neighbouring triggers share a sentence: one moment, one condition and one subject."""
    if not isinstance(effect, Trigger) or effect.change.part == "turn":
        return object()
    # "Spe −1" has no verb, and so reads badly after one that has. Only a moment is worse to say twice.
    return effect.when, effect.only_if, effect.once, effect.change.whose, on_skill and effect.change.part == "stage"


def _sentence(alike: list[Effect], catalogue: Catalogue, on_skill: bool) -> str:
    effect, words = alike[0], _Words(catalogue)
    only_if, is_trigger = effect.only_if, isinstance(effect, Trigger)
    skills = only_if.skills_text(words, effect.needs_attack) if only_if and not on_skill else None
    conditions = only_if.describe(words, skips_skills=bool(skills)) if only_if else ""
    has_own_words = len(alike) == 1 and not on_skill and bool(skills or is_trigger)
    if has_own_words and (text := effect.describe_with(words, skills or _("skills"))):
        text, moment = _with_chance(text, effect), ""
    else:
        text = all_of([_with_chance(one.describe(words), one) for one in alike])
        moment = _moment_text(effect, skills, on_skill) if isinstance(effect, Trigger) else ""
        if skills and not is_trigger:
            whose = effect.skill_read_at(effect.moment)
            phrase = _("%(effect)s against %(skills)s") if whose == "foe" else _("%(effect)s for %(skills)s")
            text = phrase % {"effect": text, "skills": skills}
    if moment:
        text = _("%(moment)s: %(action)s") % {"moment": ", ".join(filter(None, (moment, conditions))), "action": text}
    elif conditions:
        text = f"{text} {conditions}"
    return _("%(effect)s, once a battle") % {"effect": text} if effect.once else text


def _moment_text(effect: Trigger, skills: str | None, on_skill: bool) -> str:
    moment = MOMENTS[effect.when]
    if on_skill:
        return _(moment.phrase_on_skills) if moment.phrase_on_skills and len(effect.moments()) > 1 else ""
    return _(moment.phrase_with_skills) % {"skills": skills} if skills else _(moment.phrase)


def _with_chance(text: str, effect: Effect) -> str:
    return by_chance(text, effect.chance) if isinstance(effect, Trigger) else text


def action_text(effect: Effect, catalogue: Catalogue) -> str:
    return effect.describe(_Words(catalogue))


def _names(catalogue: Catalogue, kind: Kind, slugs: Iterable[str]) -> list[str]:
    return [name_of(catalogue.entries(kind)[slug]) for slug in slugs]


def _alternatives(names: Iterable[str]) -> str:
    return one_of(list(names)) or "∅"
