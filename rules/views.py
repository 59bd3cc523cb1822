"""Files that the browser fetches once for each pack revision: the pickers' choices and the types' colours and icons."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation

from core.entry import PackEntry
from core.templatetags.icons import icon_url
from packs.menus import FIRST_OPTIONS, choices_response, choices_view
from packs.names import spellings
from packs.repository import PackRepository
from rules.catalogue import Catalogue, Kind
from rules.display.colours import colours_of
from rules.display.icons import CATEGORY_ICONS, buff_icon, emblem, item_icon, type_icon
from rules.display.labels import hero_facts, is_name_only, skill_facts, type_chip
from rules.display.options import PICKED_KINDS, extra_options, is_searched, option_label
from rules.display.picks import offer_rows, set_offer
from rules.engine.builds import may_hold
from rules.engine.entries import Buff, PackHero, PackItem, PackSkill
from rules.sets import sets_of
from rules.wording.effects import describe


@choices_view
def choices(request: HttpRequest, pack: str, language: str) -> HttpResponse:
    """Return every picker's choices, except for the kinds that are searched on the server."""
    catalogue = _catalogue(pack)
    with translation.override(language):
        rows: dict[str, Any] = {
            kind: _extras(kind) + [_choice(e, catalogue) for e in catalogue.entries(kind).values()]
            for kind in PICKED_KINDS
            if not is_searched(catalogue, kind)
        }
    addresses = {name: reverse(f"{name}_choices", args=[pack, language]) for name in ("search", "set")}
    return choices_response(rows | addresses, language)


@choices_view
def search_choices(request: HttpRequest, pack: str, language: str) -> HttpResponse:
    """Return the first entries of a `kind` that match `q`. Those that suit `hero` come first."""
    catalogue, kind = _catalogue(pack), next((kind for kind in PICKED_KINDS if kind == request.GET.get("kind")), None)
    if kind is None:
        raise Http404
    entries, slugs = catalogue.entries(kind), _matches(request, catalogue, kind)
    if hero := catalogue.heroes.get(request.GET.get("hero", "")):
        suited = (
            {slug for slug, item in catalogue.items.items() if may_hold(hero, item)}
            if kind == "items"
            else set(hero.skills)
        )
        slugs.sort(key=lambda slug: slug not in suited)
    with translation.override(language):
        return choices_response(
            _extras(kind) + [_choice(entries[slug], catalogue) for slug in slugs[:FIRST_OPTIONS]], language
        )


@choices_view
def set_choices(request: HttpRequest, pack: str, language: str) -> HttpResponse:
    """Return the sets of the heroes that a picker lists: all of them, or those that a search for `q` gives."""
    catalogue = _catalogue(pack)
    slugs = _matches(request, catalogue, "heroes")[: FIRST_OPTIONS if is_searched(catalogue, "heroes") else None]
    heroes = [hero for slug in slugs if (hero := catalogue.heroes[slug]).sets]
    with translation.override(language):
        rows = offer_rows(set_offer(each) for hero in heroes for each in sets_of(catalogue, hero))
    return choices_response(rows, language)


@choices_view
def type_colours(request: HttpRequest, pack: str) -> HttpResponse:
    catalogue, rules = _catalogue(pack), []
    for slug, colour in colours_of(catalogue).items():
        # Each rule sets both, or a type with no icon would inherit that of a card around it.
        icon = f"url({icon_url(name)})" if (name := type_icon(catalogue.types[slug])) else "initial"
        rules.append(f".type-{slug}{{--type:{colour};--type-icon:{icon}}}\n")
    return HttpResponse("".join(rules), content_type="text/css")


def _catalogue(pack: str) -> Catalogue:
    if isinstance(found := PackRepository().find(Catalogue, pack), Catalogue):
        return found
    raise Http404


def _matches(request: HttpRequest, catalogue: Catalogue, kind: Kind) -> list[str]:
    text = request.GET.get("q", "")[:100]
    return catalogue.indexes[kind].search(text) if text.strip() else list(catalogue.entries(kind))


def _extras(kind: Kind) -> list[dict[str, Any]]:
    return [{"value": value, "text": text, "extra": True} for value, text in extra_options(kind)]


def _choice(entry: PackEntry, catalogue: Catalogue) -> dict[str, Any]:
    text = option_label(entry)
    choice: dict[str, Any] = {"value": entry.slug, "text": text}
    if others := [name for name in spellings(entry.name) if name not in text]:
        choice["alias"] = others[0]
    if (
        isinstance(entry, PackHero | PackSkill)
        and not is_name_only(entry)
        and (chip := type_chip(entry.type, catalogue))
    ):
        facts = hero_facts(entry) if isinstance(entry, PackHero) else skill_facts(entry)
        choice["typeAlias"] = " ".join(spellings(catalogue.types[entry.type].name))
        choice |= {"type": chip.slug, "typeName": chip.name, "facts": facts}
    if isinstance(entry, PackHero):
        choice["face"] = icon_url(emblem(entry).icon)
    elif isinstance(entry, PackItem | Buff):
        choice["icon"] = icon_url(item_icon(entry) if isinstance(entry, PackItem) else buff_icon(entry))
    elif isinstance(entry, PackSkill):
        choice["icon"] = icon_url(CATEGORY_ICONS[entry.category])
    if isinstance(entry, PackSkill | PackItem | Buff) and (sentences := describe(entry, catalogue)):
        choice["effects"] = " ".join(sentences)
    return choice
