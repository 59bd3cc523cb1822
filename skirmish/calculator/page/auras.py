"""What an ally's cards give, and how far."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from skirmish.calculator.page.paths import card_kind
from skirmish.calculator.page.sheet import Sheet
from skirmish.calculator.page.state import names_in, part
from skirmish.engine.entries import Card, Leader, Unit
from skirmish.wording.terms import ruler_name

_FOR_AN_ATTACKER = ("attribute", "luck", "criticals", "die", "damage")


def has_aura(sheet: Sheet, ally: str) -> bool:
    unit = sheet.unit(ally)
    return bool(unit and unit.handler) or any(map(_aura, _cards(sheet, ally)))


def reach_text(sheet: Sheet, ally: str) -> str:
    if not has_aura(sheet, ally):
        return _("No aura: where this ally stands changes nothing.")
    if unit := sheet.unit(ally):
        return _("Its aura reaches %(ruler)s.") % {"ruler": ruler_name(unit.presence)}
    usual = ruler_name(Unit.model_fields["presence"].default)
    return _("Its aura reaches as far as its unit’s presence: %(ruler)s by default.") % {"ruler": usual}


def first_leader(sheet: Sheet, model: str) -> Leader | None:
    """One that leaves the warband's faction alone, with an aura, and if possible one that helps this side."""
    unit = sheet.unit(model)
    factions = (None, sheet.state.get(f"{model}.faction") or (unit and unit.faction))

    def rank(leader: Leader) -> tuple[bool, ...]:
        helps = any((do in _FOR_AN_ATTACKER) == (model == "attacker") for do in _aura(leader))
        return leader.faction in factions, bool(_aura(leader)), helps

    return max(sheet.catalogue.leaders.values(), key=rank, default=None)


def _aura(card: Card) -> list[str]:
    return [bonus.do for bonus in card.effects if bonus.reach == "aura"]


def _cards(sheet: Sheet, ally: str) -> Iterator[Card]:
    for name, value in part(sheet.state, ally).items():
        if kind := card_kind(name):
            found = map(sheet.catalogue.entries(kind).get, names_in(value))
            yield from (card for card in found if isinstance(card, Card))
