"""The editor's panel for the open member's goals, and the builds that meet them."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from core.pages.controls import Control
from core.pages.links import encode
from core.pages.responses import Context, is_update
from core.wording.names import name_of
from core.wording.numbers import all_of
from packs.menus import MAX_OPTIONS
from rules.catalogue import Catalogue
from rules.display.labels import build_fields, build_summary, points_text
from rules.display.links import calculator_link
from rules.display.options import listed_options, option_label
from rules.display.picks import hero_picker
from rules.display.results import suggested_loadout
from rules.engine.scenario import Loadout
from rules.engine.solve.goals import MAX_GOALS, MAX_HITS
from rules.engine.solve.spread import Allocation
from rules.engine.terms import MAX_POINTS
from teambuilder.forms import PREFIX
from teambuilder.goal_wording import goal_text, goal_title, hits_text, lost_text
from teambuilder.goals import goal_status, resolve_goal, solve_goals, why_lost
from teambuilder.lineup import Member
from teambuilder.saved_builds import saved_builds
from teambuilder.schemas import SavedGoal

_AIM_NAMES = {"survive": gettext_noop("Survive"), "ko": gettext_noop("KO"), "outspeed": gettext_noop("Outspeed")}
_STATUS_MARKS = {
    "met": ("win", "✓", gettext_noop("met")),
    "unmet": ("loss", "✕", gettext_noop("not met")),
    "lost": ("open", "?", gettext_noop("left out")),
    "too_complex": ("open", "*", gettext_noop("too complex")),
}


def goal_panel(member: Member, catalogue: Catalogue, params: Mapping[str, Any], request: HttpRequest) -> Context:
    keeps_points = Control("keep_points", "1" * bool(params.get("keep_points")))
    foe = Control("goal.foe", "", options=[("", _("Choose a hero"))])
    if not is_update(request):
        foe.options = [*foe.options, *listed_options(catalogue, "heroes")]
        foe = hero_picker(foe, catalogue, saved_builds(request, catalogue))
    aim = params.get("goal.aim") if params.get("goal.aim") in _AIM_NAMES else "survive"
    rows = [_row(number, goal, member, catalogue) for number, goal in enumerate(member.goals)]
    not_lost = [number for number, row in enumerate(rows) if row["status"] != "lost"]
    return {
        "rows": rows,
        "summary": _status_summary(Counter(row["status"] for row in rows)),
        "is_from_a_threat": "goal.foe=" in params.get("set", ""),
        "can_add": len(rows) < MAX_GOALS,
        "aim": Control("goal.aim", str(aim), options=aim_options()),
        "foe": foe,
        "keeps_points": keeps_points,
        "solutions": not_lost and _solutions(member, not_lost, bool(keeps_points.value), catalogue),
    }


def aim_options() -> list[tuple[str, str]]:
    return [(key, _(label)) for key, label in _AIM_NAMES.items()]


def _status_summary(counts: Counter[str]) -> str:
    """Say how many goals are not met, left out or too complex. Empty if all are met."""
    texts = {
        "unmet": ngettext("%(count)s is not met", "%(count)s are not met", counts["unmet"]),
        "lost": ngettext("%(count)s is left out", "%(count)s are left out", counts["lost"]),
        "too_complex": ngettext("%(count)s is too complex", "%(count)s are too complex", counts["too_complex"]),
    }
    return ", ".join(text % {"count": counts[status]} for status, text in texts.items() if counts[status])


def _row(number: int, saved: SavedGoal, member: Member, catalogue: Catalogue) -> Context:
    status, goal = goal_status(saved, member, catalogue), resolve_goal(saved, member, catalogue)
    style, sign, label = _STATUS_MARKS[status]
    row: Context = {
        "name": f"goal{number}",
        "text": goal_title(saved, catalogue),
        "status": status,
        "style": style,
        "sign": sign,
        "label": _(label),
    }
    if loss := why_lost(saved, member, catalogue):
        row["loss"] = lost_text(loss, saved, member, catalogue)
    if goal:
        sides, skill = goal.scenario.sides, goal.scenario.skill
        foe = suggested_loadout(catalogue, sides[1 - goal.side], skill if saved.goal == "survive" else None)
        shown = (
            f"a{member.skills.index(skill) + 1}" if saved.goal == "ko" else "d1" if saved.goal == "survive" else "a1"
        )
        row |= {
            "foe": build_summary(foe.side),
            "address": calculator_link(catalogue, Loadout(sides[goal.side], member.skills), foe, ("show", shown)),
        }
    if saved.goal != "outspeed":
        hero = catalogue.heroes.get(saved.foe)
        slugs = (
            [skill.slug for skill in member.skills] if saved.goal == "ko" else hero.skills[:MAX_OPTIONS] if hero else ()
        )
        listed = [
            (slug, name_of(catalogue.skills[slug]))
            for slug in dict.fromkeys((*slugs, saved.skill or ""))
            if slug in catalogue.skills
        ]
        hits = [(str(n), hits_text(n)) for n in range(1, MAX_HITS + 1)]
        row["skill"] = Control(f"goal{number}.skill", saved.skill or "", options=listed)
        row["hits"] = Control(f"goal{number}.hits", str(saved.hits or 1), options=hits)
    return row


def _solutions(member: Member, not_lost: list[int], keeps_points: bool, catalogue: Catalogue) -> Context:
    found = solve_goals(
        [member.goals[number] for number in not_lost], member, member.points if keeps_points else {}, catalogue
    )
    if found is None:
        return {"too_complex": True}
    if found.conflict is not None:
        texts = [f"“{goal_text(member.goals[not_lost[index]], catalogue)}”" for index in found.conflict]
        has_floors = keeps_points and any(member.points.values())
        return {"conflict": all_of(texts), "conflict_size": len(texts), "has_floors": has_floors}
    shown = _short_list(found.builds, member)
    return {
        "builds": [_build_button(build, member) for build in shown],
        "others": [_build_button(b, member) for b in found.builds if b not in shown],
    }


def _short_list(builds: list[Allocation], member: Member) -> list[Allocation]:
    """Return the build with the member's own trait, after the cheapest build if that one saves points.

    Among equally cheap builds, prefer the trait that best suits the member's attacks.
    """
    used = {stat for skill in member.skills for stat in skill.stats_read(of_target=False)}
    unused = {"attack", "sp_attack"} - used

    def drawbacks(build: Allocation) -> tuple[int, ...]:
        trait = build.trait
        return (
            (build.spent, trait.up in unused, trait.down not in unused, trait.down in used) if trait else (build.spent,)
        )

    cheapest = min(builds, key=drawbacks)
    own = [build for build in builds if build.trait == member.trait]
    return own if own and own[0].spent == cheapest.spent else [cheapest, *own]


def _build_button(build: Allocation, member: Member) -> Context:
    changes = build_fields(PREFIX, build.points, build.trait)
    return {
        "id": build.trait.slug if build.trait else "_none",
        "points": points_text(build.points),
        "trait": option_label(build.trait) if build.trait else _("No trait"),
        "left": MAX_POINTS - build.spent,
        "set": encode(changes.items()),
        "on": changes == build_fields(PREFIX, member.points, member.trait),
    }
