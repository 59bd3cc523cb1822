"""Descriptions of effects, generated from their data so that the two cannot disagree."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import ngettext
from core.wording.names import capitalized, localized, name_of
from core.wording.numbers import all_of, decimal, one_of, percent, signed, times
from rules.catalogue import KINDS, Catalogue, Kind
from rules.engine.effects.base import MOMENTS, Effect, Trigger
from rules.engine.effects.inputs import InputKind
from rules.engine.effects.modifiers import IMMUNITIES
from rules.engine.entries import Carrier, Item, Skill
from rules.wording.terms import category_name, stat_name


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
        return all_of(list(names))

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
    """Return a sentence for each thing that the entry does."""
    is_skill = isinstance(entry, Skill)
    sentences = list(_skill_features(entry)) if isinstance(entry, Skill) else []
    sentences += [_sentence(list(alike), catalogue, is_skill) for _key, alike in groupby(entry.effects, _sentence_key)]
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
    if skill.power is None:
        return
    fewest, most = min(skill.strikes), max(skill.strikes)
    counts = sorted(set(skill.strikes))
    if 2 < len(counts) == most - fewest + 1:
        yield _("strikes %(fewest)s to %(most)s times") % {"fewest": fewest, "most": most}
    elif fewest < most:
        yield _("strikes %(counts)s times") % {"counts": _alternatives(map(str, counts))}
    elif most > 1:
        yield ngettext("strikes %(count)s time", "strikes %(count)s times", most) % {"count": most}
    if skill.attack_stat:
        yield _("attacks with its user’s %(stat)s") % {"stat": stat_name(skill.attack_stat)}
    if skill.defense_stat:
        yield _("meets the foe’s %(stat)s") % {"stat": stat_name(skill.defense_stat)}


def _sentence_key(effect: Effect) -> object:
    """Return a key under which neighbouring triggers with the same moment and conditions share a sentence."""
    return (effect.when, effect.only_if, effect.once) if isinstance(effect, Trigger) else object()


def _sentence(alike: list[Effect], catalogue: Catalogue, on_skill: bool) -> str:
    effect = alike[0]
    text = all_of([_clause(one, catalogue) for one in alike])
    if isinstance(effect, Trigger) and not on_skill:
        text = _(MOMENTS[effect.when].phrase) % {"action": text}
    if effect.only_if:
        conditions = all_of(list(effect.only_if.describe(_Words(catalogue))))
        text = _("%(effect)s if %(conditions)s") % {"effect": text, "conditions": conditions}
    return _("%(effect)s, once a battle") % {"effect": text} if effect.once else text


def _clause(effect: Effect, catalogue: Catalogue) -> str:
    text = action_text(effect, catalogue)
    return by_chance(text, effect.chance) if isinstance(effect, Trigger) else text


def action_text(effect: Effect, catalogue: Catalogue) -> str:
    return effect.describe(_Words(catalogue))


def _names(catalogue: Catalogue, kind: Kind, slugs: Iterable[str]) -> list[str]:
    return [name_of(catalogue.entries(kind)[slug]) for slug in slugs]


def _alternatives(names: Iterable[str]) -> str:
    return one_of(list(names)) or "∅"
