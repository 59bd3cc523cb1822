"""A race between two heroes, as a cell shows it."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.heroes.race import Blow, Race
from rules.heroes.scenario import Loadout, Side
from rules.heroes.suggest import suggested_skills
from rules.heroes.terms import MAX_SKILLS
from rules.packs.catalogue import Catalogue
from rules.page.link import Pair, duel_address
from rules.wording.terms import name_of
from rules.wording.verdict import hits_text

_OUTCOMES = {"win": gettext_noop("wins"), "loss": gettext_noop("loses"), "open": gettext_noop("undecided")}
_SIGNS = {"win": "✓", "loss": "✕", "open": "≈"}


def race_cell(catalogue: Catalogue, race: Race, ours: Loadout, theirs: Loadout, *more: Pair) -> dict[str, Any]:
    slugs = [skill.slug for skill in ours.skills]
    shown = [("show", f"a{slugs.index(race.ours.skill.slug) + 1}")] if race.ours else []
    return {
        "outcome": race.outcome,
        "outcome_name": _(_OUTCOMES[race.outcome]),
        "sign": _SIGNS[race.outcome],
        "ours": _blow(race.ours, race.place == "first"),
        "theirs": _blow(race.theirs, race.place == "second"),
        "is_tie": race.place == "tie",
        "is_exact": race.is_exact,
        "address": duel_address(catalogue, ours, theirs, *shown, *more),
    }


def armed(catalogue: Catalogue, side: Side, blow: Blow | None = None) -> Loadout:
    """A hero with no skills of its own gets the usual ones, after the one that was counted."""
    skills = [*([blow.skill] if blow else []), *suggested_skills(side.hero, catalogue.skills)]
    return Loadout(side, list({skill.slug: skill for skill in skills}.values())[:MAX_SKILLS])


def _blow(blow: Blow | None, is_first: bool) -> dict[str, Any]:
    if blow is None:
        return {"skill": "–", "hits": hits_text(None, None), "is_first": is_first}
    return {"skill": name_of(blow.skill), "hits": hits_text(blow.fewest, blow.most), "is_first": is_first}
