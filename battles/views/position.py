"""“Set up a position”: the page that enters a real match as it stands, or edits any turn of a battle."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_http_methods

from battles.board import FIELD_ICONS
from battles.position import NOT_LOCKED, Listed, PositionForm, fields_of, rows_of
from battles.record import BattleRecord, PlayedBattle
from battles.views.play import opens_battle_record
from core.forms import Options
from core.pages.controls import Control
from core.pages.fields import Fields
from core.pages.responses import Context, submitted_fields
from core.wording.names import capitalized, name_of
from core.wording.numbers import signed
from rules.display.options import option_label, select_options
from rules.engine.entries import Carrier
from rules.engine.terms import MAX_STAGE, SIDES, STAGED_STATS, STATUSES
from rules.wording.terms import stat_name, status_name
from teambuilder.display import small_cards
from teambuilder.lineup import Member

_SPARE_ROWS = 3
_LONGEST_MENU = 50  # past this, a row that is filled offers only its own entry, or the page would grow as a square


@require_http_methods(["GET", "HEAD", "POST"])
@opens_battle_record
def set_up_position(request: HttpRequest, record: BattleRecord) -> HttpResponse:
    """The form starts from the battle's present state, and is sent back to the same address."""
    is_post, is_paused = request.method == "POST", False
    if is_post:
        typed = submitted_fields(request.POST)
    else:
        state = PlayedBattle(record, record.choices).battle.state
        typed, is_paused = fields_of(record, state) | {"both": request.GET.get("both", "")}, state.is_paused
    form = PositionForm(record, typed)
    if (position := form.record()) and is_post:
        both = {"both": "1"} if typed.get("both") else {}
        return redirect(reverse("battle", query={"b": position.token} | both | {"hint": "0"}))
    fields, catalogue = form.fields, record.catalogue
    context = {
        "section": "battle",
        "catalogue": catalogue,
        "token": request.GET["b"],
        "icons": FIELD_ICONS,
        "is_paused": is_paused,
        "errors": [fields.control(name) for name in fields.errors()],
        "sides": [_side(record, fields, side) for side in SIDES],
        "terrain": fields.control("terrain", select_options(catalogue, "terrains")),
        "terrain_turns": fields.control("terrain_turns"),
        "both": fields.control("both"),
    }
    return render(request, "battles/position.html", context, status=422 if is_post else 200)


def _side(record: BattleRecord, fields: Fields, side: int) -> Context:
    prefix, team = f"s{side}", record.teams[side]
    stages = [(str(stage), signed(stage) if stage else "0") for stage in range(MAX_STAGE, -MAX_STAGE - 1, -1)]
    active, shield = fields.control(f"{prefix}.active", default="0"), fields.control(f"{prefix}.shield")
    hazards, buffs = _rows(record, fields, prefix, "hazards"), _rows(record, fields, prefix, "buffs")
    return {
        "number": side,
        "title": _("The other team") if side else _("My team"),
        "name": record.names[side],
        "active": active,
        "members": [
            card | _member(fields, f"{prefix}.m{index}", member) | {"is_active": active.value == str(index)}
            for index, (card, member) in enumerate(zip(small_cards(team, record.catalogue), team, strict=True))
        ],
        "stages": [(stat_name(stat), fields.control(f"{prefix}.{stat}", stages, "0")) for stat in STAGED_STATS],
        "shield": shield,
        "hazards": hazards,
        "buffs": buffs,
        "has_hazards": _any_set(entry for entry, _count in hazards),
        "has_buffs": _any_set([shield, *(entry for entry, _count in buffs)]),
    }


def _member(fields: Fields, prefix: str, member: Member) -> Context:
    statuses = [(status, "–" if status == "none" else capitalized(status_name(status))) for status in STATUSES]
    skills = [(str(place), name_of(skill)) for place, skill in enumerate(member.skills)]
    no_skill = _("No skill")
    states = [("", pgettext("item", "Held")), ("gone", pgettext("item", "Gone"))]
    states += [("spent", pgettext("item", "Spent"))] if _fires_once(member.item) else []
    folded = {
        "item_state": fields.control(f"{prefix}.item", states) if member.item else None,
        "passive_spent": fields.control(f"{prefix}.passive") if _fires_once(member.hero.passive) else None,
        "last": fields.control(f"{prefix}.last", [("", no_skill), *skills]),
        "first": fields.control(f"{prefix}.first", [("", _("Its last skill")), (NOT_LOCKED, no_skill), *skills]),
    }
    uses = [(name_of(skill), skill.uses, fields.control(f"{prefix}.uses{n}")) for n, skill in enumerate(member.skills)]
    return folded | {
        "max_hp": member.loadout.side.hp,
        "passive": name_of(member.hero.passive),
        "hp": fields.control(f"{prefix}.hp"),
        "status": fields.control(f"{prefix}.status", statuses, "none"),
        "down": fields.control(f"{prefix}.down"),
        "uses": uses,
        "has_more": _any_set([*filter(None, folded.values()), *(control for *_skill, control in uses)]),
    }


def _rows(record: BattleRecord, fields: Fields, prefix: str, kind: Listed) -> list[tuple[Control, Control]]:
    """Return the rows up to the last that is filled, and a few empty ones: each an entry's menu and its figure."""
    options = {slug: option_label(entry) for slug, entry in record.catalogue.entries(kind).items()}
    filled = [row for row, name in enumerate(rows_of(fields, f"{prefix}.{kind}"), 1) if fields.state[name]]
    rows, last = [], max(filled, default=0)
    for row in range(min(len(options), last + _SPARE_ROWS)):
        name = f"{prefix}.{kind}{row}"
        value, menu = fields.state.get(name, ""), list(options.items())
        listed: Options = [(value, options.get(value, value))] if value and len(menu) > _LONGEST_MENU else menu
        rows.append((fields.control(name, [("", "–"), *listed]), fields.control(f"{name}.count")))
    return rows


def _fires_once(carrier: Carrier | None) -> bool:
    return carrier is not None and any(effect.once for effect in carrier.effects)


def _any_set(controls: Iterable[Control]) -> bool:
    """A folded section opens if it holds anything, so that nothing unseen changes the position."""
    return any(control.value for control in controls)
