from django import template
from django.template import RequestContext

from core.pages.games import MAIN_GAME
from packs.menus import pack_name
from packs.models import Pack
from packs.preferred import preferred_pack

register = template.Library()


@register.simple_tag(takes_context=True)
def slug_in_use(context: RequestContext) -> str:
    return preferred_pack(context.request, context.get("game") or MAIN_GAME)


@register.simple_tag(takes_context=True)
def pack_in_use(context: RequestContext) -> str:
    """Return the name of the pack on which the header's links open."""
    pack = Pack.objects.filter(slug=slug_in_use(context)).first()
    return pack_name(pack) if pack else ""
