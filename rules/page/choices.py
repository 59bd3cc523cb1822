"""What the pickers offer, and the pack's type colours. The browser fetches each once for a revision."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from core.entry import PackEntry
from core.pages.controls import Options
from core.wording.names import name_of
from packs.choices import FEW, MAX_AGE, MAX_SENT, choices_response, choices_view
from packs.names import spellings
from packs.repository import PackRepository
from rules.catalogue import Catalogue, Kind
from rules.engine.builds import may_hold
from rules.engine.entries import PackHero, PackItem, PackSkill, Trait
from rules.page.colours import colours_of
from rules.page.labels import hero_facts, skill_facts, type_chip
from rules.page.link import CUSTOM
from rules.wording.effects import describe
from rules.wording.terms import stat_change

PICKED_KINDS: tuple[Kind, ...] = ("heroes", "skills", "items", "traits")


def plain_options(catalogue: Catalogue, kind: Kind, first: Iterable[str] = ()) -> Options:
    return [*extra_options(kind), *few_options(catalogue, kind, first)]


def few_options(catalogue: Catalogue, kind: Kind, first: Iterable[str] = ()) -> Options:
    """All of them, unless they are too many for a page: then `first`, and a few more."""
    entries = catalogue.entries(kind)
    slugs: Iterable[str] = entries
    if is_searched(catalogue, kind):
        slugs = islice(dict.fromkeys(chain((slug for slug in first if slug in entries), islice(entries, FEW))), FEW)
    return [(slug, option_label(entries[slug])) for slug in slugs]


def is_searched(catalogue: Catalogue, kind: Kind) -> bool:
    return kind in PICKED_KINDS and len(catalogue.entries(kind)) > MAX_SENT


def extra_options(kind: Kind) -> Options:
    """Those that are no entry of the pack."""
    match kind:
        case "heroes":
            return [(CUSTOM, _("Custom hero"))]
        case "skills":
            return [("", _("No skill")), (CUSTOM, _("Custom skill"))]
        case "items":
            return [("", _("No item"))]
        case "traits":
            return [("", _("No trait"))]
        case "types":
            return [("", _("No type"))]
    return [("", _("No terrain"))]


def option_label(entry: PackEntry) -> str:
    name = name_of(entry)
    if isinstance(entry, Trait) and name != (change := stat_change(entry.up, entry.down)):
        return f"{name} ({change})"
    return name


@choices_view
def choices(request: HttpRequest, pack: str, language: str) -> HttpResponse:
    catalogue = _catalogue(pack)
    with translation.override(language):
        rows: dict[str, Any] = {
            kind: _extras(kind) + [_choice(e, catalogue) for e in catalogue.entries(kind).values()]
            for kind in PICKED_KINDS
            if not is_searched(catalogue, kind)
        }
    return choices_response(rows | {"search": reverse("search_choices", args=[pack, language])}, language)


@choices_view
def search_choices(request: HttpRequest, pack: str, language: str) -> HttpResponse:
    """The first matches of `q` among one `kind`. Those that suit `hero` come before the rest."""
    catalogue, kind = _catalogue(pack), next((kind for kind in PICKED_KINDS if kind == request.GET.get("kind")), None)
    if kind is None:
        raise Http404
    entries, text = catalogue.entries(kind), request.GET.get("q", "")[:100]
    slugs = catalogue.indexes[kind].search(text) if text.strip() else list(entries)
    if hero := catalogue.heroes.get(request.GET.get("hero", "")):
        suited = (
            {slug for slug, item in catalogue.items.items() if may_hold(hero, item)}
            if kind == "items"
            else set(hero.skills)
        )
        slugs.sort(key=lambda slug: slug not in suited)
    with translation.override(language):
        return choices_response(_extras(kind) + [_choice(entries[slug], catalogue) for slug in slugs[:FEW]], language)


@require_safe
@cache_control(private=True, max_age=MAX_AGE)
def type_colours(request: HttpRequest, pack: str) -> HttpResponse:
    rules = (f".type-{slug}{{--type:{colour}}}\n" for slug, colour in colours_of(_catalogue(pack)).items())
    return HttpResponse("".join(rules), content_type="text/css")


def _catalogue(pack: str) -> Catalogue:
    if isinstance(found := PackRepository().find(Catalogue, pack), Catalogue):
        return found
    raise Http404


def _extras(kind: Kind) -> list[dict[str, Any]]:
    return [{"value": value, "text": text, "extra": True} for value, text in extra_options(kind)]


def _choice(entry: PackEntry, catalogue: Catalogue) -> dict[str, Any]:
    text = option_label(entry)
    choice: dict[str, Any] = {"value": entry.slug, "text": text}
    if others := [name for name in spellings(entry.name) if name not in text]:
        choice["alias"] = others[0]
    if isinstance(entry, PackHero | PackSkill) and (chip := type_chip(entry.type, catalogue)):
        facts = hero_facts(entry) if isinstance(entry, PackHero) else skill_facts(entry)
        choice["typeAlias"] = " ".join(spellings(catalogue.types[entry.type].name))
        choice |= {"type": chip.slug, "typeName": chip.name, "facts": facts}
    if isinstance(entry, PackSkill | PackItem) and (sentences := describe(entry, catalogue)):
        choice["effects"] = " ".join(sentences)
    return choice
