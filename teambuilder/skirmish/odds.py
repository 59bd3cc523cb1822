"""A warband's models as the attack route and the calculator's links take them.

They are read off a `Table`. One that has had no event stands for the warband as it is listed.
"""

from rules.skirmish.profile import Model
from rules.skirmish.table import Table
from rules.skirmish.terms import CONDITIONS
from rules.skirmish.warband import Warband
from teambuilder.kept import Plain, without_empty


def listed_table(warband: Warband, in_auras: bool = False) -> Table:
    table = Table(warband)
    if in_auras:
        table.enter_every_aura()
    return table


def attack_fields(table: Table, who: int, weapon: int, is_ready: bool = False) -> Plain:
    """`attacker` and `weapon`. `is_ready` counts a primed weapon with all its tokens, as the calculator does."""
    figure = table.figures[who]
    (card, mod, _is_own), state = table.warband.squads[figure.unit].weapons[weapon], figure.weapons[weapon]
    attacker = _model_fields(table, who) | without_empty({"critical_points": state.meter})
    if card.primed and not is_ready:
        attacker["tokens"] = state.tokens
    return {"attacker": attacker, "weapon": without_empty({"card": card.slug, "mod": mod and mod.slug})}


def target_fields(table: Table, who: int) -> Plain:
    return {"target": _model_fields(table, who) | without_empty({"wounds": table.figures[who].wounds})}


def _model_fields(table: Table, who: int) -> Plain:
    figure, faction = table.figures[who], table.warband.faction
    allies = [
        _cards(table, first) | without_empty({"in_aura": unit in figure.near})
        for unit, first in table.standing.items()
        if unit != figure.unit and table.warband.squads[unit].serves_others
    ]
    conditions = [name for name in CONDITIONS if name in figure.conditions]
    fields = _cards(table, who) | ({"faction": faction.slug} if faction else {"no_faction": True})
    if (luck := table.usable_luck(who)) != table.profile(who).luck:
        fields["luck"] = luck
    return fields | without_empty({"conditions": conditions, "allies": allies})


def _cards(table: Table, who: int) -> Plain:
    model: Model = table.model(who)
    worn = {
        "leader": model.leader,
        "wears": model.armor,
        "armor_mod": model.armor_mod,
        "power_armor": model.power_armor,
    }
    # The route refuses a suit's mod with no suit, which a draft may have.
    worn["suit_mod"] = model.power_armor and model.suit_mod
    return without_empty(
        {"unit": model.unit.slug, "heroic": model.heroic}
        | {name: card and card.slug for name, card in worn.items()}
        | {
            "suit_damage": table.figures[who].suit_damage,
            "items": [item.slug for item in model.items if item.effects or item.is_unmodelled],
        }
    )
