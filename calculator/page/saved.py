"""Between the calculator and my teams: loading a saved member on one side, and saving a side's build."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from calculator.page import state as states
from calculator.page.setup import Setup, set_up
from core.faults import Fault, InvalidInput
from core.owners.device import device_of, personal
from core.pages.codes import code_for, random_code
from core.pages.controls import Control
from core.pages.responses import int_or_zero, render_live
from core.wording.faults import fault_message
from rules.display.links import CUSTOM, PREFIXES, SLOTS, loadout_pairs
from rules.engine.terms import TEAM_SIZE
from teambuilder.common.diff import diff_paragraphs
from teambuilder.common.store import EditConflict, EditOrigin, put_first, search_teams
from teambuilder.display import full_cards, member_name, team_paragraphs, team_rows
from teambuilder.lineup import Lineup, Member, check_team
from teambuilder.models import Team
from teambuilder.repair import broken_by_patch, repair
from teambuilder.schemas import MemberRequest, TeamRequest
from teambuilder.store import build_digest, store

Context = dict[str, Any]

_OPTIONS = ("side", "q", "page", "pick")
_TEAMS_PER_PAGE = 20


class _Origin(NamedTuple):
    """The saved member that a side was opened from."""

    key: str
    place: int
    digest: str  # of its build at that time; a link may leave it out

    @classmethod
    def read(cls, text: str) -> "_Origin":
        key, place, digest = (*text.split("-", 2), "", "")[:3]
        return cls(key, int_or_zero(place), digest)

    def place_in(self, members: Sequence[Member], hero: str) -> int:
        """The team may have been reordered since: the same build is looked for first, then the same hero."""
        same_build = [place for place, member in enumerate(members, 1) if build_digest(member) == self.digest]
        same_hero = [place for place, member in enumerate(members, 1) if member.hero.slug == hero]
        places = same_build or same_hero or [self.place]
        return self.place if self.place in places else places[0]


class _BuildConflict(Exception):
    """The member has changed since it was opened in the calculator. `context` lets the page ask which to keep."""

    def __init__(self, context: Context) -> None:
        self.context = context


class _Visit:
    """The calculator's state, and the side that the visitor came from."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.setup: Setup = set_up(request, also_known=_OPTIONS)
        self.state = self.setup.reading.fields.state
        self.catalogue = self.setup.reading.catalogue
        self.asked = {name: self.state.pop(name, "") for name in _OPTIONS}
        self.prefix = self.asked["side"] if self.asked["side"] in PREFIXES else PREFIXES[0]
        self.origin = _Origin.read(self.state.get(f"{self.prefix}.from", ""))

    def origin_place(self, members: Sequence[Member]) -> int:
        return self.origin.place_in(members, self.state[f"{self.prefix}.hero"])

    def page(self, name: str, context: Context) -> HttpResponse:
        """With the visitor's teams of this pack, the one that the side was loaded from first."""
        origin = self.origin.key
        teams = store.teams_of(device_of(self.request).owner).filter(
            deleted_at=None, revision__pack__slug=self.catalogue.slug
        )
        teams = put_first(search_teams(teams, self.asked["q"]), origin).prefetch_related("members")
        page = Paginator(teams, _TEAMS_PER_PAGE).get_page(self.asked["page"])
        query = f"{self.setup.query}&{urlencode({'side': self.prefix, 'q': self.asked['q']})}"
        bases = {
            team.key: team.snapshot.digest for team in store.snapshots(Team.objects.filter(pk__in=[t.pk for t in page]))
        }
        rows = [row | {"base": bases.get(row["team"].key)} for row in team_rows(page)]
        members = next((store.open_team(team).members for team in page if team.key == origin), ())
        context |= {
            "catalogue": self.catalogue,
            "rows": rows,
            "page": page,
            "search": Control("q", self.asked["q"]),
            "kept": (self.state | {"side": self.prefix}).items(),
            "query": self.setup.query,
            "view_query": query,
            "origin": origin,
            "origin_place": self.origin_place(members),
        }
        return render_live(
            self.request, f"calculator/{name}.html", context, f"{reverse(name)}?{query}", adds_history=False
        )


@require_safe
@personal
def load_member(request: HttpRequest) -> HttpResponse:
    visit = _Visit(request)
    if not visit.asked["pick"]:
        return visit.page("load_member", {})
    key, _dash, place = visit.asked["pick"].partition("-")
    members = store.open_team(store.team_or_404(device_of(request).owner, key)).members
    picked = members[max(0, int_or_zero(place) - 1) :][:1]
    kept = repair(picked, visit.catalogue).members
    for text in broken_by_patch(picked, visit.catalogue) if picked else [_("That hero is no longer in the team.")]:
        messages.warning(request, text)
    if not kept:
        return visit.page("load_member", {})
    loaded = {name: str(value) for name, value in loadout_pairs(visit.prefix, kept[0].loadout)}
    loaded[f"{visit.prefix}.from"] = f"{key}-{int_or_zero(place)}-{build_digest(picked[0])}"
    state = states.without_hero(visit.state, visit.prefix) | loaded
    return redirect(f"{reverse('calculator')}?{states.query(state)}")


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def save_build(request: HttpRequest) -> HttpResponse:
    visit = _Visit(request)
    try:
        build = _build(visit)
    except InvalidInput as error:
        return visit.page("save_build", {"faults": [fault_message(fault) for fault in error.faults]})
    context = {"cards": full_cards([build], visit.catalogue), "once": random_code(), "team_size": TEAM_SIZE}
    if request.method == "POST":
        try:
            return redirect(_save(request, visit, build))
        except InvalidInput as error:
            messages.error(request, " ".join(fault_message(fault) for fault in error.faults))
        except _BuildConflict as conflict:
            context |= conflict.context
        except EditConflict:
            messages.error(request, _("That team has just changed elsewhere, so nothing was saved. Choose again."))
    return visit.page("save_build", context)


def _build(visit: _Visit) -> Member:
    """Raises `InvalidInput`: the calculator works out builds that a team may not hold."""
    prefix, state, reading = visit.prefix, visit.state, visit.setup.reading
    side = reading.sides[PREFIXES.index(prefix)].request
    if any(state.get(f"{prefix}.{name}") == CUSTOM for name in ("hero", "item", *SLOTS)):
        raise InvalidInput([Fault("custom_in_team")])
    if side is None or any(name.startswith(f"{prefix}.") for name in reading.fields.errors()):
        raise InvalidInput([Fault("side_at_fault")])
    skills = tuple(slug for slot in SLOTS if (slug := state[f"{prefix}.{slot}"]))
    given = MemberRequest.model_validate(
        {"hero": side.hero, "item": side.item, "trait": side.trait, "points": side.points, "skills": skills}
    )
    return check_team(TeamRequest(members=(given,)), visit.catalogue).members[0]


def _save(request: HttpRequest, visit: _Visit, build: Member) -> str:
    """Gives the address to go on to."""
    device, once = device_of(request), request.POST.get("once", "")
    if not (target := request.POST.get("to")):
        team = store.create_team(device.get_or_create_owner(), Lineup(visit.catalogue, None, None, (build,)), once)
        return reverse("team", args=[team.key])
    key, place, base = (*target.split(" ", 2), "", "")[:3]
    team, index = store.team_or_404(device.owner, key), max(0, int_or_zero(place) - 1)
    sender = code_for(once, target, visit.setup.query)
    if team.last_sender != sender:  # or the button was pressed twice
        _put(request, visit, team, index, build, EditOrigin(base, sender))
    return f"{reverse('team', args=[key])}?member={index + 1}"


def _put(request: HttpRequest, visit: _Visit, team: Team, index: int, build: Member, edit: EditOrigin) -> None:
    """Puts the build in that place. A build that the calculator never showed is overwritten only with a copy kept."""
    before, origin = store.open_team(team), visit.origin
    replaced = before.members[index] if index < len(before.members) else None
    is_same_hero = replaced is not None and replaced.hero.slug == build.hero.slug
    if replaced and is_same_hero:
        build = build._replace(nickname=replaced.nickname, goals=replaced.goals)
    members = (*before.members[:index], build, *before.members[index + 1 :])
    given = TeamRequest(members=tuple(member.as_request() for member in members))
    after = before._replace(members=check_team(given, before.catalogue).members)

    is_origin = team.key == origin.key and index + 1 == visit.origin_place(before.members)
    was_seen = replaced is None or (is_origin and build_digest(replaced) == origin.digest)
    is_stale = is_origin and bool(origin.digest) and not was_seen
    # This page's base is fresh, but the build was made from an earlier version, until its author has compared the two.
    opened = edit._replace(base=origin.digest, sender=code_for(visit.setup.query))
    must_ask = is_stale and "compared" not in request.POST
    reason = Team.BinReason.OVERRULED if is_stale else Team.BinReason.REPLACED
    loses_nothing = replaced is None or (was_seen and is_same_hero)
    try:
        is_kept = store.save_edit(team, after, opened if must_ask else edit, keep_as=None if loses_nothing else reason)
    except EditConflict:
        if not is_stale:
            raise
        store.keep_unsaved(team, after, opened)
        conflict = {
            "differences": diff_paragraphs(team_paragraphs(after), team_paragraphs(before)),
            "target": f"{team.key} {index + 1} {store.snapshot_of(before).digest}",
            "address": f"{reverse('team', args=[team.key])}?member={index + 1}",
        }
        raise _BuildConflict({"conflict": conflict}) from None
    if is_stale:
        store.discard_unsaved(team, opened)
    messages.success(request, _("%(hero)s is saved in this team.") % {"hero": member_name(build)})
    if is_kept:
        messages.info(request, _("The other version is kept under “Recently deleted”."))
