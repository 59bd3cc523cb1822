"""The auras of an ally in the calculator's form: whether it has one, and how far it reaches."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from skirmish.calculator.forms.state import card_kind, names_in, subtree
from skirmish.calculator.forms.values import FormValues
from skirmish.engine.entries import Card, Leader, Unit
from skirmish.wording.terms import ruler_name

_FOR_AN_ATTACKER = ("attribute", "luck", "criticals", "die", "damage")


def has_aura(values: FormValues, ally: str) -> bool:
    unit = values.unit(ally)
    return bool(unit and unit.handler) or any(map(_aura, _cards(values, ally)))


def reach_text(values: FormValues, ally: str) -> str:
    if not has_aura(values, ally):
        return _("No aura: where this ally stands changes nothing.")
    if unit := values.unit(ally):
        return _("Its aura reaches %(ruler)s.") % {"ruler": ruler_name(unit.presence)}
    usual = ruler_name(Unit.model_fields["presence"].default)
    return _("Its aura reaches as far as its unit’s presence: %(ruler)s by default.") % {"ruler": usual}


def default_leader(values: FormValues, model: str) -> Leader | None:
    """Choose the card that “Add its leader” starts with: of the model's faction, with an aura that helps its side."""
    unit = values.unit(model)
    factions = (None, values.state.get(f"{model}.faction") or (unit and unit.faction))

    def rank(leader: Leader) -> tuple[bool, ...]:
        helps = any((do in _FOR_AN_ATTACKER) == (model == "attacker") for do in _aura(leader))
        return leader.faction in factions, bool(_aura(leader)), helps

    return max(values.catalogue.leaders.values(), key=rank, default=None)


def _aura(card: Card) -> list[str]:
    return [bonus.do for bonus in card.effects if bonus.reach == "aura"]


def _cards(values: FormValues, ally: str) -> Iterator[Card]:
    for name, value in subtree(values.state, ally).items():
        if kind := card_kind(name):
            found = map(values.catalogue.entries(kind).get, names_in(value))
            yield from (card for card in found if isinstance(card, Card))
