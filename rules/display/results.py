"""A KO count or a duel, as the figures of one table row or cell."""

from html import escape
from typing import Any

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.pages.links import Pair
from core.pages.svg import hp_bar
from core.wording.names import name_of
from core.wording.numbers import share_span, signed, span, times
from rules.catalogue import Catalogue
from rules.display.labels import PLACE_NAMES
from rules.display.links import duel_address
from rules.engine.count import KoCount
from rules.engine.entries import Skill
from rules.engine.explain import in_play
from rules.engine.order import Place, place
from rules.engine.race import Blow, Race
from rules.engine.scenario import Loadout, Side
from rules.engine.suggest import suggested_skills
from rules.engine.terms import DEFENDER, MAX_SKILLS
from rules.wording.damage import brief_ko_text, hits_text

_OUTCOMES = {"win": gettext_noop("wins"), "loss": gettext_noop("loses"), "open": gettext_noop("undecided")}
_SIGNS = {"win": "✓", "loss": "✕", "open": "≈"}


def race_cell(catalogue: Catalogue, race: Race, ours: Loadout, theirs: Loadout, *more: Pair) -> dict[str, Any]:
    """Return the table cell of a duel between two heroes, with its link to the calculator."""
    slugs = [skill.slug for skill in ours.skills]
    shown = [("show", f"a{slugs.index(race.ours.skill.slug) + 1}")] if race.ours else []
    # The HTML is built here, as a template would take tens of milliseconds over a page of cells.
    sign = _SIGNS[race.outcome] + "*" * (not race.is_exact)
    outcome = escape(_(_OUTCOMES[race.outcome]))
    own_order = {"first": _("1st"), "tie": _("tie")}.get(race.place, "")
    blows = _attack_html("→", _("deals"), race.ours, own_order) + _attack_html(
        "←", _("takes"), race.theirs, _("1st") * (race.place == "second")
    )
    return {
        "race": race,
        "outcome": race.outcome,
        "mark": mark_safe(f'<span class="outcome {race.outcome}" role="img" aria-label="{outcome}">{sign}</span>'),
        "blows": mark_safe(blows),
        "is_exact": race.is_exact,
        "address": duel_address(catalogue, ours, theirs, *shown, *more),
    }


def suggested_loadout(catalogue: Catalogue, side: Side, first: Skill | None = None) -> Loadout:
    """Give a side the skills that are suggested for its hero, with `first` ahead of them."""
    skills = [*([first] if first else []), *suggested_skills(side.hero, catalogue.skills)]
    return Loadout(side, list({skill.slug: skill for skill in skills}.values())[:MAX_SKILLS])


def _attack_html(arrow: str, way: str, blow: Blow | None, order: str) -> str:
    skill, hits = (name_of(blow.skill), hits_text(blow.fewest, blow.most)) if blow else ("–", hits_text(None, None))
    badge = f" <i>{escape(order)}</i>" if order else ""
    return (
        f'<span class="blow"><span class="way" role="img" aria-label="{escape(way)}">{arrow}</span>'
        f'<span class="with">{escape(skill)}</span> <b>{escape(hits)}</b>{badge}</span> '
    )


def count_figures(count: KoCount) -> dict[str, Any]:
    """Return a count's damage, hits and turn order, as a table row shows them."""
    defender, skill = count.setup.sides[DEFENDER], count.setup.skill
    low, high, max_hp = count.damage[0][0], count.damage[-1][0], defender.stats["hp"]
    hp = count.before_first_use.side(DEFENDER).hp if count.before_first_use else defender.hp
    order = move_order(count)
    return {
        "damage": span(low, high) if skill.power else "",
        "share": share_span(low, high, max_hp) if skill.power else "",
        "hits": brief_ko_text(count),
        "is_ko": count.guaranteed is not None and count.guaranteed <= 1,
        "bar": hp_bar(hp, max_hp, low, high),
        "is_idle": not skill.power and count.possible is None,
        "place": order,
        "place_name": _(PLACE_NAMES[order]),
        "priority": signed(skill.priority) if skill.priority else "",
        "effectiveness": times(int(count.setup.use.effectiveness * 100))
        if skill.power and count.setup.use.effectiveness != 1
        else "",
    }


def move_order(count: KoCount) -> Place:
    """Return when the attacker moves, if the defender answers with a skill of usual priority."""
    speed, foe_speed = in_play(count, "speed")
    return place(count.setup.skill.priority, speed, 0, foe_speed)
