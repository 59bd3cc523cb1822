"""Between the calculator and my teams: loading a saved member on one side, and saving a side's build."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from calculator.heroes.page import state as states
from calculator.heroes.page.setup import Setup, set_up
from owners.device import device_of, personal
from pages.codes import code_for, random_code
from pages.controls import Control
from pages.live import render_live, small_number
from rules.faults import Fault, Refusal
from rules.heroes.terms import TEAM_SIZE
from rules.page.heroes.link import CUSTOM, PREFIXES, SLOTS, loadout_pairs
from rules.wording.faults import fault_message
from teambuilder.heroes.page.cards import full_cards, member_name
from teambuilder.heroes.page.listing import team_rows
from teambuilder.heroes.repair import broken_by_patch, repair
from teambuilder.heroes.store import store
from teambuilder.heroes.team import Lineup, Member, MemberRequest, TeamRequest, check_team
from teambuilder.models import Team
from teambuilder.store import Conflict, Edit, matching, with_first

Context = dict[str, Any]

_OPTIONS = ("side", "q", "page", "pick")
_TEAMS_PER_PAGE = 20


class _Visit:
    """The calculator's state, and the side that the visitor came from."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.setup: Setup = set_up(request, also_known=_OPTIONS)
        self.state = self.setup.reading.fields.state
        self.catalogue = self.setup.reading.catalogue
        self.asked = {name: self.state.pop(name, "") for name in _OPTIONS}
        self.prefix = self.asked["side"] if self.asked["side"] in PREFIXES else PREFIXES[0]

    def page(self, name: str, context: Context) -> HttpResponse:
        """With the visitor's teams of this pack, the one that the side was loaded from first."""
        origin, _dash, place = self.state.get(f"{self.prefix}.from", "").partition("-")
        teams = store.teams_of(device_of(self.request).owner).filter(
            deleted_at=None, revision__pack__slug=self.catalogue.slug
        )
        teams = with_first(matching(teams, self.asked["q"]), origin).prefetch_related("members")
        page = Paginator(teams, _TEAMS_PER_PAGE).get_page(self.asked["page"])
        query = f"{self.setup.query}&{urlencode({'side': self.prefix, 'q': self.asked['q']})}"
        bases = {
            team.key: team.snapshot.digest for team in store.snapshots(Team.objects.filter(pk__in=[t.pk for t in page]))
        }
        rows = [row | {"base": bases.get(row["team"].key)} for row in team_rows(page)]
        heroes = [member.hero for team in page if team.key == origin for member in team.members.all()]
        context |= {
            "catalogue": self.catalogue,
            "rows": rows,
            "page": page,
            "search": Control("q", self.asked["q"]),
            "kept": (self.state | {"side": self.prefix}).items(),
            "query": self.setup.query,
            "view_query": query,
            "origin": origin,
            "origin_place": _place_of(self.state[f"{self.prefix}.hero"], heroes, small_number(place)),
        }
        return render_live(
            self.request, f"calculator/heroes/{name}.html", context, f"{reverse(name)}?{query}", is_step=False
        )


@require_safe
@personal
def load_member(request: HttpRequest) -> HttpResponse:
    visit = _Visit(request)
    if not visit.asked["pick"]:
        return visit.page("load_member", {})
    key, _dash, place = visit.asked["pick"].partition("-")
    members = store.open_team(store.team_or_404(device_of(request).owner, key)).members
    picked = members[max(0, small_number(place) - 1) :][:1]
    kept = repair(picked, visit.catalogue).members
    for text in broken_by_patch(picked, visit.catalogue) if picked else [_("That hero is no longer in the team.")]:
        messages.warning(request, text)
    if not kept:
        return visit.page("load_member", {})
    loaded = {name: str(value) for name, value in loadout_pairs(visit.prefix, kept[0].loadout)}
    state = states.without_hero(visit.state, visit.prefix) | loaded | {f"{visit.prefix}.from": visit.asked["pick"]}
    return redirect(f"{reverse('calculator')}?{states.query(state)}")


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def save_build(request: HttpRequest) -> HttpResponse:
    visit = _Visit(request)
    try:
        build = _build(visit)
    except Refusal as refusal:
        return visit.page("save_build", {"faults": [fault_message(fault) for fault in refusal.faults]})
    if request.method == "POST":
        try:
            return redirect(_save(request, visit, build))
        except Refusal as refusal:
            messages.error(request, " ".join(fault_message(fault) for fault in refusal.faults))
        except Conflict:
            messages.error(request, _("That team has just changed elsewhere, so nothing was saved. Choose again."))
    context = {"cards": full_cards([build], visit.catalogue), "once": random_code(), "team_size": TEAM_SIZE}
    return visit.page("save_build", context)


def _place_of(hero: str, heroes: list[str], place: int) -> int:
    """The team may have been reordered since. A hero that it lacks is meant for the place that was opened."""
    return heroes.index(hero) + 1 if hero in heroes and heroes[place - 1 : place] != [hero] else place


def _build(visit: _Visit) -> Member:
    """Raises a `Refusal`: the calculator works out builds that a team may not hold."""
    prefix, state, reading = visit.prefix, visit.state, visit.setup.reading
    side = reading.sides[PREFIXES.index(prefix)].request
    if any(state.get(f"{prefix}.{name}") == CUSTOM for name in ("hero", "item", *SLOTS)):
        raise Refusal([Fault("custom_in_team")])
    if side is None or any(name.startswith(f"{prefix}.") for name in reading.fields.errors()):
        raise Refusal([Fault("side_at_fault")])
    skills = tuple(slug for slot in SLOTS if (slug := state[f"{prefix}.{slot}"]))
    given = MemberRequest.model_validate(
        {"hero": side.hero, "item": side.item, "trait": side.trait, "points": side.points, "skills": skills}
    )
    return check_team(TeamRequest(members=(given,)), visit.catalogue).members[0]


def _save(request: HttpRequest, visit: _Visit, build: Member) -> str:
    """Gives the address to go on to."""
    device, once = device_of(request), request.POST.get("once", "")
    if not (target := request.POST.get("to")):
        team = store.create_team(device.owner_to_write(), Lineup(visit.catalogue, None, None, (build,)), once)
        return reverse("team", args=[team.key])
    key, place, base = (*target.split(" ", 2), "", "")[:3]
    team, index = store.team_or_404(device.owner, key), max(0, small_number(place) - 1)
    sender = code_for(once, target, visit.setup.query)
    if team.last_sender != sender:  # or the button was pressed twice
        before = store.open_team(team)
        replaced = before.members[index] if index < len(before.members) else None
        if replaced and replaced.hero.slug == build.hero.slug:
            build = build._replace(nickname=replaced.nickname, goals=replaced.goals)
        members = (*before.members[:index], build, *before.members[index + 1 :])
        given = TeamRequest(members=tuple(member.as_request() for member in members))
        store.save_edit(team, before._replace(members=check_team(given, before.catalogue).members), Edit(base, sender))
        messages.success(request, _("%(hero)s is saved in this team.") % {"hero": member_name(build)})
        if replaced and replaced.hero.slug != build.hero.slug:
            store.keep_in_bin(team.owner, before)
            messages.info(request, _("The other version is kept under “Recently deleted”."))
    return f"{reverse('team', args=[key])}?member={index + 1}"
