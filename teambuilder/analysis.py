"""A team's strengths and weaknesses: types, and what its player may not have meant."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.wording.faults import fault_message
from core.wording.names import name_of
from core.wording.numbers import all_of
from rules.catalogue import Catalogue
from rules.engine.effects.hero import GiveBuff
from rules.engine.effects.modifiers import Restrict
from rules.engine.entries import Carrier, Item, Passive, Skill, Type
from rules.engine.resistances import resistances
from rules.engine.terms import MAX_POINTS, MAX_SKILLS, Stat
from rules.engine.unmodelled import unmodelled_warnings
from rules.wording.terms import stat_name
from teambuilder.lineup import Lineup, Member, repeat_warnings


class TypeRow(NamedTuple):
    """One type's multiplier for each member. `above` and `below` count those above and below ×1."""

    type: str
    multipliers: list[float | None]  # by member; None for one with no attack

    @property
    def above(self) -> int:
        return sum(times is not None and times > 1 for times in self.multipliers)

    @property
    def below(self) -> int:
        return sum(times is not None and times < 1 for times in self.multipliers)


def defence(lineup: Lineup) -> list[TypeRow]:
    """Return what each member takes from each attacking type, with the unconditional effects of passives and items."""
    columns = [resistances(lineup.catalogue, member.hero, member.item) for member in lineup.members]
    return [TypeRow(slug, [float(column[slug].net) for column in columns]) for slug in lineup.catalogue.types]


def conditional_cells(lineup: Lineup) -> dict[tuple[str, int], list[Passive | Item]]:
    """Return, by (attacking type, member index), the passive or item that changes a multiplier under a condition."""
    return {
        (slug, index): sources
        for index, member in enumerate(lineup.members)
        for slug, taken in resistances(lineup.catalogue, member.hero, member.item).items()
        if (sources := [modifier.source for modifier in taken.conditional if modifier.is_by_type])
    }


def coverage(lineup: Lineup) -> list[TypeRow]:
    """Return the multiplier of each member's most effective attack on each defending type."""
    attacks = [[skill for skill in member.skills if skill.is_attack] for member in lineup.members]
    return [
        TypeRow(slug, [max((_multiplier(skill, entry) for skill in own), default=None) for own in attacks])
        for slug, entry in lineup.catalogue.types.items()
    ]


def _multiplier(attack: Skill, defending: Type) -> float:
    return attack.multiplier_at(defending.takes.get(attack.type, 1))


_ATTACKING_STATS: tuple[Stat, ...] = ("attack", "sp_attack")
_SHARED_WEAKNESS = 3  # how many members must be weak to a type before it is worth a warning


class TeamWarning(NamedTuple):
    member: int | None  # its index, or None for the whole team
    text: str


def team_warnings(lineup: Lineup, defence: list[TypeRow]) -> list[TeamWarning]:
    """Return warnings about what the rules allow but a player seldom means."""
    found = [TeamWarning(int(fault.path[0]), fault_message(fault)) for fault in repeat_warnings(lineup.members)]
    for index, member in enumerate(lineup.members):
        found += [
            TeamWarning(index, text)
            for text in (
                *_unfinished_warnings(member, lineup),
                *_waste_warnings(member, lineup.catalogue),
                *_unmodelled_warnings(member, lineup),
            )
        ]
    for row in defence:
        if row.above >= _SHARED_WEAKNESS and row.above > 2 * row.below:
            details = {"count": row.above, "type": name_of(lineup.catalogue.types[row.type])}
            found.append(TeamWarning(None, _("%(count)s heroes are weak to %(type)s.") % details))
    return found


def _unfinished_warnings(member: Member, lineup: Lineup) -> Iterator[str]:
    if left := MAX_POINTS - sum(member.points.values()):
        yield ngettext("%(count)s point is unspent.", "%(count)s points are unspent.", left) % {"count": left}
    if free := min(MAX_SKILLS, len(member.hero.skills)) - len(member.skills):
        yield ngettext("%(count)s skill slot is empty.", "%(count)s skill slots are empty.", free) % {"count": free}
    if member.skills and not any(skill.is_attack for skill in member.skills):
        yield _("It has no attack.")
    if lineup.catalogue.traits and not member.trait:
        yield _("It has no trait.")
    if lineup.catalogue.items and not member.item:
        yield _("It holds no item.")


def _waste_warnings(member: Member, catalogue: Catalogue) -> Iterator[str]:
    by_attack, trait = {skill.stats_read(False) for skill in member.skills if skill.is_attack}, member.trait
    used = {stat for stats in by_attack for stat in stats} | _stats_read_by_effects(member, catalogue)
    for stat in _ATTACKING_STATS if member.skills else ():
        details = {"stat": stat_name(stat), "trait": name_of(trait) if trait else ""}
        if stat not in used and trait and trait.up == stat:
            yield _("%(trait)s raises %(stat)s, which none of its skills uses.") % details
        if stat not in used and member.points.get(stat):
            yield _("It has points in %(stat)s, which none of its skills uses.") % details
        if by_attack == {(stat,)} and trait and trait.down == stat:
            yield _("%(trait)s lowers %(stat)s, which all its attacks use.") % details
    status_skills = [name_of(skill) for skill in member.skills if not skill.is_attack]
    sources: list[Passive | Item] = [member.hero.passive, *([member.item] if member.item else [])]
    for source in sources:
        if status_skills and any(
            isinstance(e, Restrict) and e.to == "attacks" and not e.only_if for e in source.effects
        ):
            yield _("%(entry)s forbids %(skills)s.") % {"entry": name_of(source), "skills": all_of(status_skills)}


def _stats_read_by_effects(member: Member, catalogue: Catalogue) -> set[str]:
    """Return its stats of which an effect takes a share: its own effect, or that of a buff that it may give."""
    held: list[tuple[Carrier, bool]] = [(e, True) for e in (member.hero.passive, member.item, *member.skills) if e]
    stats, given = set(), set()
    for entry, is_own in held:  # which grows
        for effect in entry.effects:
            stats |= {read.stat for read in effect.reads if read.stat and (read.whose == "self") == is_own}
            if (
                isinstance(effect, GiveBuff)
                and (gift := (effect.buff, (effect.target == "self") == is_own)) not in given
            ):
                given.add(gift)
                held.append((catalogue.buffs[effect.buff], gift[1]))
    return stats


def _unmodelled_warnings(member: Member, lineup: Lineup) -> Iterator[str]:
    held = [((), entry) for entry in (member.hero.passive, member.item, *member.skills)]
    if inexact := [name_of(fault.details["entry"]) for fault in unmodelled_warnings(held, lineup.catalogue)]:
        yield _("Not modelled, so its figures are not exact: %(entries)s.") % {"entries": all_of(inexact)}
