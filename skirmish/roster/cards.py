"""Units as the cards that a pack opens on, and the stylesheet that colours them by faction."""

from collections.abc import Mapping
from typing import Any, get_args

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.entry import PackEntry
from core.pages.controls import Control
from core.templatetags.icons import icon_url
from core.wording.names import capitalized
from packs.menus import choices_view
from roster.browse.cards import CardFilter, Cards
from rules.display.icons import Emblem
from skirmish.choices import skirmish_catalogue
from skirmish.engine.entries import Unit
from skirmish.engine.terms import DAMAGE_TYPES, WEAPON_CLASSES, UnitKind
from skirmish.icons import GLYPHS, card_icon, emblem
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.roster.listing import ratings_of
from skirmish.wording.terms import damage_type_name, unit_kind_name, weapon_class_name


class UnitCards(Cards):
    template = "skirmish/roster/card.html"

    def __init__(self, catalogue: SkirmishCatalogue, given: Mapping[str, str]) -> None:
        kinds = {kind: capitalized(unit_kind_name(kind)) for kind in get_args(UnitKind)}
        classes = {each: capitalized(weapon_class_name(each)) for each in WEAPON_CLASSES}
        self._kind = next((kind for kind in kinds if kind == given.get("kind")), "")
        self._skill = next((each for each in classes if each == given.get("skill")), "")
        self.filters = [
            CardFilter(_("Kind"), Control("kind", self._kind, options=[("", _("Any kind")), *kinds.items()])),
            CardFilter(
                pgettext("of a model", "Skill"),
                Control("skill", self._skill, options=[("", _("Any weapon")), *classes.items()]),
            ),
        ]

    def keeps(self, entry: Unit) -> bool:
        return self._kind in ("", entry.kind) and (not self._skill or getattr(entry.skills, self._skill) is not None)

    def details(self, entry: Unit) -> dict[str, Any]:
        tested = {each: attribute for each in WEAPON_CLASSES if (attribute := getattr(entry.skills, each))}
        return {
            "unit": entry,
            "kind": capitalized(unit_kind_name(entry.kind)) * (entry.kind != "person"),
            "armor": list(zip(DAMAGE_TYPES, map(damage_type_name, DAMAGE_TYPES), ratings_of(entry), strict=True)),
            "skills": [
                (each, weapon_class_name(each), getattr(entry.attributes, name)) for each, name in tested.items()
            ],
        }

    @classmethod
    def faces(cls, catalogue: SkirmishCatalogue, entries: list[PackEntry]) -> list[Emblem]:
        return [emblem(unit, catalogue) for unit in entries]


@choices_view
def faction_colours(request: HttpRequest, pack: str) -> HttpResponse:
    """Serve the colour and the icon of each chip of a pack's pages: a weapon's class, or a faction."""
    catalogue = skirmish_catalogue(pack)
    rules = [f".chip.type-{each}{{--type-icon:url({icon_url(GLYPHS[each])})}}\n" for each in WEAPON_CLASSES]
    for slug, faction in catalogue.factions.items():
        icon = icon_url(card_icon(faction))
        rules.append(f".type-{slug},.chip.type-{slug}{{--type:{catalogue.colours[slug]};--type-icon:url({icon})}}\n")
    return HttpResponse("".join(rules), content_type="text/css")
