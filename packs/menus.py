"""The packs that a visitor is offered: those that are listed, and their own."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.faults import Fault
from core.owners.device import device_of
from core.pages.controls import Control
from core.pages.fields import Fields
from core.schemas import Names
from core.wording.names import local
from packs.catalogue import AnyCatalogue
from packs.games import GAMES
from packs.models import Pack
from packs.repository import PackRepository, listed_packs, public_name


def own_packs(request: HttpRequest, game: str = "heroes") -> QuerySet[Pack]:
    """Those that it has deleted too."""
    owner = device_of(request).owner
    return (
        Pack.objects.filter(game=game, access__owner=owner, access__removed_at=None) if owner else Pack.objects.none()
    )


def pack_name(pack: Pack) -> str:
    return local(Names.model_construct(en=pack.name_en, fr=pack.name_fr))


def pack_options(request: HttpRequest, in_use: str = "", game: str = "heroes") -> list[tuple[str, str]]:
    """`in_use` is a pack that the visitor has reached by a link: its slug, or `slug@revision`."""
    offered = Q(pk__in=listed_packs())
    if owner := device_of(request).owner:
        offered |= Q(access__owner=owner, access__deleted_at=None)
    packs = Pack.objects.filter(offered, game=game, access__removed_at=None).order_by("id")
    options = {pack.slug: pack_name(pack) for pack in packs}
    if in_use and in_use.partition("@")[0] not in options:
        linked = PackRepository().find_latest(GAMES[game], in_use)
        if not isinstance(linked, Fault):
            options[public_name(linked)] = local(linked.pack.name)
    return list(options.items())


def pack_control(request: HttpRequest, fields: Fields, catalogue: AnyCatalogue, current: AnyCatalogue) -> Control:
    """Return a calculator's menu of packs. If `catalogue` is older than `current`, both revisions are offered."""
    options = []
    for slug, name in pack_options(request, catalogue.pinned, catalogue.game):
        if slug == catalogue.slug and catalogue.revision != current.revision:
            options.append((catalogue.pinned, _("%(pack)s (earlier revision)") % {"pack": name}))
        options.append((current.pinned if slug == catalogue.slug else slug, name))
    return fields.control("pack", options)
