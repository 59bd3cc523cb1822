"""The calculators' menu of packs."""

from typing import cast

from django.http import HttpRequest
from django.utils.translation import gettext as _

from pages.controls import Control
from rules.packs.base import AnyCatalogue
from rules.packs.games import Game
from rules.page.fields import Fields
from rules.page.packs import pack_options


def pack_control(request: HttpRequest, fields: Fields, catalogue: AnyCatalogue, current: AnyCatalogue) -> Control:
    """`current` is the latest revision of the pack in use. An earlier one that a link names is offered beside it."""
    options = []
    for slug, name in pack_options(request, catalogue.pinned, cast(Game, catalogue.game)):
        if slug == catalogue.slug and catalogue.revision != current.revision:
            options.append((catalogue.pinned, _("%(pack)s (earlier revision)") % {"pack": name}))
        options.append((current.pinned if slug == catalogue.slug else slug, name))
    return fields.control("pack", options)
