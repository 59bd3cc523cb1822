"""The roles that a team has and lacks."""

from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cachetools import cached

from rules.catalogue import Catalogue
from rules.engine.builds import may_hold
from rules.engine.entries import Carrier
from rules.engine.roles import ROLES, Role, roles_given_by, roles_of
from teambuilder.lineup import Lineup


class RoleRow(NamedTuple):
    role: Role
    givers: list[tuple[int, Carrier]]  # each member's index, with its skill, passive or item; none if the team lacks it


def checklist(lineup: Lineup) -> list[RoleRow]:
    """Return a row for each role that some build of the pack could have."""
    held = [roles_of(lineup.catalogue, member.loadout) for member in lineup.members]
    return [
        RoleRow(role, [(index, roles[role]) for index, roles in enumerate(held) if role in roles])
        for role in ROLES
        if role in _possible_roles(lineup.catalogue)
    ]


@cached(WeakKeyDictionary(), lambda catalogue: catalogue, Lock())
def _possible_roles(catalogue: Catalogue) -> set[Role]:
    heroes = catalogue.pack.heroes
    carriers: list[Carrier] = [catalogue.skills[slug] for slug in {slug for hero in heroes for slug in hero.skills}]
    carriers += [hero.passive for hero in heroes]
    found = {role for carrier in carriers for role in roles_given_by(catalogue, carrier)}
    for item in catalogue.pack.items:
        if (new := roles_given_by(catalogue, item) - found) and any(may_hold(hero, item) for hero in heroes):
            found |= new
    return found
