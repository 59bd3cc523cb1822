"""The builds that a search for a set tries: where it starts, and the changes that it makes to one part at a time."""

from collections.abc import Container, Iterator, Sequence
from itertools import permutations
from typing import Literal, NamedTuple

from rules.catalogue import Catalogue
from rules.engine.builds import Points, may_hold
from rules.engine.effects.modifiers import Restrict
from rules.engine.entries import PackSkill, Trait
from rules.engine.suggest import attacking_stat, full_points, is_plain_boost, strength
from rules.engine.terms import MAX_SKILLS, MAX_STAT_POINTS, STATS, Stat
from rules.sets import Build, our_set, sets_of, spread_for

Part = Literal["skills", "item", "spread"]

_MOST_ATTACKS, _MOST_EFFECT_SKILLS, _MOST_ITEMS = 12, 6, 48
_MOVED_POINTS = 10
_FAR_POINTS = 40  # two spreads differ once their points are this far apart in all


class Locks(NamedTuple):
    """The parts of the player's build to keep."""

    item: bool = False
    trait: bool = False
    points: bool = False
    skills: frozenset[str] = frozenset()  # by slug


NO_LOCKS = Locks()


class Variations:
    """An entry that is not modelled is never tried, since no duel can judge it."""

    def __init__(self, catalogue: Catalogue, start: Build, locks: Locks, taken: Container[str]) -> None:
        """`taken` names the items that other members hold."""
        self._catalogue, self._start, self._locks, self._taken = catalogue, start, locks, taken
        hero = start.hero
        learned = [skill for slug in hero.skills if not (skill := catalogue.skills[slug]).is_unmodelled]
        attacks = sorted((skill for skill in learned if skill.is_attack), key=lambda skill: -strength(hero, skill))
        best_of_each_type = {skill.type: skill for skill in reversed(attacks)}
        attacks.sort(key=lambda skill: best_of_each_type[skill.type] is not skill)
        self._skills = attacks[:_MOST_ATTACKS] + [each for each in learned if not each.is_attack][:_MOST_EFFECT_SKILLS]
        free = (item for item in catalogue.pack.items if item.slug not in taken and may_hold(hero, item))
        items = [item for item in free if item.effects and not item.is_unmodelled]
        self._items = items if len(items) <= _MOST_ITEMS else sorted(items, key=is_plain_boost)[-_MOST_ITEMS:]
        self.is_narrowed = len(self._skills) < len(learned) or len(self._items) < len(items)

    def starts(self) -> list[Build]:
        """Return the player's build, the hero's sets, and ours with each usual spread, all keeping what is locked."""
        catalogue, hero = self._catalogue, self._start.hero
        ours = our_set(catalogue, hero, self._taken)
        builds = [self._start, *(each.build for each in sets_of(catalogue, hero) if each.source), ours]
        for spread in ("fast_attacker", "bulky_attacker", "physical_wall", "special_wall"):
            points, trait = spread_for(catalogue, spread, hero, ours.skills)
            builds.append(ours._replace(points=points, trait=trait))
        return [self._suited_to_item(self._with_locked_parts(build, ours)) for build in builds]

    def of(self, build: Build, part: Part) -> Iterator[Build]:
        if part == "skills":
            yield from (
                self._suited_to_item(build._replace(skills=skills)) for skills in self._other_skills(build.skills)
            )
        elif part == "item" and not self._locks.item:
            yield from (self._suited_to_item(build._replace(item=item)) for item in self._items)
        elif part == "spread":
            yield from (build._replace(points=points, trait=trait) for points, trait in self._other_spreads(build))

    def _with_locked_parts(self, build: Build, filler: Build) -> Build:
        start, locks = self._start, self._locks
        kept = [skill for skill in start.skills if skill.slug in locks.skills]
        skills = {skill.slug: skill for skill in (*kept, *build.skills, *filler.skills)}
        item = filler.item if build.item and build.item.slug in self._taken else build.item
        return Build(
            start.hero,
            start.item if locks.item else item,
            start.trait if locks.trait else build.trait,
            start.points if locks.points else build.points,
            tuple(skills.values())[:MAX_SKILLS],
        )

    def _suited_to_item(self, build: Build) -> Build:
        """Swap effect skills for attacks if the item makes them useless. A duel would not mind an unused skill."""
        effects = build.item.effects if build.item else ()
        if not any(isinstance(effect, Restrict) and effect.to in ("one_skill", "attacks") for effect in effects):
            return build
        kept = [skill for skill in build.skills if skill.is_attack or skill.slug in self._locks.skills]
        skills = {skill.slug: skill for skill in (*kept, *(each for each in self._skills if each.is_attack))}
        return build._replace(skills=tuple(skills.values())[:MAX_SKILLS])

    def _other_skills(self, skills: tuple[PackSkill, ...]) -> Iterator[tuple[PackSkill, ...]]:
        brought = {skill.slug for skill in skills}
        for place, old in enumerate(skills):
            for new in self._skills if old.slug not in self._locks.skills else ():
                if new.slug not in brought:
                    yield (*skills[:place], new, *skills[place + 1 :])

    def _other_spreads(self, build: Build) -> Iterator[tuple[Points, Trait | None]]:
        traits, locks = self._catalogue.trait_pairs, self._locks
        if not locks.trait:
            useful = traits if locks.points else [each for each in traits if build.points.get(each.up, 0) > 1]
            yield from ((build.points, trait) for trait in useful)
        if locks.points:
            return
        attack = _attacking_stat(build)
        full: list[tuple[Stat, Stat]] = [("speed", attack), (attack, "hp"), ("speed", "hp")]
        for first, second in (*full, ("defense", "hp"), ("sp_defense", "hp"), (attack, "defense")):
            third: Stat = "speed" if second == "hp" and first != "speed" else "sp_defense" if second == "hp" else "hp"
            points = full_points(first, second, third)
            for raised in (first, second):
                yield points, build.trait if locks.trait else _raising(raised, build, traits)
        for giver, taker in permutations(STATS, 2):
            moved = min(_MOVED_POINTS, build.points.get(giver, 0), MAX_STAT_POINTS - build.points.get(taker, 0))
            if moved > 1 and (taker == attack or "attack" not in taker):
                changed = {giver: build.points[giver] - moved, taker: build.points.get(taker, 0) + moved}
                yield {**build.points, **changed}, build.trait


def differences(first: Build, second: Build) -> int:
    """Count what a player would call different: the item, the spread, and each skill."""
    apart = sum(abs(first.points.get(stat, 0) - second.points.get(stat, 0)) for stat in STATS)
    skills = {skill.slug for skill in first.skills} - {skill.slug for skill in second.skills}
    raised = [build.trait and build.trait.up for build in (first, second)]
    return (first.item != second.item) + (apart >= _FAR_POINTS or raised[0] != raised[1]) + len(skills)


def _attacking_stat(build: Build) -> Stat:
    attacks = [skill for skill in build.skills if skill.stats_read(of_target=False)]
    best = max(attacks, key=lambda skill: strength(build.hero, skill), default=None)
    return best.stats[0] if best and best.stats[0] in ("attack", "sp_attack") else attacking_stat(build.hero)


def _raising(stat: Stat, build: Build, traits: Sequence[Trait]) -> Trait | None:
    """Return a trait that raises the stat, and lowers the other attacking stat if one does."""
    attack = _attacking_stat(build)
    fitting = [trait for trait in traits if trait.up == stat and trait.down not in (attack, "hp")]
    return max(fitting, key=lambda trait: "attack" in trait.down, default=None)
