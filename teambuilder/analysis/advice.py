"""What the rules allow, but a player seldom means."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.wording.faults import fault_message
from core.wording.names import name_of
from core.wording.numbers import all_of
from rules.engine.effects import Restrict
from rules.engine.entries import Item, Passive
from rules.engine.terms import ATTACKER, MAX_POINTS, MAX_SKILLS, Stat
from rules.engine.unmodelled import unmodelled_warnings
from rules.wording.terms import stat_name
from teambuilder.analysis.types import TypeRow
from teambuilder.team import Lineup, Member, repeats

_ATTACKING_STATS: tuple[Stat, ...] = ("attack", "sp_attack")
_MANY = 3


class Advice(NamedTuple):
    member: int | None
    text: str


def advise(lineup: Lineup, defence: list[TypeRow]) -> list[Advice]:
    found = [Advice(int(fault.path[0]), fault_message(fault)) for fault in repeats(lineup.members)]
    for index, member in enumerate(lineup.members):
        found += [
            Advice(index, text) for text in (*_unfinished(member, lineup), *_wasted(member), *_inexact(member, lineup))
        ]
    for row in defence:
        if row.above >= _MANY and row.above > 2 * row.below:
            details = {"count": row.above, "type": name_of(lineup.catalogue.types[row.type])}
            found.append(Advice(None, _("%(count)s heroes are weak to %(type)s.") % details))
    return found


def _unfinished(member: Member, lineup: Lineup) -> Iterator[str]:
    if left := MAX_POINTS - sum(member.points.values()):
        yield ngettext("%(count)s point is unspent.", "%(count)s points are unspent.", left) % {"count": left}
    if free := min(MAX_SKILLS, len(member.hero.skills)) - len(member.skills):
        yield ngettext("%(count)s skill slot is empty.", "%(count)s skill slots are empty.", free) % {"count": free}
    if member.skills and not any(skill.power for skill in member.skills):
        yield _("It has no attack.")
    if lineup.catalogue.traits and not member.trait:
        yield _("It has no trait.")
    if lineup.catalogue.items and not member.item:
        yield _("It holds no item.")


def _wasted(member: Member) -> Iterator[str]:
    used, trait = {skill.stats[ATTACKER] for skill in member.skills if skill.power}, member.trait
    for stat in _ATTACKING_STATS if member.skills else ():
        details = {"stat": stat_name(stat), "trait": name_of(trait) if trait else ""}
        if stat not in used and trait and trait.up == stat:
            yield _("%(trait)s raises %(stat)s, which none of its skills uses.") % details
        if stat not in used and member.points.get(stat):
            yield _("It has points in %(stat)s, which none of its skills uses.") % details
        if used == {stat} and trait and trait.down == stat:
            yield _("%(trait)s lowers %(stat)s, which all its attacks use.") % details
    barred = [name_of(skill) for skill in member.skills if not skill.power]
    holdings: list[Passive | Item] = [member.hero.passive, *([member.item] if member.item else [])]
    for holding in holdings:
        if barred and any(isinstance(e, Restrict) and e.to == "attacks" and not e.only_if for e in holding.effects):
            yield _("%(entry)s forbids %(skills)s.") % {"entry": name_of(holding), "skills": all_of(barred)}


def _inexact(member: Member, lineup: Lineup) -> Iterator[str]:
    held = [((), entry) for entry in (member.hero.passive, member.item, *member.skills)]
    if inexact := [name_of(fault.details["entry"]) for fault in unmodelled_warnings(held, lineup.catalogue)]:
        yield _("Not modelled, so its figures are not exact: %(entries)s.") % {"entries": all_of(inexact)}
