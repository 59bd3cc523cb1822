"""The packs that a visitor is offered: those that are listed, and their own."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from owners.device import device_of
from rules.faults import Fault
from rules.models import Pack
from rules.packs.games import GAMES, Game
from rules.packs.shelf import Shelf, listed_packs, public_name
from rules.shapes import Names
from rules.wording.names import local


def own_packs(request: HttpRequest, game: Game = "heroes") -> QuerySet[Pack]:
    """Those that it has deleted too."""
    owner = device_of(request).owner
    return (
        Pack.objects.filter(game=game, access__owner=owner, access__removed_at=None) if owner else Pack.objects.none()
    )


def pack_name(pack: Pack) -> str:
    return local(Names.model_construct(en=pack.name_en, fr=pack.name_fr))


def pack_options(request: HttpRequest, in_use: str = "", game: Game = "heroes") -> list[tuple[str, str]]:
    """`in_use` is a pack that the visitor has reached by a link: its slug, or `slug@revision`."""
    offered = Q(pk__in=listed_packs())
    if owner := device_of(request).owner:
        offered |= Q(access__owner=owner, access__deleted_at=None)
    packs = Pack.objects.filter(offered, game=game, access__removed_at=None).order_by("id")
    options = {pack.slug: pack_name(pack) for pack in packs}
    if in_use and in_use.partition("@")[0] not in options:
        linked = Shelf().find_latest(GAMES[game], in_use)
        if not isinstance(linked, Fault):
            options[public_name(linked)] = local(linked.pack.name)
    return list(options.items())
