"""A result as one sentence, which names all that changed it and nothing else."""

from collections.abc import Iterator

from calculator.wording.cast import DisplayNames
from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import ngettext, pgettext
from core.wording.names import name_of
from core.wording.numbers import all_of, signed, times
from rules.engine.count import Count
from rules.engine.effects import Trigger
from rules.engine.factors import Factor
from rules.engine.terms import ATTACKER, DEFENDER, STATS, STATUS_LOSS_PERCENT, Stat
from rules.wording.effects import action_text, by_chance
from rules.wording.terms import stat_name, status_name
from rules.wording.verdict import damage_text, ko_text


def sentence(count: Count, cast: DisplayNames, factors: set[Factor]) -> str:
    """“30 SpA Keen Braise, Flame Jet vs 30 HP Ronce: 156 (77.6%), KO in 2 hits, after Mines”."""
    result = ko_text(count)
    if losses := list(_losses(count, cast, factors)):
        text = _("%(result)s, despite %(losses)s") if count.possible is None else _("%(result)s, after %(losses)s")
        result = text % {"result": result, "losses": all_of(losses)}
    if cast.scenario.skill.power is not None:
        result = f"{damage_text(count)}, {result}"
    return _("%(attacker)s, %(skill)s vs %(defender)s%(terrain)s: %(result)s") % {
        "attacker": _side(cast, factors, ATTACKER),
        "skill": _with_notes(name_of(cast.scenario.skill), list(_skill_notes(count, cast, factors))),
        "defender": _side(cast, factors, DEFENDER),
        "terrain": f" {_terrain(cast)}" if Factor("terrain") in factors else "",
        "result": result,
    }


def _side(cast: DisplayNames, factors: set[Factor], side: int) -> str:
    fighter, name = cast.scenario.sides[side], cast.heroes[side]
    stats = [stat for stat in STATS if Factor("points", side, stat) in factors]
    build = [" / ".join(f"{fighter.points[stat]} {stat_name(stat)}" for stat in stats)] if stats else []
    if fighter.trait and Factor("trait", side) in factors:
        build.append(name_of(fighter.trait))
    if build:
        name = pgettext("word order", "%(build)s %(hero)s") % {"build": " ".join(build), "hero": name}
    name = _with_notes(name, [*_typed_stats(cast, side), *_state(cast, factors, side)])
    if fighter.item and Factor("item", side) in factors:
        item = name_of(fighter.item)
        name += " @ " + (_("%(name)s spent") % {"name": item} if Factor("spent", side, "item") in factors else item)
    return name


def _typed_stats(cast: DisplayNames, side: int) -> Iterator[str]:
    """A hero that is in no pack is known only by its figures."""
    hero, skill = cast.scenario.sides[side].hero, cast.scenario.skill
    stats: list[Stat] = ["hp"] if side == DEFENDER else []
    if skill.power:
        stats.append(skill.stats[side])
    for stat in () if hero.slug else stats:
        yield _("base %(stat)s %(figure)s") % {"stat": stat_name(stat), "figure": getattr(hero.stats, stat)}


def _state(cast: DisplayNames, factors: set[Factor], side: int) -> Iterator[str]:
    fighter = cast.scenario.sides[side]
    if Factor("stage", side) in factors:
        stat = cast.scenario.skill.stats[side]
        yield f"{stat_name(stat)} {signed(fighter.stages[stat])}"
    if Factor("spent", side, "passive") in factors:
        yield _("%(name)s spent") % {"name": name_of(fighter.hero.passive)}
    elif Factor("passive", side) in factors:
        yield name_of(fighter.hero.passive)
    if Factor("hp", side) in factors:
        yield f"{fighter.hp}/{fighter.stats['hp']} {stat_name('hp')}"
    hazards = list(_hazards(cast, factors, side))
    if Factor("entering", side) in factors and not hazards:
        yield _("entering")
    if side == ATTACKER:
        yield from hazards
    if Factor("status", side, fighter.status) in factors and Factor("ailment", side, fighter.status) not in factors:
        yield status_name(fighter.status)


def _losses(count: Count, cast: DisplayNames, factors: set[Factor]) -> Iterator[str]:
    yield from _hazards(cast, factors, DEFENDER)
    for status in STATUS_LOSS_PERCENT:
        if Factor("ailment", DEFENDER, status) in factors:
            yield _ailment(count, status)
    if Factor("exhausted", DEFENDER) in factors:
        yield _("having no uses left")


def _ailment(count: Count, status: str) -> str:
    """With its chance, if the defender starts without it and one effect alone may give it."""
    acted = count.duel.acted
    chances = [h.chance for h in acted if h.do == "status" and h.target == DEFENDER and h.effect.status == status]
    is_given = count.duel.sides[DEFENDER].status == status
    return status_name(status) if is_given or len(chances) != 1 else by_chance(status_name(status), chances[0])


def _hazards(cast: DisplayNames, factors: set[Factor], side: int) -> Iterator[str]:
    for slug, layers in cast.scenario.sides[side].hazards.items():
        if Factor("hazard", side, slug) in factors:
            yield name_of(cast.catalogue.hazards[slug]) + (f" ×{layers}" if layers > 1 else "")


def _skill_notes(count: Count, cast: DisplayNames, factors: set[Factor]) -> Iterator[str]:
    duel = count.duel
    for index, effect in enumerate(duel.skill.effects):
        if isinstance(effect, Trigger) and Factor("side_effect", None, index) in factors:
            yield by_chance(action_text(effect, cast.catalogue), effect.chance)
    if Factor("stab") in factors:
        yield "STAB" if duel.index.stab else _("no STAB")
    if Factor("effectiveness") in factors:
        yield _("effectiveness %(times)s") % {"times": times(int(duel.index.effectiveness * 100))}
    for index, percent in enumerate(duel.scenario.adjust.multipliers):
        if Factor("multiplier", None, index) in factors:
            yield times(percent)


def _terrain(cast: DisplayNames) -> str:
    terrain, turns = cast.catalogue.terrains[cast.scenario.terrain or ""], cast.scenario.terrain_turns
    left = ngettext("%(turns)s turn left", "%(turns)s turns left", turns) % {"turns": turns}
    return _with_notes(_("in %(terrain)s") % {"terrain": name_of(terrain)}, [left] if turns < terrain.turns else [])


def _with_notes(text: str, notes: list[str]) -> str:
    return f"{text} ({', '.join(notes)})" if notes else text
