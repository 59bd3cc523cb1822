"""The list of packs, a pack's own page, its rules and its downloads."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from core.owners.device import device_of, personal
from core.owners.models import Key, Owner
from core.pages.codes import random_code
from core.pages.games import GAME_PAGES
from core.pages.link_previews import link_preview
from core.pages.links import absolute_url
from core.pages.responses import download
from core.wording.names import localized
from packs.canonical import pack_as_dict
from packs.changes import entries_of
from packs.link_previews import pack_preview
from packs.menus import own_packs, pack_name
from packs.models import Pack
from packs.preferred import is_public, preferred_pack, remember_pack, site_pack
from roster.browse.opened import OpenedPack, pack_page
from roster.browse.unmodelled import unmodelled_entries
from roster.download import MEDIA_TYPES, pack_file
from roster.games import ROSTERS
from roster.tables.delimited import write_csv
from roster.tables.headers import sheet_label
from roster.tables.write import chart_rows, entry_rows, set_rows
from rules.catalogue import Catalogue


@require_safe
@personal
def packs(request: HttpRequest, game: str = "heroes") -> HttpResponse:
    own, owner = list(own_packs(request, game).select_related("access").order_by("-id")), device_of(request).owner
    context = {
        "game": game,
        "section": "packs",
        "owner": owner,
        "new_pack_view": GAME_PAGES[game].new_pack_view,
        "own": [(pack, pack_name(pack)) for pack in own if not pack.access.deleted_at],
        "deleted": [(pack, pack_name(pack)) for pack in own if pack.access.deleted_at],
        "removed": _removed_names(owner, game) if owner else [],
        "listed": [(pack, pack_name(pack)) for pack in Pack.objects.filter(is_public(game)).order_by("id")],
        "needs_recovery_link": _needs_recovery_link(owner),
    }
    return render(request, "roster/browse/packs.html", context)


@require_safe
@personal
def pack_in_use(request: HttpRequest, game: str = "heroes") -> HttpResponse:
    return redirect("pack", preferred_pack(request, game))


@require_safe
@pack_page
def overview(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    catalogue = pack.catalogue
    name_for_others = pack.ref if pack.access.shared_at else catalogue.pinned
    context = pack.context(
        "overview",
        description=localized(catalogue.pack.description),
        counts=[(kind, _(label), len(catalogue.entries(kind))) for kind, label in pack.layout.kind_labels.items()],
        left_to_model=len(list(unmodelled_entries(catalogue))),
        name_for_others=name_for_others,
        link=absolute_url(request, "pack", name_for_others),
        link_preview=link_preview(request, lambda: pack_preview(catalogue)),
        opens_site=pack.is_maintained and site_pack(pack.game) == catalogue.slug,
        once=random_code(),
        needs_recovery_link=pack.can_edit and _needs_recovery_link(device_of(request).owner),
    )
    return render(request, f"{ROSTERS[pack.game].templates}/overview.html", context)


@require_POST
@pack_page
def use_pack(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    """Open the calculator on the pack, and remember it as the visitor's choice, which no mere link may do."""
    response = redirect(f"{reverse(GAME_PAGES[pack.game].calculator_view)}?pack={pack.play_ref}")
    return remember_pack(request, response, pack.game, pack.ref)


@require_safe
@pack_page
def rules(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    roster = ROSTERS[pack.game]
    return render(request, f"{roster.templates}/rules.html", pack.context("rules", **roster.rules_context()))


@require_safe
@pack_page
def download_pack(request: HttpRequest, pack: OpenedPack, suffix: str) -> HttpResponse:
    return download(pack_file(pack.catalogue, suffix), MEDIA_TYPES[suffix], pack.name, suffix)


@require_safe
@pack_page
def download_table(request: HttpRequest, pack: OpenedPack, kind: str) -> HttpResponse:
    catalogue, is_french = pack.catalogue, get_language() == "fr"
    if kind == "chart":
        label, rows = sheet_label("chart"), chart_rows(pack.of_game(Catalogue))
        rows = [["0,5" if is_french and cell == 0.5 else cell for cell in row] for row in rows]
    elif kind == "sets":
        label, rows = sheet_label("sets"), set_rows(catalogue, pack_as_dict(pack.of_game(Catalogue).pack))
    else:
        label = pack.layout.kind_labels[pack.kind_or_404(kind)]
        rows = entry_rows(catalogue, kind, entries_of(pack_as_dict(catalogue.pack), kind))
    # French spreadsheets expect semicolons.
    return download(write_csv(rows, ";" if is_french else ","), "text/csv; charset=utf-8", _(label), ".csv")


def _removed_names(owner: Owner, game: str) -> list[str]:
    """Return the names of this owner's packs that the operator has removed."""
    packs = Pack.objects.filter(game=game, access__in=owner.packs.filter(deleted_at=None).exclude(removed_at=None))
    return [pack_name(pack) for pack in packs.order_by("-id")]


def _needs_recovery_link(owner: Owner | None) -> bool:
    return owner is not None and not owner.keys.filter(kind=Key.Kind.RECOVERY).exists()
