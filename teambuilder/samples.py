"""The sample teams of the bundled pack. Each has a code that works wherever a share's code does."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from threading import Lock
from weakref import WeakKeyDictionary

import yaml
from cachetools import cached
from django.utils.translation import gettext as _

from core.faults import Fault
from core.schemas import Descriptions, Names, Schema
from core.wording.names import localized
from packs.names import Suggester
from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from teambuilder.lineup import Lineup, Member, check_members
from teambuilder.schemas import MemberRequest


class _Sample(Schema):
    code: str
    name: Names
    plan: Descriptions
    members: list[MemberRequest]


@cache
def _bundled() -> dict[str, _Sample]:
    listed = yaml.safe_load(Path(__file__).with_name("samples.yaml").read_bytes())
    return {sample.code: sample for sample in map(_Sample.model_validate, listed)}


def is_sample(code: str) -> bool:
    return code.lower() in _bundled()


def sample_teams() -> dict[str, Lineup]:
    """Return the samples that the pack's current revision allows, by code. A team's notes are its plan."""
    catalogue = PackRepository().find(Catalogue, DEFAULT_PACK)
    if isinstance(catalogue, Fault):
        return {}
    return {
        code: Lineup(catalogue, localized(_bundled()[code].name), localized(_bundled()[code].plan), members)
        for code, members in _legal_members(catalogue).items()
    }


def sample_options(samples: Mapping[str, Lineup]) -> list[tuple[str, str]]:
    """Return the samples for a menu of teams."""
    return [(code, _("%(team)s (sample)") % {"team": team.name}) for code, team in samples.items()]


@cached(WeakKeyDictionary(), lambda catalogue: catalogue, Lock())
def _legal_members(catalogue: Catalogue) -> dict[str, tuple[Member, ...]]:
    checked = {code: check_members(each.members, catalogue, Suggester(scans=0)) for code, each in _bundled().items()}
    return {
        code: tuple(filter(None, team.members))
        for code, team in checked.items()
        if team.complete and not team.errors and not team.warnings
    }
