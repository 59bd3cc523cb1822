"""Descriptions of effects, generated from their data so that the two cannot disagree."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from django.utils.translation import gettext_noop

from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import ngettext
from core.wording.names import capitalized, localized, name_of
from core.wording.numbers import all_of, one_of, percent, signed, times
from rules.catalogue import Catalogue, Kind
from rules.engine import effects as vocabulary
from rules.engine.effects import Conditions, Effect
from rules.engine.entries import Hazard, Item, Passive, Skill, Terrain
from rules.wording.terms import category_name, stat_name

_MOMENTS = {
    "enter": gettext_noop("on entry: %(action)s"),
    "use": gettext_noop("after using a skill: %(action)s"),
    "struck": gettext_noop("when struck: %(action)s"),
    "hp_lost": gettext_noop("on losing HP: %(action)s"),
    "turn_end": gettext_noop("at the end of the turn: %(action)s"),
}
IMMUNITIES = {
    "poison": gettext_noop("cannot be poisoned"),
    "burn": gettext_noop("cannot be burned"),
    "burn_penalty": gettext_noop("keeps its Atk under burn"),
    "hazards": gettext_noop("ignores hazards"),
    "terrain": gettext_noop("ignores the terrain"),
    "attacks": gettext_noop("is immune to attacks"),
    "stage_drops": gettext_noop("ignores stat drops from the foe"),
    "indirect": gettext_noop("takes no indirect damage"),
}
_HP_CONDITIONS = {
    "hp_at_least": gettext_noop("its HP is at least %(share)s"),
    "hp_at_most": gettext_noop("its HP is at most %(share)s"),
    "foe_hp_at_least": gettext_noop("the foe’s HP is at least %(share)s"),
    "foe_hp_at_most": gettext_noop("the foe’s HP is at most %(share)s"),
}


def describe(entry: Skill | Passive | Item | Terrain | Hazard, catalogue: Catalogue) -> list[str]:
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
    return (effect.when, effect.only_if, effect.once) if isinstance(effect, vocabulary.Trigger) else object()


def _sentence(alike: list[Effect], catalogue: Catalogue, on_skill: bool) -> str:
    effect = alike[0]
    text = all_of([_clause(one, catalogue) for one in alike])
    if isinstance(effect, vocabulary.Trigger) and not on_skill:
        text = _(_MOMENTS[effect.when]) % {"action": text}
    if effect.only_if:
        conditions = all_of(list(_conditions(effect.only_if, catalogue)))
        text = _("%(effect)s if %(conditions)s") % {"effect": text, "conditions": conditions}
    return _("%(effect)s, once a battle") % {"effect": text} if effect.once else text


def _clause(effect: Effect, catalogue: Catalogue) -> str:
    if isinstance(effect, vocabulary.Trigger):
        return by_chance(action_text(effect, catalogue), effect.chance)
    return _modifier(effect)


def _modifier(effect: Effect) -> str:
    match effect:
        case vocabulary.ScaleStat():
            return f"{stat_name(effect.stat)} {times(effect.percent)}"
        case vocabulary.ScaleDamage(do="scale_dealt"):
            return _("damage dealt %(times)s") % {"times": times(effect.percent)}
        case vocabulary.ScaleDamage():
            return _("damage taken %(times)s") % {"times": times(effect.percent)}
        case vocabulary.Immune():
            return immunity_text(effect.to)
        case vocabulary.Restrict(to="one_skill"):
            return _("keeps to the first skill that it uses after entering")
        case vocabulary.Restrict():
            return _("cannot use effect skills")
    return _("survives a fatal strike with 1 HP")


def action_text(effect: Effect, catalogue: Catalogue) -> str:
    foe = isinstance(effect, vocabulary.Aimed) and effect.target == "foe"
    match effect:
        case vocabulary.ChangeHp():
            if effect.do == "hurt":
                text = _("the foe loses %(hp)s") if foe else _("loses %(hp)s")
            else:
                text = _("the foe regains %(hp)s") if foe else _("regains %(hp)s")
            if effect.percent is None:
                return text % {"hp": f"{effect.amount} {stat_name('hp')}"}
            return text % {"hp": _("%(share)s of its max HP") % {"share": percent(effect.percent)}}
        case vocabulary.ChangeStage():
            text = _("the foe’s %(stat)s %(stages)s") if foe else "%(stat)s %(stages)s"
            return text % {"stat": stat_name(effect.stat), "stages": signed(effect.by)}
        case vocabulary.GiveStatus(status="poison"):
            return _("poisons the foe") if foe else _("is poisoned")
        case vocabulary.GiveStatus():
            return _("burns the foe") if foe else _("is burned")
        case vocabulary.Cure():
            return _("cures the foe’s status") if foe else _("cures its own status")
        case vocabulary.ShareOfDamage(do="drain"):
            return _("regains %(share)s of the HP that the foe lost") % {"share": percent(effect.percent)}
        case vocabulary.ShareOfDamage():
            return _("loses %(share)s of the HP that the foe lost") % {"share": percent(effect.percent)}
        case vocabulary.StartTerrain():
            return _("starts %(terrain)s") % {"terrain": name_of(catalogue.terrains[effect.terrain])}
        case vocabulary.LayHazard():
            return _("lays %(hazard)s on the foe’s side") % {"hazard": name_of(catalogue.hazards[effect.hazard])}
    return _("clears the hazards on its side")


def _conditions(conditions: Conditions, catalogue: Catalogue) -> Iterator[str]:
    def types(slugs: Iterable[str]) -> dict[str, str]:
        return {"list": _alternatives(_names(catalogue, "types", slugs))}

    if conditions.type is not None:
        yield _("its type is %(list)s") % types(conditions.type)
    if conditions.not_type is not None:
        yield _("its type is other than %(list)s") % types(conditions.not_type)
    if conditions.foe_type is not None:
        yield _("the foe’s type is %(list)s") % types(conditions.foe_type)
    for key, text in _HP_CONDITIONS.items():
        share = getattr(conditions, key)
        if share == 100 and key.endswith("least"):
            yield _("the foe’s HP is full") if key.startswith("foe") else _("its HP is full")
        elif share is not None:
            yield _(text) % {"share": percent(share)}
    if conditions.status is not None:
        yield _("it is %(list)s") % {"list": _alternatives(map(_status_held, conditions.status))}
    if conditions.foe_status is not None:
        yield _("the foe is %(list)s") % {"list": _alternatives(map(_status_held, conditions.foe_status))}
    if conditions.terrain is not None:
        yield _("the terrain is %(list)s") % {"list": _alternatives(_names(catalogue, "terrains", conditions.terrain))}
    if conditions.skill_type is not None:
        yield _("the skill’s type is %(list)s") % types(conditions.skill_type)
    if conditions.category is not None:
        yield _("the skill’s category is %(list)s") % {"list": _alternatives(map(category_name, conditions.category))}
    if conditions.tag is not None:
        yield _("the skill is tagged %(list)s") % {"list": _alternatives(conditions.tag)}
    if conditions.power_at_most is not None:
        yield _("the attack’s power is at most %(power)s") % {"power": conditions.power_at_most}
    if conditions.effectiveness is not None:
        multipliers = (times(int(multiplier * 100)) for multiplier in conditions.effectiveness)
        yield _("the attack’s effectiveness is %(list)s") % {"list": _alternatives(multipliers)}


def _status_held(status: str) -> str:
    return {"none": _("free of status"), "poison": _("poisoned"), "burn": _("burned")}[status]


def _names(catalogue: Catalogue, kind: Kind, slugs: Iterable[str]) -> list[str]:
    return [name_of(catalogue.entries(kind)[slug]) for slug in slugs]


def _alternatives(names: Iterable[str]) -> str:
    return one_of(list(names)) or "∅"
