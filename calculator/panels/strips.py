"""Team strips: a team's heroes above each side, to change that side in one tap."""

from collections.abc import Mapping, Sequence

from django.http import HttpRequest
from django.utils.translation import gettext as _

from calculator.forms.calculator import ParsedForm
from calculator.forms.state import DEFAULT_TEAMS
from core.pages.links import encode
from core.pages.responses import Context
from core.wording.names import name_of
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.display.icons import emblem
from rules.display.links import PREFIXES
from rules.display.picks import Offer, OfferedTeam, picked_build, set_offer
from rules.engine.terms import TEAM_SIZE
from rules.sets import sets_of
from teambuilder.against import find_chosen_team
from teambuilder.samples import sample_teams


def team_strips(request: HttpRequest, form: ParsedForm, own: Mapping[str, OfferedTeam]) -> list[Context]:
    """Return each side's strip. `own` holds the visitor's teams by key, latest first."""
    catalogue, state = form.catalogue, form.state
    teams = {key: team for key, team in own.items() if team.offers}
    teams |= _samples(catalogue, {team.name for team in teams.values()})
    defaults = dict(zip(DEFAULT_TEAMS, _default_teams(catalogue, list(teams.values())), strict=True))
    strips = []
    for prefix, foe, default in zip(PREFIXES, PREFIXES[::-1], DEFAULT_TEAMS, strict=True):
        name = f"{prefix}.team"
        # A page that was opened from a team shows that team, and the one that it was analysed against.
        implied = state.get(f"{prefix}.from", "").partition("-")[0] or state.get(f"{foe}.against", "").partition(",")[0]
        value = state.get(name) or default
        reference = implied if value in DEFAULT_TEAMS and implied else value
        team = teams.get(reference) or defaults.get(reference) or _linked_team(request, catalogue, reference)
        if team is None:
            if reference == value:
                form.fields.note(name, _("That team cannot be opened here."))
            team = defaults.get(value) or defaults[default]
        options = [(value, team.name), *((key, each.name) for key, each in teams.items() if each is not team)]
        heroes = [
            {
                "name": name_of(offer.build.hero),
                "emblem": emblem(offer.build.hero),
                "set": encode([(f"{prefix}.hero", offer.pick)]),
                "on": offer.build.hero.slug == state[f"{prefix}.hero"],
            }
            for offer in team.offers
        ]
        strips.append({"team": form.fields.control(name, options, default), "heroes": heroes})
    return strips


def _samples(catalogue: Catalogue, own_names: set[str]) -> dict[str, OfferedTeam]:
    """The menu is narrow, so a sample is marked as one only if a team of the visitor's has its name."""
    teams = {}
    for code, team in sample_teams().items() if catalogue.slug == DEFAULT_PACK else ():
        builds = [member.build for member in team.members]
        if team.catalogue.revision != catalogue.revision:
            builds = [*filter(None, (picked_build(catalogue, build.key) for build in builds))]
        if builds:
            name = _("%(team)s (sample)") % {"team": team.name} if team.name in own_names else team.name or ""
            teams[code] = OfferedTeam(name, [Offer(build.key, "", build) for build in builds])
    return teams


def _default_teams(catalogue: Catalogue, teams: Sequence[OfferedTeam]) -> list[OfferedTeam]:
    """Return the first two teams that have different heroes. The pack's first heroes stand in for a missing one."""
    defaults = [*teams[:1], *(team for team in teams[1:] if _heroes(team) != _heroes(teams[0]))][:2]
    for side in range(len(defaults), 2):
        heroes = catalogue.pack.heroes[side : 2 * TEAM_SIZE : 2]
        defaults.append(OfferedTeam(_("Heroes"), [set_offer(sets_of(catalogue, hero)[0]) for hero in heroes]))
    return defaults


def _heroes(team: OfferedTeam) -> set[str]:
    return {offer.build.hero.slug for offer in team.offers}


def _linked_team(request: HttpRequest, catalogue: Catalogue, reference: str) -> OfferedTeam | None:
    team = find_chosen_team(request, catalogue, reference)
    return OfferedTeam(team.name, [Offer(build.key, "", build) for build in team.builds]) if team.builds else None
