"""A calculation in words: the names of its heroes and effects, and its result as one sentence."""

from collections.abc import Iterator, Sequence

from calculator.resolve import Calculation
from calculator.schemas import ROLES, Role, SourceAnswer
from core.entry import Entry
from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import pgettext
from core.wording.names import name_of
from core.wording.numbers import all_of, signed, times
from rules.display.labels import buff_text, shield_text
from rules.engine.count import KoCount
from rules.engine.effects.base import Trigger
from rules.engine.entries import Hero, Passive
from rules.engine.events import Source
from rules.engine.explain import loses_first_turn
from rules.engine.factors import Factor
from rules.engine.terms import ATTACKER, DEFENDER, STAGED_STATS, STATS, STATUS_LOSS_PERCENT, Stat
from rules.wording.damage import damage_text, ko_text
from rules.wording.effects import action_text, by_chance
from rules.wording.events import condition_name
from rules.wording.terms import stat_name, status_name, turns_left


class DisplayNames:
    """The names of one calculation's heroes, and of the sources of its effects."""

    def __init__(self, calculation: Calculation) -> None:
        self.catalogue = calculation.catalogue
        self.scenario = calculation.scenario
        self.heroes = hero_names([side.hero for side in calculation.scenario.sides])
        self._sources: dict[Source, SourceAnswer] = {}

    def hero(self, side: int) -> str:
        """Return a hero's name, with its role added in a mirror match."""
        if self.heroes[0] != self.heroes[1]:
            return self.heroes[side]
        return (_("%(hero)s (defender)") if side else _("%(hero)s (attacker)")) % {"hero": self.heroes[side]}

    def source(self, source: Source | None) -> SourceAnswer | None:
        if source and source not in self._sources:
            entry = self._entry(source)
            slug = entry.slug if isinstance(entry, Entry) else None
            name = name_of(entry) if entry else condition_name(source.kind)
            self._sources[source] = SourceAnswer(kind=source.kind, side=ROLES[source.side], slug=slug, name=name)
        return self._sources[source] if source else None

    def _entry(self, source: Source) -> Entry | Passive | None:
        combatant = self.scenario.sides[source.side]
        match source.kind:
            case "skill":
                return self.scenario.skill
            case "passive":
                return combatant.hero.passive
            case "item":
                return combatant.item
            case "terrain" if source.slug:
                return self.catalogue.terrains[source.slug]
            case "buff" if source.slug:
                return self.catalogue.buffs[source.slug]
            case "hazard" if source.slug:
                return self.catalogue.hazards[source.slug]
        return None


def role_of(side: int | None) -> Role | None:
    return None if side is None else ROLES[side]


def hero_names(heroes: Sequence[Hero | None]) -> tuple[str, ...]:
    """Return both heroes' names. A hero with no name goes by its role."""
    roles = (_("Attacker"), _("Defender"))
    return tuple(
        name_of(hero) if hero and (hero.name or hero.slug) else role for hero, role in zip(heroes, roles, strict=True)
    )


def result_sentence(count: KoCount, names: DisplayNames, factors: set[Factor]) -> str:
    """Return a result as one sentence, which names every factor that changed it and no other.

    For example, “30 SpA Keen Braise, Flame Jet vs 30 HP Ronce: 156 (77.6%), KO in 2 hits, after Mines”.
    """
    result = ko_text(count)
    if losses := list(_indirect_losses(count, names, factors)):
        text = _("%(result)s, despite %(losses)s") if count.possible is None else _("%(result)s, after %(losses)s")
        result = text % {"result": result, "losses": all_of(losses)}
    if names.scenario.skill.is_attack:
        result = f"{damage_text(count)}, {result}"
    return _("%(attacker)s, %(skill)s vs %(defender)s%(terrain)s: %(result)s") % {
        "attacker": _side_text(count, names, factors, ATTACKER),
        "skill": _with_notes(name_of(names.scenario.skill), list(_skill_notes(count, names, factors))),
        "defender": _side_text(count, names, factors, DEFENDER),
        "terrain": f" {_terrain_text(names)}" if Factor("terrain") in factors else "",
        "result": result,
    }


def _side_text(count: KoCount, names: DisplayNames, factors: set[Factor], side: int) -> str:
    combatant, name = names.scenario.sides[side], names.heroes[side]
    stats = [stat for stat in STATS if Factor("points", side, stat) in factors]
    build = [" / ".join(f"{combatant.points[stat]} {stat_name(stat)}" for stat in stats)] if stats else []
    if combatant.trait and Factor("trait", side) in factors:
        build.append(name_of(combatant.trait))
    if build:
        name = pgettext("word order", "%(build)s %(hero)s") % {"build": " ".join(build), "hero": name}
    name = _with_notes(name, [*_custom_stats(count, side), *_state_notes(names, factors, side)])
    if combatant.item and Factor("item", side) in factors:
        item = name_of(combatant.item)
        name += " @ " + (_("%(name)s spent") % {"name": item} if Factor("spent", side, "item") in factors else item)
    return name


def _custom_stats(count: KoCount, side: int) -> Iterator[str]:
    """Yield the base stats that matter for a hero from no pack, as a reader cannot look them up."""
    hero, possible = count.scenario.sides[side].hero, count.setup.possible
    if hero.slug:
        return
    is_hp_read = any(read[:2] in (("hp", side), ("max_hp", side)) for each in possible.effects for read in each.reads)
    stats: list[Stat] = ["hp"] if side == DEFENDER or is_hp_read else []
    for stat in (*stats, *possible.stats_read(side)):
        yield _("base %(stat)s %(figure)s") % {"stat": stat_name(stat), "figure": getattr(hero.stats, stat)}


def _state_notes(names: DisplayNames, factors: set[Factor], side: int) -> Iterator[str]:
    combatant = names.scenario.sides[side]
    for stat in STAGED_STATS if combatant.stages else ():
        if Factor("stage", side, stat) in factors:
            yield f"{stat_name(stat)} {signed(combatant.stages[stat])}"
    if Factor("spent", side, "passive") in factors:
        yield _("%(name)s spent") % {"name": name_of(combatant.hero.passive)}
    elif Factor("passive", side) in factors:
        yield name_of(combatant.hero.passive)
    if Factor("hp", side) in factors:
        yield f"{combatant.hp}/{combatant.stats['hp']} {stat_name('hp')}"
    if combatant.shield and Factor("shield", side) in factors:
        yield shield_text(combatant.shield)
    for slug, turns in combatant.buffs.items():
        if Factor("buff", side, slug) in factors:
            yield buff_text(slug, turns, names.catalogue)
    hazards = list(_hazards(names, factors, side))
    if Factor("entering", side) in factors and not hazards:
        yield _("entering")
    if side == ATTACKER:
        yield from hazards
    if Factor("status", side, combatant.status) in factors and Factor("ailment", side, combatant.status) not in factors:
        yield status_name(combatant.status)


def _indirect_losses(count: KoCount, names: DisplayNames, factors: set[Factor]) -> Iterator[str]:
    yield from _hazards(names, factors, DEFENDER)
    for status in STATUS_LOSS_PERCENT:
        if Factor("ailment", DEFENDER, status) in factors:
            yield _status_text(count, status)
    if Factor("exhausted", DEFENDER) in factors:
        yield _("having no uses left")


def _status_text(count: KoCount, status: str) -> str:
    """Name a status, with its chance if the defender starts without it and only one effect may give it."""
    acted = count.setup.acted
    chances = [h.chance for h in acted if h.changes == "status" and h.target == DEFENDER and h.subject == status]
    is_given = count.setup.sides[DEFENDER].status == status
    return status_name(status) if is_given or len(chances) != 1 else by_chance(status_name(status), chances[0])


def _hazards(names: DisplayNames, factors: set[Factor], side: int) -> Iterator[str]:
    for slug, layers in names.scenario.sides[side].hazards.items():
        if Factor("hazard", side, slug) in factors:
            yield name_of(names.catalogue.hazards[slug]) + (f" ×{layers}" if layers > 1 else "")


def _skill_notes(count: KoCount, names: DisplayNames, factors: set[Factor]) -> Iterator[str]:
    setup = count.setup
    if loses_first_turn(count):
        yield _("not used on the first turn")
    for index, effect in enumerate(setup.skill.effects):
        if isinstance(effect, Trigger) and Factor("side_effect", None, index) in factors:
            yield action_text(effect, names.catalogue)
    if Factor("stab") in factors:
        yield "STAB" if setup.use.stab else _("no STAB")
    if Factor("effectiveness") in factors:
        yield _("effectiveness %(times)s") % {"times": times(int(setup.use.effectiveness * 100))}
    for index, percent in enumerate(setup.scenario.adjust.multipliers):
        if Factor("multiplier", None, index) in factors:
            yield times(percent)


def _terrain_text(names: DisplayNames) -> str:
    terrain, turns = names.catalogue.terrains[names.scenario.terrain or ""], names.scenario.terrain_turns
    left = turns_left(turns)
    return _with_notes(_("in %(terrain)s") % {"terrain": name_of(terrain)}, [left] if turns < terrain.turns else [])


def _with_notes(text: str, notes: list[str]) -> str:
    return f"{text} ({', '.join(notes)})" if notes else text
