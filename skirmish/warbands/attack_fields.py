"""A warband's models as the fields of an attack's request, for the route and for the calculator's links.

They are read off a `Table`. One that has had no event stands for the warband as it is listed.
"""

from core.schemas import JsonDict
from skirmish.engine.table import Table
from skirmish.engine.terms import CONDITIONS
from skirmish.engine.warband import with_fitting_mods
from skirmish.links import target_figures
from skirmish.warbands.lineup import CARD_FIELDS
from skirmish.warbands.profiles import unit_name
from skirmish.warbands.store import carried_fields
from teambuilder.common.snapshots import without_empty


def attack_fields(table: Table, who: int, weapon: int, is_ready: bool = False) -> JsonDict:
    """Return a request's `attacker` and `weapon`. `is_ready` gives a primed weapon all its tokens."""
    miniature = table.miniatures[who]
    carried, state = table.warband.squads[miniature.unit].weapons[weapon], miniature.weapons[weapon]
    card, mod = carried.weapon, carried.fitting_mod
    attacker = _model_fields(table, who) | without_empty({"critical_points": state.meter})
    if table.fallen_handlers(who):
        attacker["criticals"] = True
    if card.primed and not is_ready:
        attacker["tokens"] = state.tokens
    return {"attacker": attacker, "weapon": carried_fields(card, mod)}


def target_fields(table: Table, who: int) -> JsonDict:
    fields = _model_fields(table, who) | _wounds(table, who)
    if table.fallen_handlers(who):  # the dog is still heroic, which no ally's card can say
        fields["health"] = table.model(who).unit.health + 1
    return {"target": fields}


def typed_target_fields(table: Table, who: int) -> JsonDict:
    """Return a request's `target` as typed figures, for an attack in a pack that lacks the model's cards."""
    miniature = table.miniatures[who]
    state = {
        "name": unit_name(table.warband.squads[miniature.unit]),
        "luck": table.usable_luck(who),
        "suit_damage": miniature.suit_damage,
        "conditions": [name for name in CONDITIONS if name in miniature.conditions],
    }
    return {"target": without_empty(target_figures(table.profile(who)) | state) | _wounds(table, who)}


def _wounds(table: Table, who: int) -> JsonDict:
    miniature = table.miniatures[who]
    return without_empty({"wounds": miniature.wounds, "radiation_wounds": miniature.radiation})


def _model_fields(table: Table, who: int) -> JsonDict:
    miniature, faction = table.miniatures[who], table.warband.faction
    allies = [
        _cards(table, first) | without_empty({"in_aura": unit in miniature.near})
        for unit, first in table.standing.items()
        if unit != miniature.unit and table.warband.squads[unit].serves_others
    ]
    conditions = [name for name in CONDITIONS if name in miniature.conditions]
    fields = _cards(table, who) | ({"faction": faction.slug} if faction else {"no_faction": True})
    if (luck := table.usable_luck(who)) != table.profile(who).luck or table.fallen_handlers(who):
        fields["luck"] = luck
    return fields | without_empty({"conditions": conditions, "allies": allies})


def _cards(table: Table, who: int) -> JsonDict:
    model = with_fitting_mods(table.model(who))
    cards = {"wears" if name == "armor" else name: getattr(model, name) for name in CARD_FIELDS}
    slugs = {name: card.slug for name, card in cards.items() if card}
    items = [item.slug for item in model.items if item.effects or item.is_unmodelled]
    state = {"suit_damage": table.miniatures[who].suit_damage, "items": items}
    return without_empty({"unit": model.unit.slug, "heroic": model.heroic} | slugs | state)
