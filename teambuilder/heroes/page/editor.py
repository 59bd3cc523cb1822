"""The team editor. Each change posts the form, which saves the team and answers with the whole page."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods

from owners.device import device_of, personal
from pages.addresses import absolute_url
from pages.codes import random_code
from pages.live import go_to, is_update, render_live, small_number, with_pressed
from rules.faults import Refusal
from rules.heroes.scenario import Loadout, Side
from rules.heroes.suggest import USUAL_SPREAD, spread_build
from rules.heroes.terms import TEAM_SIZE
from rules.packs.catalogue import Catalogue
from rules.packs.shelf import Shelf
from rules.wording.faults import fault_message
from rules.wording.terms import local
from teambuilder.heroes.page.draft import Draft, members_json
from teambuilder.heroes.page.goal_edits import AIMS, GoalRefused, with_goal
from teambuilder.heroes.page.goal_panel import goal_panel
from teambuilder.heroes.page.report import Report, spread_of
from teambuilder.heroes.page.saved_heroes import saved_member, saved_options
from teambuilder.heroes.page.sheet import Sheet
from teambuilder.heroes.repair import broken_by_patch, repair
from teambuilder.heroes.shares import shares
from teambuilder.heroes.snapshot import Snapshot
from teambuilder.heroes.store import store
from teambuilder.heroes.team import Lineup, copy_of
from teambuilder.heroes.text.write import write_team
from teambuilder.models import Team
from teambuilder.store import Conflict, Edit

Context = dict[str, Any]


@require_http_methods(["GET", "HEAD", "POST"])
@gzip_page
@personal
def editor(request: HttpRequest, key: str) -> HttpResponse:
    team = store.team_or_404(device_of(request).owner, key)
    if request.method != "POST":
        lineup = store.open_team(team)
        draft = Draft(lineup, small_number(request.GET.get("member")) - 1)
        return _page(request, team, draft, Edit(Snapshot.of(lineup).digest, random_code()), request.GET.dict())
    typed = with_pressed(request.POST)
    catalogue = Shelf().find(f"{team.revision.pack.slug}@{typed.get('revision', '')}")
    if not isinstance(catalogue, Catalogue):
        store.open_team(team)  # which tells if its pack was removed
        raise BadRequest
    draft = Draft.posted(typed, catalogue)
    _add_goal(request, draft, typed)
    edit = Edit(typed.get("base", ""), typed.get("tab", ""), small_number(request.headers.get("Edit-Number")))
    try:
        return _act(request, team, draft, edit, typed)
    except Refusal as refusal:
        messages.error(request, fault_message(refusal.faults[0]))
        return _page(request, team, draft, edit, typed)


def _add_goal(request: HttpRequest, draft: Draft, typed: Mapping[str, str]) -> None:
    member, catalogue = draft.member, draft.lineup.catalogue
    aim = next((aim for aim in AIMS if aim == typed.get("goal.aim")), None)
    if member is None or aim is None or draft.fields.errors() or str(draft.index) != typed.get("editing"):
        return
    if hero := catalogue.heroes.get(typed.get("goal.foe", "")):
        foe = Loadout(Side.fresh(hero, *spread_build(spread_of(typed.get("spread")), hero, catalogue.trait_pairs)), ())
    elif typed.get("goal.saved") and (saved := saved_member(request, typed["goal.saved"], catalogue)):
        foe = saved.loadout
    else:
        return
    try:
        draft.put(with_goal(member, aim, foe, catalogue))
    except GoalRefused as refusal:
        draft.fields.note("goal", str(refusal))


def _act(request: HttpRequest, team: Team, draft: Draft, edit: Edit, typed: Mapping[str, str]) -> HttpResponse:
    action, lineup, is_sound = typed.get("do"), draft.lineup, not draft.fields.errors()
    if action == "delete":
        with suppress(Conflict):  # so that undoing this brings the last edit back too
            store.save_edit(team, lineup, edit)
        store.delete_team(team)
        return go_to(request, f"{reverse('teams')}?deleted={team.key}")
    if action == "restore":
        store.restore_team(team)
    if not is_sound:
        return _page(request, team, draft, edit, typed)
    if action == "keep_both":
        return _go_to_copy(request, team, lineup, edit)
    if action == "repair":
        current = store.current_catalogue(team)
        lineup = lineup._replace(catalogue=current, members=repair(lineup.members, current).members)
    overruled = store.open_team(team) if action == "keep_mine" else None
    try:
        store.save_edit(team, lineup, edit._replace(base=typed.get("seen", "")) if overruled else edit)
    except Conflict:
        return _after_conflict(request, team, draft, edit, typed)
    if overruled and Snapshot.of(overruled) != Snapshot.of(lineup):
        store.keep_in_bin(team.owner, overruled)
        messages.info(request, _("The other version is kept under “Recently deleted”."))
    if action == "repair":
        return go_to(request, _address(team, draft, typed))
    if action == "duplicate":
        return _go_to_copy(request, team, lineup, edit)
    if action == "share":
        shares.make(lineup)
    return _page(request, team, draft, edit._replace(base=Snapshot.of(lineup).digest), typed)


def _go_to_copy(request: HttpRequest, team: Team, lineup: Lineup, edit: Edit) -> HttpResponse:
    copy = store.create_team(team.owner, copy_of(lineup), once=edit.sender)
    messages.success(request, _("You are now editing a copy."))
    return go_to(request, reverse("team", args=[copy.key]))


def _after_conflict(
    request: HttpRequest, team: Team, draft: Draft, edit: Edit, typed: Mapping[str, str]
) -> HttpResponse:
    theirs = store.open_team(store.team_or_404(team.owner, team.key))
    base = Snapshot.of(theirs).digest
    if Snapshot.of(draft.lineup).digest != edit.base:
        conflict = {"base": base, "text": _with_notes(theirs), "own_text": _with_notes(draft.lineup)}
        return _page(request, team, draft, edit, typed, conflict)
    messages.info(request, _("This team was changed elsewhere, and this page now shows that."))
    if theirs.catalogue.revision != draft.lineup.catalogue.revision:
        return go_to(request, _address(team, draft, typed))
    return _page(request, team, Draft(theirs, draft.index), edit._replace(base=base), typed)


def _with_notes(lineup: Lineup) -> str:
    return f"{write_team(lineup.name, lineup.members, lineup.catalogue)}\n{lineup.notes or ''}".strip()


def _address(team: Team, draft: Draft, asked: Mapping[str, Any]) -> str:
    address, spread = f"{reverse('team', args=[team.key])}?member={draft.index + 1}", spread_of(asked.get("spread"))
    return address if spread == USUAL_SPREAD else f"{address}&spread={spread}"


def _page(
    request: HttpRequest,
    team: Team,
    draft: Draft,
    edit: Edit,
    asked: Mapping[str, Any],
    conflict: Context | None = None,
) -> HttpResponse:
    lineup, fields = draft.lineup, draft.fields
    catalogue, report = lineup.catalogue, Report(lineup, spread_of(asked.get("spread")), team.key)
    code = shares.code_of(lineup) if lineup.members else None
    context = {
        "section": "teams",
        "team": team,
        "catalogue": catalogue,
        "pack_name": local(catalogue.pack.name),
        "edit": edit,
        "draft": draft,
        "members_json": members_json(lineup.members),
        "name": fields.control("name"),
        "notes": fields.control("notes"),
        "cards": report.cards,
        "undo": draft.undo,
        "free_places": range(len(lineup.members), TEAM_SIZE),
        "sheet": Sheet(draft, with_all_options=not is_update(request)).context(),
        "goal_refusal": fields.remarks.get("goal"),
        "goals": draft.member
        and goal_panel(draft.member, catalogue, asked, saved_options(request, catalogue), not is_update(request)),
        "calculator_address": draft.member and report.calculator_address(draft.index),
        "report": report.context(),
        "errors": [fields.control(name) for name in fields.errors()],
        "conflict": conflict,
        "patch": _patch(lineup, store.current_catalogue(team)),
        "share_url": code and absolute_url(request, "share", code),
        "text": write_team(lineup.name, lineup.members, catalogue),
    }
    return render_live(request, "teambuilder/heroes/editor.html", context, _address(team, draft, asked), is_step=False)


def _patch(lineup: Lineup, current: Catalogue) -> Context | None:
    if current.revision == lineup.catalogue.revision:
        return None
    return {
        "to": current.revision,
        "faults": broken_by_patch(lineup.members, current),
        "changes": repair(lineup.members, current).changes,
    }
