"""Whom a team is measured against: its pack's sets, or teams that the player chose. The choice lives in the URL.

The parameter `against` lists teams, with commas between them. Each is the key of one's own team, the code of a share,
or a token that holds a pasted team. With no team, `spread` gives each hero that spread in place of its sets.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import Field, TypeAdapter, ValidationError

from core.faults import Fault
from core.owners.device import device_of
from core.pages.codes import is_code
from core.pages.links import DamagedToken, Pair, pack_token, unpack_token
from core.schemas import JsonDict, Slug
from core.wording.faults import fault_message
from core.wording.names import name_of
from packs.names import Suggester
from rules.catalogue import Catalogue
from rules.display.labels import SPREAD_NAMES
from rules.engine.entries import PackHero
from rules.engine.suggest import SPREADS, Spread, spread_build, suggested_skills
from rules.engine.terms import TEAM_SIZE
from rules.sets import MAX_POOL, Build, NamedBuild, pool_warnings, set_pool
from rules.wording.sets import set_name
from teambuilder.common.schemas import OptionalName
from teambuilder.common.shares import ShareUnavailable
from teambuilder.common.store import followed_revision
from teambuilder.lineup import Lineup, Member, check_members
from teambuilder.repair import repair
from teambuilder.samples import is_sample
from teambuilder.schemas import MemberRequest
from teambuilder.store import Snapshot, build_digest, shares, store

MAX_TEAMS = MAX_POOL // TEAM_SIZE
_MAX_TOKEN = 2000  # characters: several times what a team needs

_PASTED: TypeAdapter[tuple[str, str | None, list[MemberRequest]]] = TypeAdapter(
    tuple[Slug, OptionalName, Annotated[list[MemberRequest], Field(max_length=TEAM_SIZE)]]
)


class ChosenTeam(NamedTuple):
    reference: str  # its part of `against`
    name: str
    builds: Sequence[Build] = ()  # none if it cannot be used
    warning: str = ""

    @property
    def is_pasted(self) -> bool:
        return not _is_stored(self.reference)

    @property
    def full_warning(self) -> str:
        return _("%(label)s: %(value)s") % {"label": self.name, "value": self.warning}


class Against:
    PARAMS = ("against", "spread")

    def __init__(self, catalogue: Catalogue, teams: Sequence[ChosenTeam] = (), spread: Spread | None = None) -> None:
        self.catalogue, self.teams = catalogue, teams
        self.spread = None if teams else spread
        self.has_teams = any(team.builds for team in teams)  # if none can be used, the pack's sets stand in

    @classmethod
    def read(cls, request: HttpRequest, catalogue: Catalogue, params: Mapping[str, Any]) -> "Against":
        """Read a query string or a form. The view must be `personal`: a team's key opens only for its owner."""
        references = [*dict.fromkeys(filter(None, params.get("against", "").split(",")))][:MAX_TEAMS]
        teams = [find_chosen_team(request, catalogue, reference) for reference in references]
        return cls(catalogue, teams, next((name for name in SPREADS if name == params.get("spread")), None))

    @property
    def pairs(self) -> list[Pair]:
        """The parameters that `read` turns back into this choice. The default has none."""
        if self.teams:
            return [("against", ",".join(team.reference for team in self.teams))]
        return [("spread", self.spread)] if self.spread else []

    @property
    def rival(self) -> ChosenTeam | None:
        """The chosen team, if there is just one that can be used."""
        usable = [team for team in self.teams if team.builds]
        return usable[0] if len(usable) == 1 else None

    @cached_property
    def foes(self) -> list[NamedBuild]:
        """From 1 to `MAX_POOL` builds. One that is in two teams is listed twice."""
        if self.has_teams:
            return [NamedBuild(build) for team in self.teams for build in team.builds]
        sets = set_pool(self.catalogue).sets
        if not self.spread:
            return sets
        heroes = {each.build.hero.slug: each.build.hero for each in sets}
        return [NamedBuild(self._with_spread(hero, self.spread)) for hero in heroes.values()]

    @cached_property
    def distinct_foes(self) -> list[NamedBuild]:
        first: dict[str, NamedBuild] = {}
        for foe in self.foes:
            first.setdefault(foe.build.key, foe)
        return list(first.values())

    def _with_spread(self, hero: PackHero, spread: Spread) -> Build:
        points, trait = spread_build(spread, hero, self.catalogue.trait_pairs)
        return Build(hero, None, trait, points, tuple(suggested_skills(hero, self.catalogue.skills)))

    @property
    def label(self) -> str:
        """A few words that stand alone, such as “The pack’s sets” or “3 teams”."""
        names = [team.name for team in self.teams if team.builds]
        if len(names) > 1:
            return ngettext("%(count)s team", "%(count)s teams", len(names)) % {"count": len(names)}
        if self.spread:
            return _("Every hero: %(spread)s") % {"spread": _(SPREAD_NAMES[self.spread])}
        return names[0] if names else _("The pack’s sets")

    @property
    def narrowing(self) -> list[Fault]:
        """Says so if the pack is too large for all its heroes or sets to be foes."""
        if self.has_teams:
            return []
        if not self.spread:
            return pool_warnings(self.catalogue)
        details = {"sets": len(self.foes), "heroes": len(self.foes)}
        return [Fault("narrowed", details=details)] if len(self.foes) < len(self.catalogue.heroes) else []

    @property
    def warnings(self) -> list[str]:
        return [*(team.full_warning for team in self.teams if team.warning), *map(fault_message, self.narrowing)]

    def origin(self, foe: NamedBuild) -> str:
        """Return what follows the hero's name: the name of the foe's set, team or spread, or that the set is ours."""
        if self.has_teams:
            return self._team_names.get(foe.build.key, "")
        return _(SPREAD_NAMES[self.spread]) if self.spread else set_name(foe.source)

    @cached_property
    def _team_names(self) -> dict[str, str]:
        return {build.key: team.name for team in reversed(self.teams) for build in team.builds}


def origin_pair(prefix: str, key: str, members: Sequence[Member], index: int) -> Pair:
    """Return the calculator's parameter that names a saved member, so that its build can be saved back."""
    return f"{prefix}.from", f"{key}-{index + 1}-{build_digest(members[index])}"


def pasted_reference(lineup: Lineup) -> str:
    """Return the token for a team that is stored nowhere."""
    members = [_build_fields(member) for member in Snapshot.of(lineup).members]
    return pack_token([lineup.catalogue.slug, lineup.name, members])


def _build_fields(stored: JsonDict) -> JsonDict:
    return {name: value for name, value in stored.items() if name not in ("nickname", "goals")}


class _Found(NamedTuple):
    """A team by its slugs, so that no other pack or revision has to be loaded."""

    name: str
    pack: str
    revision: str | None  # `None` for a paste, which belongs to no revision
    members: list[MemberRequest]


def find_chosen_team(request: HttpRequest, catalogue: Catalogue, reference: str) -> ChosenTeam:
    """Return one team of `against`, as near as it can be on `catalogue`."""
    reference = reference[:_MAX_TOKEN]
    found = _find_stored(request, reference) if _is_stored(reference) else _read_token(reference, catalogue)
    if isinstance(found, str):
        return ChosenTeam(reference, _("Unavailable team"), (), found)
    if found.pack != catalogue.slug:
        return ChosenTeam(reference, found.name, (), _("It is a team of another pack, so it is left out."))
    checked = check_members(found.members, catalogue, Suggester(scans=0))
    builds = [member.build for member in repair([*filter(None, checked.members)], catalogue).members]
    warning = ""
    if checked.errors:
        warning = _("It comes from another revision of the pack. What this one does not allow is left out.")
    elif not builds:
        warning = _("This team has no hero yet.")
    elif found.revision not in (None, catalogue.revision):
        warning = _("It comes from another revision of the pack, and is played with this one’s figures.")
    return ChosenTeam(reference, found.name, builds, warning)


def _is_stored(reference: str) -> bool:
    return is_code(reference) or is_sample(reference)


def _find_stored(request: HttpRequest, code: str) -> _Found | str:
    """Return the visitor's own team or a shared one, or else the reason. Somebody else's key is like an unknown one."""
    if team := store.teams_of(device_of(request).owner).filter(key=code).first():
        snapshot, revision = store.stored(team).snapshot, followed_revision(team).digest
        name = snapshot.name or _("Untitled team")
    else:
        try:
            text, _pack, revision = shares.stored(code)
        except ShareUnavailable as unavailable:
            if unavailable.status == 410:
                return fault_message(unavailable.fault)
            return _("Its link was withdrawn, or it is private or deleted.")
        snapshot = Snapshot.from_text(text)
        label = _("%(team)s (sample)") if is_sample(code) else _("%(team)s (shared)")
        name = label % {"team": snapshot.name} if snapshot.name else _("Shared team")
    members = [MemberRequest.model_validate(_build_fields(member)) for member in snapshot.members]
    return _Found(name, snapshot.pack, revision, members)


def _read_token(token: str, catalogue: Catalogue) -> _Found | str:
    try:
        pack, name, members = _PASTED.validate_json(unpack_token(token))
    except (DamagedToken, ValidationError):
        return _("Its part of the address was cut short or altered.")
    if not name and members and (first := catalogue.heroes.get(members[0].hero)):
        name = _("%(hero)s & co.") % {"hero": name_of(first)}  # to tell several pastes apart
    return _Found(name or _("Pasted team"), pack, None, members)
