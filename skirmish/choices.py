"""The choices of the skirmish pickers. Each card has tags, and a picker lists first the cards with its own tags."""

from collections.abc import Collection, Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from core.entry import PackEntry
from core.forms import Options
from core.templatetags.icons import icon_url
from core.wording.names import name_of
from packs.menus import FIRST_OPTIONS, MAX_OPTIONS, choices_response, choices_view
from packs.names import spellings
from packs.repository import PackRepository
from skirmish.engine.entries import Faction, Item, Kind, Leader, Mod, Unit, Weapon
from skirmish.engine.profile import printed_damage
from skirmish.engine.terms import WEAPON_CLASSES
from skirmish.icons import emblem
from skirmish.packs.catalogue import SkirmishCatalogue
from skirmish.wording.effects import damage_text, describe, dice_text, protection_text
from skirmish.wording.terms import unit_kind_name, weapon_class_name

BOUGHT_KINDS: tuple[Kind, ...] = ("units", "weapons", "armors", "power_armors", "mods", "items", "leaders")
_ANY = "*"  # the tag of a card that suits anything; no slug has this form


def tags_for_warband(faction: Faction | None) -> list[str]:
    """Return the tags of the units that suit a warband of this faction, the best first."""
    return [faction.slug, _ANY] if faction else []


def tags_for_unit(kind: Kind, unit: Unit) -> list[str]:
    """Return the tags of the leader cards, weapons or items that suit a unit."""
    if kind == "weapons":
        return [*(skill for skill in WEAPON_CLASSES if getattr(unit.skills, skill)), _ANY]
    return [tag for tag in (unit.faction if kind == "leaders" else unit.kind, _ANY) if tag]


def _tags(card: PackEntry) -> Collection[str]:
    match card:
        case Unit() | Leader():
            return [card.faction or _ANY]
        case Weapon():
            return [] if card.natural else [_ANY if card.mine else card.skill]
        case Mod():
            return card.fits
        case Item():
            return card.only_for or [_ANY]
    return []


def _suited_first(cards: Iterable[Any], suits: Collection[str]) -> list[Any]:
    wanted = set(suits)
    return sorted(cards, key=lambda card: wanted.isdisjoint(_tags(card)))


def _is_searched(catalogue: SkirmishCatalogue, kind: Kind) -> bool:
    return len(catalogue.entries(kind)) > MAX_OPTIONS


def plain_options(catalogue: SkirmishCatalogue, kind: Kind, suits: Collection[str]) -> Options:
    """Return a picker's options for a page without JavaScript: every card, unless there are too many."""
    limit = FIRST_OPTIONS if _is_searched(catalogue, kind) else None
    cards = _suited_first(catalogue.entries(kind).values(), suits)[:limit]
    return [
        (card.slug, " · ".join(filter(None, (name_of(card), caps_text(card.cost), _group(card, catalogue)))))
        for card in cards
    ]


def no_card_label(kind: Kind) -> str:
    if kind == "units":
        return _("Choose a unit")
    return _("Not the leader") if kind == "leaders" else pgettext("no card is chosen", "None")


def caps_text(cost: int) -> str:
    return ngettext("%(count)s cap", "%(count)s caps", cost) % {"count": cost}


def card_choice(card: PackEntry, catalogue: SkirmishCatalogue) -> dict[str, Any]:
    face = emblem(card, catalogue)
    picture = (
        {"face": icon_url(face.icon), "colour": face.colour}
        if isinstance(card, Unit)
        else {"icon": icon_url(face.icon)}
    )
    return {
        "value": card.slug,
        "text": name_of(card),
        **picture,
        "alias": " ".join(spellings(card.name)),
        "facts": " · ".join(_facts(card, catalogue)),
        "effects": " · ".join(describe(card)),
    }


def _facts(card: PackEntry, catalogue: SkirmishCatalogue) -> list[str]:
    match card:
        case Unit():
            group = name_of(catalogue.factions[card.faction]) if card.faction else unit_kind_name(card.kind)
            return [group, _("health %(health)s") % {"health": card.health}, protection_text(card)]
        case Weapon():
            dice = dice_text(dict(card.short.dice))  # type: ignore[arg-type]
            return [weapon_class_name(card.skill), damage_text(printed_damage(card)), dice]
        case Leader(faction=str(faction)):
            return [name_of(catalogue.factions[faction])]
    return []


def _group(card: PackEntry, catalogue: SkirmishCatalogue) -> str:
    if not isinstance(card, Unit):
        return ""
    return name_of(catalogue.factions[card.faction]) if card.faction else pgettext("units of no faction", "Neutral")


def _recruit_choices(catalogue: SkirmishCatalogue, kind: Kind, cards: Iterable[Any]) -> list[dict[str, Any]]:
    none = [] if kind == "units" else [{"value": "", "text": no_card_label(kind), "extra": True}]
    return none + [
        card_choice(card, catalogue)
        | {"cost": caps_text(card.cost), "tags": list(_tags(card)), "heading": _group(card, catalogue)}
        for card in cards
    ]


def skirmish_catalogue(pack: str) -> SkirmishCatalogue:
    if isinstance(found := PackRepository().find(SkirmishCatalogue, pack), SkirmishCatalogue):
        return found
    raise Http404


@choices_view
def recruits(request: HttpRequest, pack: str, language: str) -> HttpResponse:
    """Serve the warband editor's choices, fetched once for a revision. A very large kind is left to the search."""
    catalogue = skirmish_catalogue(pack)
    with translation.override(language):
        rows: dict[str, Any] = {
            kind: _recruit_choices(catalogue, kind, catalogue.entries(kind).values())
            for kind in BOUGHT_KINDS
            if not _is_searched(catalogue, kind)
        }
    return choices_response(rows | {"search": reverse("search_recruits", args=[pack, language])}, language)


@choices_view
def search_recruits(request: HttpRequest, pack: str, language: str) -> HttpResponse:
    """Serve the first cards of one `kind` that match `q`: an exact name, then those with a tag in `suits`."""
    catalogue, kind = skirmish_catalogue(pack), next((k for k in BOUGHT_KINDS if k == request.GET.get("kind")), None)
    if kind is None:
        raise Http404
    entries, index, text = catalogue.entries(kind), catalogue.indexes[kind], request.GET.get("q", "")[:100].strip()
    slugs, exact = (index.search(text), index.find(text)) if text else (list(entries), None)
    cards = _suited_first((entries[slug] for slug in slugs), request.GET.get("suits", "").split())
    cards.sort(key=lambda card: card.slug != exact)
    with translation.override(language):
        return choices_response(_recruit_choices(catalogue, kind, cards[:FIRST_OPTIONS]), language)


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
