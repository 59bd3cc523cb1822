"""The pages that load a saved team member into the calculator, and take a side's build to a team or to advice."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from calculator.forms import state as states
from calculator.forms.calculator import ParsedForm
from core.faults import Fault, InvalidInput
from core.owners.device import device_of, personal
from core.pages.codes import code_for, random_code
from core.pages.controls import Control, FieldMessage
from core.pages.responses import Context, error_page, int_or_zero, render_live
from core.wording.faults import fault_message
from rules.display.links import CUSTOM, PREFIXES, SLOTS, loadout_pairs
from rules.engine.scenario import Loadout
from rules.engine.terms import TEAM_SIZE
from teambuilder.advice.question import Question
from teambuilder.against import Against, find_chosen_team
from teambuilder.common.diff import diff_paragraphs
from teambuilder.common.store import EditConflict, EditOrigin, put_first, search_teams
from teambuilder.display import full_cards, member_name, team_paragraphs, team_rows
from teambuilder.lineup import Lineup, Member, check_team
from teambuilder.models import Team
from teambuilder.repair import broken_by_patch, repair
from teambuilder.schemas import MemberRequest, TeamRequest
from teambuilder.store import build_digest, store
from teambuilder.views.against_form import read_references

_TEAMS_PER_PAGE = 20


class _Origin(NamedTuple):
    """The saved member that a side was loaded from, as its `from` parameter names it."""

    key: str
    place: int
    digest: str  # the digest of its build when it was loaded; a link may leave it out

    @classmethod
    def parse(cls, text: str) -> "_Origin":
        key, place, digest = (*text.split("-", 2), "", "")[:3]
        return cls(key, int_or_zero(place), digest)

    def place_in(self, members: Sequence[Member], hero: str) -> int:
        """Find the member in a team that may have been reordered: by its build first, then by its hero."""
        same_build = [place for place, member in enumerate(members, 1) if build_digest(member) == self.digest]
        same_hero = [place for place, member in enumerate(members, 1) if member.hero.slug == hero]
        places = same_build or same_hero or [self.place]
        return self.place if self.place in places else places[0]


class _TeamChooser:
    """What both pages share: the calculator's form, the side to load or save, and the list of teams."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.form = form = ParsedForm(request, page_params=("side", "q", "page", "pick", "paste"))
        self.state, self.catalogue, self.params = form.state, form.catalogue, form.params
        self.prefix = self.params["side"] if self.params["side"] in PREFIXES else PREFIXES[0]
        self.origin = _Origin.parse(self.state.get(f"{self.prefix}.from", ""))

    @property
    def against(self) -> Against:
        """Whom the side's team was being analysed against."""
        given = {name: self.state.get(f"{self.prefix}.{name}", "") for name in Against.PARAMS}
        return Against.read(self.request, self.catalogue, given)

    def origin_place(self, members: Sequence[Member]) -> int:
        return self.origin.place_in(members, self.state[f"{self.prefix}.hero"])

    def render(self, name: str, context: Context) -> HttpResponse:
        """Render a page with the visitor's teams of this pack. The team that the side was loaded from comes first."""
        origin = self.origin.key
        teams = store.usable_teams(device_of(self.request).owner, self.catalogue.slug)
        teams = put_first(search_teams(teams, self.params["q"]), origin).prefetch_related("members")
        page = Paginator(teams, _TEAMS_PER_PAGE).get_page(self.params["page"])
        query = f"{self.form.query}&{urlencode({'side': self.prefix, 'q': self.params['q']})}"
        bases = {
            team.key: team.snapshot.digest for team in store.snapshots(Team.objects.filter(pk__in=[t.pk for t in page]))
        }
        rows = [row | {"base": bases.get(row["team"].key)} for row in team_rows(page)]
        members = next((store.open_team(team).members for team in page if team.key == origin), ())
        context |= {
            "catalogue": self.catalogue,
            "section": "calculator",
            "rows": rows,
            "page": page,
            "search": Control("q", self.params["q"]),
            "hidden_fields": (self.state | {"side": self.prefix}).items(),
            "query": self.form.query,
            "view_query": query,
            "origin": origin,
            "origin_place": self.origin_place(members),
        }
        address = f"{reverse(name)}?{query}"
        return render_live(self.request, f"calculator/{name}.html", context, address, adds_history=False)


@require_safe
@personal
def load_member(request: HttpRequest) -> HttpResponse:
    chooser = _TeamChooser(request)
    paste = Control("paste", chooser.params["paste"])
    if paste.value.strip() and (response := _load_pasted(chooser, paste)):
        return response
    if not chooser.params["pick"]:
        return chooser.render("load_member", {"paste": paste})
    key, _dash, place = chooser.params["pick"].partition("-")
    members = store.open_team(store.team_or_404(device_of(request).owner, key)).members
    picked = members[max(0, int_or_zero(place) - 1) :][:1]
    repaired = repair(picked, chooser.catalogue).members
    for text in broken_by_patch(picked, chooser.catalogue) if picked else [_("That hero is no longer in the team.")]:
        messages.warning(request, text)
    if not repaired:
        return chooser.render("load_member", {"paste": paste})
    return _load(chooser, repaired[0].loadout, {"from": f"{key}-{int_or_zero(place)}-{build_digest(picked[0])}"})


def _load_pasted(chooser: _TeamChooser, paste: Control) -> HttpResponse | None:
    """Put a pasted team in the side's strip, and its first hero on that side. If it cannot be, the field says why."""
    if references := read_references(chooser.request, chooser.catalogue, paste):
        team = find_chosen_team(chooser.request, chooser.catalogue, references[0])
        if team.builds:
            for warning in filter(None, (paste.message and paste.message.text, team.warning)):
                messages.warning(chooser.request, warning)
            return _load(chooser, team.builds[0].loadout, {"team": team.reference})
        paste.message = FieldMessage("error", team.full_warning)
    return None


def _load(chooser: _TeamChooser, loadout: Loadout, origin: dict[str, str]) -> HttpResponse:
    """Go back to the calculator with this hero. Its team, which `origin` names, takes over the side's strip."""
    prefix = chooser.prefix
    loaded = {name: str(value) for name, value in loadout_pairs(prefix, loadout)}
    loaded |= {f"{prefix}.{name}": value for name, value in ({"team": ""} | origin).items()}
    state = states.without_hero(chooser.state, prefix, chooser.catalogue) | loaded
    return redirect(f"{reverse('calculator')}?{states.to_query(state)}")


@require_http_methods(["GET", "HEAD", "POST"])
@personal
def save_build(request: HttpRequest) -> HttpResponse:
    chooser = _TeamChooser(request)
    try:
        build = _member_to_save(chooser)
    except InvalidInput as error:
        return chooser.render("save_build", {"faults": [fault_message(fault) for fault in error.faults]})
    context = {"cards": full_cards([build], chooser.catalogue), "once": random_code(), "team_size": TEAM_SIZE}
    if request.method == "POST":
        try:
            return _save(request, chooser, build, context)
        except InvalidInput as error:
            messages.error(request, " ".join(fault_message(fault) for fault in error.faults))
        except EditConflict:
            messages.error(request, _("That team has just changed elsewhere, so nothing was saved. Choose again."))
    return chooser.render("save_build", context)


@require_safe
@personal
def suggest_for_side(request: HttpRequest) -> HttpResponse:
    """Go to the suggested sets for a side's build."""
    chooser = _TeamChooser(request)
    try:
        build = _member_to_save(chooser).build
    except InvalidInput as error:
        reasons = " ".join(fault_message(fault) for fault in error.faults)
        return error_page(request, 400, _("A search starts from a build that a team could hold."), reasons)
    return redirect(Question(chooser.against, [build], 0).address("suggest_set"))


def _member_to_save(chooser: _TeamChooser) -> Member:
    """Return the side as a team member. Raises `InvalidInput`, as the calculator allows builds that a team does not."""
    prefix, state, form = chooser.prefix, chooser.state, chooser.form
    side = form.sides[PREFIXES.index(prefix)].request
    if any(state.get(f"{prefix}.{name}") == CUSTOM for name in ("hero", "item", *SLOTS)):
        raise InvalidInput([Fault("custom_in_team")])
    if side is None or any(name.startswith(f"{prefix}.") for name in form.fields.errors()):
        raise InvalidInput([Fault("side_at_fault")])
    skills = tuple(slug for slot in SLOTS if (slug := state[f"{prefix}.{slot}"]))
    given = MemberRequest.model_validate(
        {"hero": side.hero, "item": side.item, "trait": side.trait, "points": side.points, "skills": skills}
    )
    return check_team(TeamRequest(members=(given,)), chooser.catalogue).members[0]


def _save(request: HttpRequest, chooser: _TeamChooser, build: Member, context: Context) -> HttpResponse:
    """Save the build in the chosen place or as a new team, and go to the team. On a conflict, ask what to keep."""
    device, once = device_of(request), request.POST.get("once", "")
    if not (target := request.POST.get("to")):
        team = store.create_team(device.get_or_create_owner(), Lineup(chooser.catalogue, None, None, (build,)), once)
        return redirect("team", team.key)
    key, place, base = (*target.split(" ", 2), "", "")[:3]
    team, index = store.team_or_404(device.owner, key), max(0, int_or_zero(place) - 1)
    address = reverse("team", args=[key], query=[("member", index + 1), *chooser.against.pairs])
    sender = code_for(once, target, chooser.form.query)
    if team.last_sender == sender:  # the button was pressed twice
        return redirect(address)
    before = store.open_team(team)
    after = _with_build(before, index, build)
    if _save_unless_stale(chooser, team, index, before, after, EditOrigin(base, sender)):
        return redirect(address)
    conflict = {
        "differences": diff_paragraphs(team_paragraphs(after), team_paragraphs(before)),
        "target": f"{key} {index + 1} {store.snapshot_of(before).digest}",
        "address": address,
    }
    return chooser.render("save_build", context | {"conflict": conflict})


def _with_build(lineup: Lineup, index: int, build: Member) -> Lineup:
    """Return the team with the build at `index`. The same hero keeps its nickname and goals. Raises `InvalidInput`."""
    members = lineup.members
    if index < len(members) and members[index].hero.slug == build.hero.slug:
        build = build._replace(nickname=members[index].nickname, goals=members[index].goals)
    given = tuple(member.as_request() for member in (*members[:index], build, *members[index + 1 :]))
    return lineup._replace(members=check_team(TeamRequest(members=given), lineup.catalogue).members)


def _save_unless_stale(
    chooser: _TeamChooser, team: Team, index: int, before: Lineup, after: Lineup, edit: EditOrigin
) -> bool:
    """Save `after`, and return whether it was saved. A member that the calculator never showed is kept in the bin.

    The build is stale if its member has changed since the calculator loaded it. Until the visitor has compared the
    two versions, it then goes to the bin instead, so that closing the page loses neither.
    """
    request, origin = chooser.request, chooser.origin
    replaced = before.members[index] if index < len(before.members) else None
    build = after.members[min(index, len(before.members))]
    is_origin = team.key == origin.key and index + 1 == chooser.origin_place(before.members)
    was_shown = replaced is None or (is_origin and build_digest(replaced) == origin.digest)
    is_stale = is_origin and bool(origin.digest) and not was_shown
    bin_label = EditOrigin(origin.digest, code_for(chooser.form.query))  # identifies this build's copy in the bin
    if is_stale and "compared" not in request.POST and store.snapshot_of(after) != store.snapshot_of(before):
        store.keep_unsaved(team, after, bin_label)
        return False

    loses_nothing = replaced is None or (was_shown and replaced.hero.slug == build.hero.slug)
    reason = Team.BinReason.OVERRULED if is_stale else Team.BinReason.REPLACED
    try:
        is_kept = store.save_edit(team, after, edit, keep_as=None if loses_nothing else reason)
    except EditConflict:
        if not is_stale:
            raise
        store.keep_unsaved(team, after, bin_label)  # the team changed again while the visitor was comparing
        return False
    if is_stale:
        store.discard_unsaved(team, bin_label)
    messages.success(request, _("%(hero)s is saved in this team.") % {"hero": member_name(build)})
    if is_kept:
        messages.info(request, _("The other version is kept under “Recently deleted”."))
    return True
