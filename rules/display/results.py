"""A KO count, as the figures of one table row."""

from typing import Any

from django.utils.translation import gettext as _

from core.pages.svg import hp_bar
from core.wording.numbers import share_span, signed, span, times
from rules.catalogue import Catalogue
from rules.display.labels import PLACE_NAMES
from rules.engine.count import KoCount
from rules.engine.entries import Skill
from rules.engine.explain import in_play, priority_in_play
from rules.engine.order import Place, place
from rules.engine.scenario import Loadout, Side
from rules.engine.suggest import suggested_skills
from rules.engine.terms import DEFENDER, MAX_SKILLS
from rules.wording.damage import brief_ko_text


def suggested_loadout(catalogue: Catalogue, side: Side, first: Skill | None = None) -> Loadout:
    """Give a side the skills that are suggested for its hero, with `first` ahead of them."""
    skills = [*([first] if first else []), *suggested_skills(side.hero, catalogue.skills)]
    return Loadout(side, list({skill.slug: skill for skill in skills}.values())[:MAX_SKILLS])


def count_figures(count: KoCount) -> dict[str, Any]:
    """Return a count's damage, hits and turn order, as a table row shows them."""
    defender, skill = count.setup.sides[DEFENDER], count.setup.skill
    low, high, max_hp = count.damage[0][0], count.damage[-1][0], defender.stats["hp"]
    target = count.before_first_use.side(DEFENDER) if count.before_first_use else defender
    chart = count.setup.use.effectiveness
    order, priority = move_order(count), priority_in_play(count)
    return {
        "damage": span(low, high) if skill.is_attack else "",
        "share": share_span(low, high, max_hp) if skill.is_attack else "",
        "hits": brief_ko_text(count),
        "is_ko": count.guaranteed is not None and count.guaranteed <= 1,
        "bar": hp_bar(target.hp, max_hp, low, high, target.shield),
        "is_idle": not skill.is_attack and count.possible is None,
        "place": order,
        "place_name": _(PLACE_NAMES[order]),
        "priority": signed(priority) if priority else "",
        "effectiveness": times(int(chart * 100)) if is_scaled_by(chart, skill) else "",
    }


def is_scaled_by(effectiveness: float, skill: Skill) -> bool:
    """Whether that effectiveness changes the skill's damage."""
    return skill.is_attack and skill.multiplier_at(effectiveness) != 1


def move_order(count: KoCount) -> Place:
    """Return when the attacker moves, if the defender answers with a skill of usual priority."""
    speed, foe_speed = in_play(count, "speed")
    return place(priority_in_play(count), speed, 0, foe_speed)
