"""What the pickers of units and weapons offer. The browser fetches it once for a revision."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from rules.packs.names import spellings
from rules.packs.shelf import Shelf
from rules.packs.skirmish import SkirmishCatalogue
from rules.page.choices import MAX_AGE, choices_response
from rules.skirmish.entries import Unit, Weapon
from rules.wording.skirmish import damage_text, describe, dice_text, protection_text, unit_kind_name, weapon_class_name
from rules.wording.terms import name_of


@require_safe
@gzip_page
@cache_control(private=True, max_age=MAX_AGE)
def skirmish_choices(request: HttpRequest, pack: str, language: str) -> HttpResponse:
    if not isinstance(catalogue := Shelf().find_skirmish(pack), SkirmishCatalogue):
        raise Http404
    with translation.override(language):
        typed = {"value": "", "text": _("Typed figures"), "extra": True}
        rows = {
            "units": [typed, *(_unit(unit, catalogue) for unit in catalogue.units.values())],
            "weapons": [typed, *map(_weapon, catalogue.weapons.values())],
        }
    return choices_response(rows, language)


def _unit(unit: Unit, catalogue: SkirmishCatalogue) -> dict[str, Any]:
    group = name_of(catalogue.factions[unit.faction]) if unit.faction else unit_kind_name(unit.kind)
    return _choice(unit, group, _("health %(health)s") % {"health": unit.health}, protection_text(unit))


def _weapon(weapon: Weapon) -> dict[str, Any]:
    figures = (damage_text(weapon.damage, weapon.damage_type), dice_text(dict(weapon.short.dice)))  # type: ignore[arg-type]
    return _choice(weapon, weapon_class_name(weapon.skill), *figures)


def _choice(entry: Unit | Weapon, *facts: str) -> dict[str, Any]:
    return {
        "value": entry.slug,
        "text": name_of(entry),
        "alias": " ".join(spellings(entry.name)),
        "facts": " · ".join(facts),
        "effects": " · ".join(describe(entry)),
    }
