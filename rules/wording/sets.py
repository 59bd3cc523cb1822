"""What a set is called."""

from django.utils.translation import gettext as _

from core.wording.names import name_of
from rules.engine.entries import HeroSet, PackHero


def set_name(source: HeroSet | None) -> str:
    """`None` is the set that we make for a hero that has none."""
    return name_of(source) if source else _("Our set")


def set_title(hero: PackHero, source: HeroSet | None) -> str:
    return f"{name_of(hero)} · {set_name(source)}"
