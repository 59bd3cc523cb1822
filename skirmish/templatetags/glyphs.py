"""Draws the skirmish game's terms and cards as icons, with `static/css/glyphs.css`."""

from collections.abc import Mapping

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from core.entry import PackEntry
from core.templatetags.icons import icon
from core.wording.names import name_of
from skirmish.engine.terms import COLOURS, DAMAGE_TYPES, Colour, DamageType, Ruler
from skirmish.icons import GLYPHS, card_icon
from skirmish.wording.effects import damage_text, dice_text
from skirmish.wording.terms import damage_type_name, ruler_name

register = template.Library()


@register.simple_tag
def glyph(term: str) -> SafeString:
    return icon(GLYPHS.get(term))


@register.simple_tag
def named_card(card: PackEntry) -> SafeString:
    return format_html("{} {}", icon(card_icon(card)), name_of(card))


def _with_words(words: str, drawing: SafeString) -> SafeString:
    """Return a drawing with its words, which are for screen readers, tooltips and paper."""
    html = '<span class="drawn" title="{0}"><span aria-hidden="true">{1}</span><span class="words">{0}</span></span>'
    return format_html(html, words, drawing)


@register.simple_tag
def die(colour: Colour) -> SafeString:
    return format_html('<i class="effect-die {}">{}</i>', colour, glyph(colour))


@register.simple_tag
def dice(counts: Mapping[Colour, int]) -> SafeString:
    drawing = format_html_join("", "{}", ((die(each),) for each in COLOURS for _die in range(counts.get(each, 0))))
    return _with_words(dice_text(counts), drawing or SafeString("–"))


@register.simple_tag
def damage(by_type: dict[DamageType, int]) -> SafeString:
    parts = ((name, glyph(name), amount) for name, amount in by_type.items())
    return _with_words(damage_text(by_type), format_html_join("", '<b class="dealt {}">{}{}</b>', parts))


@register.simple_tag
def ruler(colour: Ruler) -> SafeString:
    name = ruler_name(colour)
    return _with_words(name, format_html('<i class="ruler {}"></i>{}', colour, name.rpartition("\xa0")[2]))


@register.simple_tag
def damage_types() -> list[tuple[str, str]]:
    return [(name, damage_type_name(name)) for name in DAMAGE_TYPES]


@register.simple_tag
def glyph_legend() -> list[tuple[SafeString, str]]:
    names = {
        "health": _("Health"),
        "armor": _("Armor"),
        "suit": _("Suit’s endurance"),
        "luck": _("Luck tokens"),
        "skill": pgettext("a model's figure", "Skill"),
        **dict(damage_types()),
        "caps": _("Cost"),
    }
    dice_rows = [(die(colour), dice_text({colour: 1})) for colour in COLOURS]
    return [*((glyph(term), name) for term, name in names.items()), *dice_rows]
