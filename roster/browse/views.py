"""A pack's front page, its page of files and settings, its rules and its downloads."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from core.owners.device import device_of
from core.owners.recovery import needs_recovery_link
from core.pages.codes import random_code
from core.pages.link_previews import link_preview
from core.pages.links import absolute_url
from core.pages.responses import download
from core.wording.names import localized
from packs.canonical import pack_as_dict
from packs.changes import entries_of
from packs.link_previews import pack_preview
from packs.preferred import site_pack
from roster.browse.entries import card_list
from roster.browse.opened import OpenedPack, main_kind, pack_page
from roster.browse.unmodelled import unmodelled_entries
from roster.download import MEDIA_TYPES, pack_file
from roster.games import ROSTERS
from roster.tables.delimited import write_csv
from roster.tables.headers import sheet_label
from roster.tables.write import chart_rows, entry_rows, set_rows
from rules.catalogue import Catalogue


@require_safe
@pack_page
def front_page(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    """Show the pack's cards, or how to start if it has none yet."""
    return card_list(request, pack) if pack.catalogue.entries(main_kind(pack.game)) else _overview(request, pack)


@require_safe
@pack_page
def files(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    return _overview(request, pack)


def _overview(request: HttpRequest, pack: OpenedPack) -> HttpResponse:
    catalogue = pack.catalogue
    name_for_others = pack.ref if pack.access.shared_at else catalogue.pinned
    context = pack.context(
        "files",
        description=localized(catalogue.pack.description),
        counts=[(kind, _(label), len(catalogue.entries(kind))) for kind, label in pack.layout.kind_labels.items()],
        left_to_model=len(list(unmodelled_entries(catalogue))),
        name_for_others=name_for_others,
        link=absolute_url(request, "pack", name_for_others),
        link_preview=link_preview(request, lambda: pack_preview(catalogue)),
        opens_site=pack.is_maintained and site_pack(pack.game) == catalogue.slug,
        once=random_code(),
        needs_recovery_link=pack.can_edit and needs_recovery_link(device_of(request).owner),
    )
    return render(request, f"{ROSTERS[pack.game].templates}/overview.html", context)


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
