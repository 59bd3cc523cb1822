"""The print sheet: each unit's card, with boxes to tick for each of its models."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from core.owners.device import device_of, personal
from core.wording.names import local, name_of
from skirmish.engine.warband import Warband
from skirmish.warbands.page.overview import overview
from skirmish.warbands.store import store
from skirmish.warbands.team import Lineup


class Track(NamedTuple):
    label: str
    boxes: list[bool]  # false for one that counts only inside an aura


@require_safe
@gzip_page
@personal
def print_own(request: HttpRequest, key: str) -> HttpResponse:
    lineup = store.open_team(store.team_or_404(device_of(request).owner, key))
    return print_sheet(request, lineup, reverse("warband", args=[key]))


def print_sheet(request: HttpRequest, lineup: Lineup, back: str) -> HttpResponse:
    context: dict[str, Any] = overview(lineup) | {
        "game": "skirmish",
        "section": "teams",
        "address": request.get_full_path(),
        "lineup": lineup,
        "pack_name": local(lineup.catalogue.pack.name),
        "back": back,
    }
    for index, card in enumerate(context["cards"]):
        tracks = _tracks(lineup.warband, index)
        card |= {"tracks": tracks, "numbers": range(1, lineup.units[index].models + 1)}
        card["has_aura_boxes"] = not all(box for track in tracks for box in track.boxes)
    return render(request, "skirmish/warbands/print.html", context)


def _tracks(warband: Warband, index: int) -> list[Track]:
    squad, alone = warband.squads[index], warband.profile(index)
    helped, suit = warband.profile(index, list(warband.auras_for(index))), squad.model.power_armor
    counts = [
        (pgettext("boxes to tick", "Wounds"), alone.health, helped.health),
        (pgettext("boxes to tick", "Suit"), suit.endurance if suit else 0, 0),
        (pgettext("boxes to tick", "Luck"), alone.luck, helped.luck),
        (pgettext("boxes to tick", "Reactions"), squad.model.unit.reactions or 0, 0),
    ]
    for weapon, _mod, _is_own in squad.weapons:
        name, meter = {"weapon": name_of(weapon)}, weapon.critical.meter if weapon.critical else 0
        counts += [
            (_("%(weapon)s, critical") % name, meter * alone.criticals, meter * helped.criticals),
            (_("%(weapon)s, tokens") % name, weapon.primed or 0, 0),
            (_("%(weapon)s, fired") % name, int(weapon.slow), 0),
            (_("%(weapon)s, laid") % name, int(weapon.mine), 0),
        ]
    counts += [(name_of(item), 1, 0) for item in squad.model.items if item.heals or item.cures]
    return [Track(label, [True] * own + [False] * (most - own)) for label, own, most in counts if own or most]
