"""The packs that a visitor is offered: those that are listed, and their own."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from owners.device import device_of
from rules.models import Pack
from rules.packs.games import Game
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
    """`in_use` is the slug of a pack that the visitor has reached by its link."""
    offered = Q(access__listed=True) | Q(slug=in_use)
    if owner := device_of(request).owner:
        offered |= Q(access__owner=owner, access__deleted_at=None)
    packs = Pack.objects.filter(offered, game=game, access__removed_at=None).order_by("id")
    return [(pack.slug, pack_name(pack)) for pack in packs]
