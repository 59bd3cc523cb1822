"""A result as one sentence, which names all that changed it and nothing else."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from calculator.heroes.wording.cast import Cast
from calculator.heroes.wording.verdict import damage_text, ko_text
from rules.heroes.count import Count
from rules.heroes.factors import Factor
from rules.heroes.scenario import Side
from rules.heroes.terms import ATTACKER, DEFENDER, STATUS_LOSS_PERCENT, Stat
from rules.wording.numbers import all_of, signed, times
from rules.wording.terms import name_of, stat_name, status_name


def sentence(count: Count, cast: Cast, factors: set[Factor]) -> str:
    """“30 SpA Keen Braise, Flame Jet vs 30 HP Ronce: 156 (77.6%), KO in 2 hits after Mines”."""
    result = ko_text(count)
    if losses := list(_losses(cast, factors)):
        result = _("%(result)s, after %(losses)s") % {"result": result, "losses": all_of(losses)}
    if cast.scenario.skill.power is not None:
        result = f"{damage_text(count)}, {result}"
    return _("%(attacker)s, %(skill)s vs %(defender)s%(terrain)s: %(result)s") % {
        "attacker": _side(count, cast, factors, ATTACKER),
        "skill": _with_notes(name_of(cast.scenario.skill), list(_adjustments(cast))),
        "defender": _side(count, cast, factors, DEFENDER),
        "terrain": f" {_terrain(cast)}" if Factor("terrain") in factors else "",
        "result": result,
    }


def _side(count: Count, cast: Cast, factors: set[Factor], side: int) -> str:
    fighter, skill = cast.scenario.sides[side], cast.scenario.skill
    stats: list[Stat] = ["hp"] if side == DEFENDER or count.attacker_falls or Factor("hp", side) in factors else []
    if skill.power is not None and count.damage[-1][0]:
        stats.append(skill.stats[side])
    build = [signed(fighter.stages[skill.stats[side]])] if Factor("stage", side) in factors else []
    build.append(" / ".join(f"{fighter.points[s]} {stat_name(s)}" for s in stats if fighter.points.get(s)))
    if fighter.trait and (fighter.trait.up in stats or fighter.trait.down in stats):
        build.append(name_of(fighter.trait))
    name = cast.heroes[side]
    if any(build):
        name = pgettext("word order", "%(build)s %(hero)s") % {"build": " ".join(filter(None, build)), "hero": name}
    if fighter.item and Factor("item", side) in factors:
        name += f" @ {name_of(fighter.item)}"
    return _with_notes(name, list(_state(cast, factors, side)))


def _state(cast: Cast, factors: set[Factor], side: int) -> Iterator[str]:
    fighter = cast.scenario.sides[side]
    if Factor("passive", side) in factors:
        yield name_of(fighter.hero.passive)
    for kind, entry in (("passive", fighter.hero.passive), ("item", fighter.item)):
        if entry and Factor("spent", side, kind) in factors:
            yield _("%(name)s spent") % {"name": name_of(entry)}
    if fighter.hp < fighter.stats["hp"] and (side == DEFENDER or Factor("hp", side) in factors):
        yield f"{fighter.hp}/{fighter.stats['hp']} {stat_name('hp')}"
    hazards = list(_hazards(cast, factors, side))
    if Factor("entering", side) in factors and not hazards:
        yield _("entering")
    if side == ATTACKER:
        yield from hazards
        if Factor("status", side, fighter.status) in factors:
            yield status_name(fighter.status)


def _losses(cast: Cast, factors: set[Factor]) -> Iterator[str]:
    yield from _hazards(cast, factors, DEFENDER)
    for status in STATUS_LOSS_PERCENT:
        if Factor("status", DEFENDER, status) in factors or Factor("inflicted", DEFENDER, status) in factors:
            yield status_name(status)
    if Factor("exhausted", DEFENDER) in factors:
        yield _("having no uses left")


def _hazards(cast: Cast, factors: set[Factor], side: int) -> Iterator[str]:
    fighter: Side = cast.scenario.sides[side]
    for slug, layers in fighter.hazards.items():
        if Factor("hazard", side, slug) in factors:
            yield name_of(cast.catalogue.hazards[slug]) + (f" ×{layers}" if layers > 1 else "")


def _adjustments(cast: Cast) -> Iterator[str]:
    if cast.scenario.skill.power is None:
        return
    skill, adjust = cast.scenario.skill, cast.scenario.adjust
    if not (skill.name or skill.slug):
        yield _("power %(power)s") % {"power": skill.power}
    if adjust.stab is not None and adjust.stab != cast.scenario.has_natural_stab:
        yield "STAB" if adjust.stab else _("no STAB")
    if adjust.effectiveness is not None and adjust.effectiveness != cast.scenario.chart_effectiveness:
        yield _("effectiveness %(times)s") % {"times": times(int(adjust.effectiveness * 100))}
    yield from (times(percent) for percent in adjust.multipliers if percent != 100)


def _terrain(cast: Cast) -> str:
    terrain, turns = cast.catalogue.terrains[cast.scenario.terrain or ""], cast.scenario.terrain_turns
    notes = [ngettext("%(turns)s turn left", "%(turns)s turns left", turns) % {"turns": turns}] * (
        turns < terrain.turns
    )
    return _with_notes(_("in %(terrain)s") % {"terrain": name_of(terrain)}, notes)


def _with_notes(text: str, notes: list[str]) -> str:
    return f"{text} ({', '.join(notes)})" if notes else text
