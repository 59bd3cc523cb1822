"""The calculators' menu of packs."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.pages.controls import Control
from packs.catalogue import AnyCatalogue
from packs.menus import pack_options
from rules.page.fields import Fields


def pack_control(request: HttpRequest, fields: Fields, catalogue: AnyCatalogue, current: AnyCatalogue) -> Control:
    """`current` is the latest revision of the pack in use. An earlier one that a link names is offered beside it."""
    options = []
    for slug, name in pack_options(request, catalogue.pinned, catalogue.game):
        if slug == catalogue.slug and catalogue.revision != current.revision:
            options.append((catalogue.pinned, _("%(pack)s (earlier revision)") % {"pack": name}))
        options.append((current.pinned if slug == catalogue.slug else slug, name))
    return fields.control("pack", options)
