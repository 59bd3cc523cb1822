"""“New battle”: two teams, and every tool that starts from them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from battles.forms import NewBattleForm
from battles.record import BattleRecord
from core.owners.device import personal
from packs.preferred import remembers_pack_menu
from rules.engine.terms import TEAM_SIZE
from teambuilder.battle_token import NOBODY_ENTERS
from teambuilder.display import faces_of


@require_http_methods(["GET", "HEAD", "POST"])
@personal
@remembers_pack_menu("heroes")
def new_battle(request: HttpRequest) -> HttpResponse:
    form, is_post = NewBattleForm(request), request.method == "POST"
    if is_post and (record := form.record()):
        return redirect(_tool_address(record, request.POST.get("do", ""), "&both=1" if form.both.value else ""))
    carried = {control.name: control.value for control in (form.ours, form.theirs, form.terrain) if control.value}
    context = {
        "section": "battle",
        "form": form,
        "places": range(TEAM_SIZE),
        "samples": [(code, team, faces_of(team)) for code, team in form.samples.items()],
        "tab_queries": {"versus": urlencode(carried)},
    }
    return render(request, "battles/new_battle.html", context, status=422 if is_post else 200)


def _tool_address(record: BattleRecord, tool: str, both: str) -> str:
    match tool:
        case "position":
            return record._replace(start=NOBODY_ENTERS).address("position") + both
        case "simulate":
            return record.address("simulate") + "&run=1"
        case "watch":
            return record.address("simulate") + "&watch=1"
    return record.address("lead" if record.has_leads_to_choose else "battle") + both
