"""The parts of an effect's declaration that the solvers' shortcuts were reasoned for.

Beside an effect that declares anything else, a solver counts every case, or says that it cannot. Add a word here only
after checking `dependence.py`, `relevance.py` and `history.py` against it.
"""

from collections.abc import Iterable

from rules.engine.bound import BoundEffect

MOMENTS = frozenset(
    {
        *("enter", "before_use", "absorb", "struck", "use", "turn_end", "expire", "leave"),
        *("hp_lost", "stage_dropped", "status_gained"),
        *("scale_stat", "scale_dealt", "scale_taken", "endure", "restrict"),
        *("shift_priority", "scale_chance", "most_strikes", "ignore_stages", "invert_stages"),
        *("poison", "burn", "burn_penalty", "hazards", "terrain", "attacks", "stage_drops", "indirect"),
        *("effect_skills", "healing", "buffs"),
    }
)
CHANGES = frozenset(
    {"", "hp_loss", "hp_gain", "shield", "stage", "status", "buff", "item", "uses", "turn", "terrain", "hazards"}
)
TRIGGER_READS = frozenset({"hp", "max_hp", "stat", "hp_taken", "skills_used"})
MODIFIER_READS = frozenset({"skills_used"})
CONDITIONS = frozenset(
    {
        *("type", "not_type", "foe_type", "status", "foe_status", "terrain"),
        *("hp_at_most", "hp_at_least", "foe_hp_at_most", "foe_hp_at_least"),
        *("buff", "not_buff", "foe_buff", "foe_not_buff", "has_item", "foe_has_item", "foe_action"),
        *("skill_type", "category", "tag", "power_at_most", "effectiveness"),
    }
)


def are_understood(effects: Iterable[BoundEffect]) -> bool:
    for effect in effects:
        if effect.moment not in MOMENTS or effect.changes not in CHANGES:
            return False
        if not CONDITIONS.issuperset(effect.only_if.model_fields_set):
            return False
        for part, _side, _stat in effect.reads:
            if part not in (TRIGGER_READS if effect.changes else MODIFIER_READS):
                return False
    return True
