"""Draws an icon. Each is a file of its own, so that a browser fetches only those shown, and only once."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
@cache
def icon_url(name: str) -> str:
    return static(f"vendor/game-icons/{name}.svg") + "#icon"


@register.simple_tag
@cache
def icon(name: str | None) -> SafeString:
    """Return an icon as large as the text, and in its colour. Screen readers skip it, so put words beside it."""
    if not name:
        return SafeString()
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}" /></svg>', icon_url(name))
