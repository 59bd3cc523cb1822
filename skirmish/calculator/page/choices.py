"""What the pickers of units and weapons offer. The browser fetches it once for a revision."""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _

from packs.menus import choices_response, choices_view
from skirmish.choices import card_choice, skirmish_catalogue


@choices_view
def skirmish_choices(request: HttpRequest, pack: str, language: str) -> HttpResponse:
    catalogue = skirmish_catalogue(pack)
    with translation.override(language):
        typed = {"value": "", "text": _("Typed figures"), "extra": True}
        rows = {
            "units": [typed, *(card_choice(unit, catalogue) for unit in catalogue.units.values())],
            "weapons": [typed, *(card_choice(weapon, catalogue) for weapon in catalogue.weapons.values())],
        }
    return choices_response(rows, language)
