"""A count, as a row or a cell shows it."""

from typing import Any

from django.utils.translation import gettext as _

from core.pages.geometry import hp_bar
from core.wording.numbers import share_span, signed, span, times
from rules.engine.count import Count
from rules.engine.explain import in_play
from rules.engine.order import place
from rules.engine.terms import DEFENDER
from rules.page.labels import PLACE_NAMES
from rules.wording.verdict import brief_ko_text


def figures(count: Count) -> dict[str, Any]:
    defender, skill = count.duel.sides[DEFENDER], count.duel.skill
    low, high, max_hp = count.damage[0][0], count.damage[-1][0], defender.stats["hp"]
    hp = count.before_first_use.hp[DEFENDER] if count.before_first_use else defender.hp
    speed, foe_speed = in_play(count, "speed")
    order = place(skill.priority, speed, 0, foe_speed)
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
        "effectiveness": times(int(count.duel.index.effectiveness * 100))
        if skill.power and count.duel.index.effectiveness != 1
        else "",
    }
