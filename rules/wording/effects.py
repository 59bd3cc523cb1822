"""Descriptions of effects, generated from their data so that the two cannot disagree."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from django.utils.translation import gettext_noop

from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import ngettext
from core.wording.names import capitalized, localized, name_of
from core.wording.numbers import all_of, chance_percent, one_of, percent
from rules.catalogue import Catalogue
from rules.engine.effects.base import MOMENTS, Effect, Holder, Trigger
from rules.engine.effects.conditions import QUALIFIERS, Conditions
from rules.engine.effects.modifiers import IMMUNITIES
from rules.engine.entries import Buff, Carrier, Hazard, Item, Skill, Terrain
from rules.mentions import buffs_given
from rules.wording.words import PackWords

_HOLDERS: dict[type, Holder] = {Skill: "skill", Terrain: "terrain", Hazard: "hazard"}
_POWER_SCALES = {
    "hp": gettext_noop("power scales with its user’s remaining HP"),
    "missing_hp": gettext_noop("power scales with its user’s missing HP"),
    "foe_hp": gettext_noop("power scales with the foe’s remaining HP"),
    "foe_missing_hp": gettext_noop("power scales with the foe’s missing HP"),
}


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


def effect_text(effect: Effect, catalogue: Catalogue, on_skill: bool) -> str:
    return f"{capitalized(_sentence([effect], PackWords(catalogue), 'skill' if on_skill else 'hero'))}."


def action_text(effect: Trigger, catalogue: Catalogue) -> str:
    """Say what a skill's trigger does and its chance, without its moment or conditions."""
    return _actions([effect], PackWords(catalogue), "skill")


def by_chance(action: str, chance: int) -> str:
    return (
        _("%(action)s (%(chance)s chance)") % {"action": action, "chance": percent(chance)} if chance < 100 else action
    )


def immunity_text(to: str) -> str:
    return _(IMMUNITIES[to])


def _own_sentences(entry: Carrier, catalogue: Catalogue) -> list[str]:
    words = PackWords(catalogue)
    holder: Holder = next((name for kind, name in _HOLDERS.items() if isinstance(entry, kind)), "hero")
    sentences = list(_attack_features(entry, words)) if isinstance(entry, Skill) and entry.is_attack else []
    groups = groupby(entry.effects, lambda effect: _sentence_key(effect, holder))
    sentences += [_sentence(list(alike), words, holder) for _key, alike in groups]
    if isinstance(entry, Item) and entry.only_for:
        types = one_of([name_of(catalogue.types[slug]) for slug in entry.only_for.types])
        heroes = one_of([name_of(catalogue.heroes[slug]) for slug in entry.only_for.heroes])
        sentences.append(_holders_text(types, heroes))
    described = [f"{capitalized(sentence)}." for sentence in sentences]
    if entry.is_unmodelled:
        described += filter(None, (localized(entry.description), _("Not fully modelled.")))
    return described


def _holders_text(types: str, heroes: str) -> str:
    if not types:
        return _("only for %(heroes)s") % {"heroes": heroes or "∅"}
    text = _("only for %(types)s heroes, and for %(heroes)s") if heroes else _("only for %(types)s heroes")
    return text % {"types": types, "heroes": heroes}


def _attack_features(skill: Skill, words: PackWords) -> Iterator[str]:
    most = max(skill.strikes)
    if most > 1:
        yield _strikes_text(skill.strikes)
    if skill.damage:
        text = _("each strike deals exactly %(damage)s damage") if most > 1 else _("deals exactly %(damage)s damage")
        yield text % {"damage": skill.damage}
        return
    if skill.power_scales_with:
        yield _(_POWER_SCALES[skill.power_scales_with])
    if skill.attack_stat:
        stat = words.stat_of("foe" if skill.uses_foes_stat else "subject", skill.stats[0])
        yield _("attacks with %(stat)s") % {"stat": stat}
    if skill.defense_stat:
        yield _("targets %(stat)s") % {"stat": words.stat_of("foe", skill.defense_stat)}


def _strikes_text(strikes: tuple[int, ...]) -> str:
    chances = {count: Fraction(strikes.count(count), len(strikes)) for count in sorted(strikes)}
    fewest, most = min(strikes), max(strikes)
    if len(set(chances.values())) > 1:
        odds = " / ".join(map(chance_percent, chances.values()))
        return f"{_strikes_text(tuple(chances))} ({odds})"
    if 2 < len(chances) == most - fewest + 1:
        return _("strikes %(fewest)s to %(most)s times") % {"fewest": fewest, "most": most}
    if fewest == most == 2:
        return _("strikes twice")
    return _("strikes %(counts)s times") % {"counts": one_of([*map(str, chances)])}


def _sentence_key(effect: Effect, holder: Holder) -> object:
    """Return a key under which neighbouring triggers share a sentence, so that its moment is said once."""
    if not isinstance(effect, Trigger) or effect.change.part == "turn":
        return object()
    has_opening = holder != "skill" or effect.only_if or MOMENTS[effect.when].phrase_on_skills
    return effect.when, effect.only_if, effect.once, effect.change.whose, None if has_opening else _clause_key(effect)


def _clause_key(effect: Trigger) -> object:
    """Return a key under which neighbouring triggers share a subject. A chance must not seem to cover two."""
    if effect.chance < 100 or effect.subject == "none":
        return object()
    return effect.subject == "stat", _subject_is_foe(effect)


def _subject_is_foe(effect: Trigger) -> bool:
    return effect.subject in ("target", "stat") and effect.change.whose == "foe"


def _sentence(alike: list[Effect], words: PackWords, holder: Holder) -> str:
    """Word one modifier, or triggers that share a moment and conditions."""
    effect = alike[0]
    triggers = [each for each in alike if isinstance(each, Trigger)]
    only_if, moment = effect.only_if or Conditions(), ""
    skills = None if holder == "skill" else only_if.skills_text(words, all(each.needs_attack for each in alike))
    said = list(QUALIFIERS) if skills else []
    if not triggers:
        text = _modifier_text(effect, words, skills)
    elif holder != "skill" and (own_words := effect.describe_with(words, skills or _("skills"))):
        text = by_chance(own_words, triggers[0].chance)
    else:
        text, moment = _actions(triggers, words, holder), _moment_text(triggers, skills, holder)
        if only_if.hp_at_most is not None and (phrase := MOMENTS[effect.moment].phrase_at_low_hp):
            moment = _(phrase) % {"share": words.percent(only_if.hp_at_most)}
            said.append("hp_at_most")
    opening, conditions = [moment] if moment else [], only_if.describe(words, said)
    if conditions and _conditions_come_first(alike, holder, has_moment=bool(moment)):
        opening.append(conditions)
    elif conditions:
        text = f"{text} {conditions}"
    if opening:
        text = _("%(moment)s: %(action)s") % {"moment": ", ".join(opening), "action": text}
    return _("%(effect)s, once a battle") % {"effect": text} if effect.once else text


def _conditions_come_first(alike: list[Effect], holder: Holder, has_moment: bool) -> bool:
    effect = alike[0]
    if len(alike) > 1 or (has_moment and holder not in ("terrain", "hazard")):
        return True
    # After words about the foe, “at full HP” would seem to be about the foe too.
    names_foe = isinstance(effect, Trigger) and (effect.change.whose == "foe" or bool(effect.reads))
    return (names_foe or effect.conditions_first) and bool(effect.only_if and effect.only_if.is_about_holder)


def _modifier_text(effect: Effect, words: PackWords, skills: str | None) -> str:
    if not skills:
        return effect.describe(words)
    if own_words := effect.describe_with(words, skills):
        return own_words
    return _("%(effect)s (%(skills)s only)") % {"effect": effect.describe(words), "skills": skills}


def _moment_text(triggers: list[Trigger], skills: str | None, holder: Holder) -> str:
    moment = MOMENTS[triggers[0].when]
    if holder == "skill":
        return _(moment.phrase_on_skills) if moment.phrase_on_skills and len(triggers[0].moments()) > 1 else ""
    if not skills and not moment.needs_attack and all(each.needs_attack for each in triggers):
        skills = _("attacks")
    return _(moment.phrase_with_skills) % {"skills": skills} if skills else _(moment.phrase)


def _actions(triggers: list[Trigger], words: PackWords, holder: Holder) -> str:
    clauses = [_clause(list(alike), words, holder) for _key, alike in groupby(triggers, _clause_key)]
    return _("; ").join(clauses)


def _clause(alike: list[Trigger], words: PackWords, holder: Holder) -> str:
    first = alike[0]
    text = all_of([each.describe_on_skill(words) if holder == "skill" else each.describe(words) for each in alike])
    if _subject_is_foe(first):
        text = (_("the foe’s %(action)s") if first.subject == "stat" else _("the foe %(action)s")) % {"action": text}
    elif holder == "skill" and any(each.change.by < 0 for each in alike):  # a skill's drop is usually the foe's
        text = _("its own %(action)s") % {"action": text}
    elif holder == "terrain" and first.subject in ("holder", "target"):
        text = _("each hero %(action)s") % {"action": text}
    return by_chance(text, first.chance)
