"""What the pages' menus offer: the packs that a visitor may choose, and a picker's options as JSON."""

from collections.abc import Callable
from typing import Any

from django.db.models import Case, F, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from core.faults import Fault
from core.owners.device import device_of
from core.pages.controls import Control
from core.pages.fields import Fields
from core.schemas import Names
from core.wording.names import localized
from packs.catalogue import AnyCatalogue
from packs.games import GAMES
from packs.maintainers import maintained_by
from packs.models import Pack
from packs.preferred import is_public, remembered_slug
from packs.repository import PackRepository, public_name
from packs.versions import revision_status


def own_packs(request: HttpRequest, game: str = "heroes") -> QuerySet[Pack]:
    """Return the packs of one game that the visitor owns or maintains, including those that they have deleted."""
    if (owner := device_of(request).owner) is None:
        return Pack.objects.none()
    is_theirs = Q(access__owner=owner) | Q(pk__in=maintained_by(owner.pk))
    return Pack.objects.filter(is_theirs, game=game, access__removed_at=None)


def pack_name(pack: Pack) -> str:
    return localized(Names.model_construct(en=pack.name_en, fr=pack.name_fr))


def pack_options(request: HttpRequest, in_use: str = "", game: str = "heroes") -> list[tuple[str, str]]:
    """Return as menu options the public packs, the visitor's own, the one that they chose, and a link's: `in_use`."""
    offered = is_public(game) | Q(slug=remembered_slug(request, game), access__shared_at__isnull=False)
    packs = Pack.objects.filter(game=game, access__removed_at=None).order_by("id")
    if owner := device_of(request).owner:
        is_theirs = Q(access__owner=owner, access__deleted_at=None) | Q(pk__in=maintained_by(owner.pk))
        offered |= is_theirs
        has_draft = is_theirs & ~Q(draft=F("current"))
        packs = packs.annotate(unreleased=Case(When(has_draft, then="draft__digest")))
    options = {}
    for pack in packs.filter(offered):
        options[pack.slug] = pack_name(pack)
        if unreleased := getattr(pack, "unreleased", None):
            options[f"{pack.slug}@{unreleased}"] = _unreleased_name(pack_name(pack))
    if in_use and in_use.partition("@")[0] not in options:
        linked = PackRepository().find_latest(GAMES[game], in_use)
        if not isinstance(linked, Fault):
            options[public_name(linked)] = localized(linked.pack.name)
    slug, _at, digest = in_use.partition("@")
    name = options.get(slug) or options.get(in_use)
    if name and digest.isalnum() and revision_status(request, in_use).is_held:
        options[in_use] = _unreleased_name(name)
    return list(options.items())


def _unreleased_name(name: str) -> str:
    return _("%(pack)s (unreleased)") % {"pack": name}


def pack_control(request: HttpRequest, fields: Fields, catalogue: AnyCatalogue, current: AnyCatalogue) -> Control:
    """Return a calculator's menu of packs. If `catalogue` is older than `current`, both revisions are offered."""
    offered = pack_options(request, catalogue.pinned, catalogue.game)
    if revision_status(request, catalogue.pinned).is_held:
        return fields.control("pack", offered)
    options = []
    for slug, name in offered:
        if slug == catalogue.slug and catalogue.revision != current.revision:
            options.append((catalogue.pinned, _("%(pack)s (earlier revision)") % {"pack": name}))
        options.append((current.pinned if slug == catalogue.slug else slug, name))
    return fields.control("pack", options)


# How long a browser caches a picker's options. A revision never changes, but a release may reword its labels.
OPTIONS_MAX_AGE = 3600
# Past this many entries of a kind, a picker asks the server as one types, and a page lists only the first few.
MAX_OPTIONS, FIRST_OPTIONS = 300, 50


def choices_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a view of a picker's options, so that the browser caches its answer."""
    return require_safe(gzip_page(cache_control(private=True, max_age=OPTIONS_MAX_AGE)(view)))


def choices_response(content: Any, language: str) -> HttpResponse:
    tight = {"ensure_ascii": False, "separators": (",", ":")}
    return JsonResponse(content, safe=False, json_dumps_params=tight, headers={"Content-Language": language})
