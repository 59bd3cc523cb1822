"""How a hero's sets differ between two revisions, in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from core.schemas import Descriptions, Names
from core.wording.names import name_of
from packs.catalogue import by_slug
from rules.catalogue import Catalogue
from rules.display.labels import points_text
from rules.engine.entries import HeroSet


def changed_sets(hero: str, old: Catalogue, new: Catalogue) -> Iterator[tuple[str, str, str, str]]:
    """Yield a label, the text before and after, and the path, for each set that differs and for their order."""
    before, after = (by_slug(each.heroes[hero].sets) if hero in each.heroes else {} for each in (old, new))
    for slug, latest in (before | after).items():
        was, now = before.get(slug), after.get(slug)
        label, key = _("Set “%(name)s”") % {"name": name_of(latest)}, f"sets.{slug}"
        if was is None:
            yield label, "", f"+ {set_text(latest, new)}", key
        elif now is None:
            yield label, set_text(was, old), _("removed"), key
        elif was != now:
            fields = [field for field in HeroSet.model_fields if getattr(was, field) != getattr(now, field)]
            yield label, set_text(was, old, *fields), set_text(now, new, *fields), key
    # A new set that comes last changes no order.
    expected = [slug for slug in before | after if slug in after]
    if expected != list(after):
        old_order, new_order = (", ".join(map(name_of, each.values())) for each in (before, after))
        yield _("Order of the sets"), old_order, new_order, "sets"


def set_text(given: HeroSet, catalogue: Catalogue, *fields: str) -> str:
    """Write these fields of a set on one line, or else its build."""
    item, trait = catalogue.items.get(given.item or ""), catalogue.traits.get(str(given.trait))
    texts = {
        "name": _in_both_languages(given.name),
        "description": _in_both_languages(given.description),
        "item": name_of(item) if item else _("No item"),
        "trait": name_of(trait) if trait else _("No trait"),
        "points": points_text(given.points.by_stat()),
        "skills": ", ".join(name_of(catalogue.skills[slug]) for slug in given.skills) or _("No skill"),
    }
    return " · ".join(texts[field] for field in fields or ("item", "trait", "points", "skills"))


def _in_both_languages(text: str | Names | Descriptions | None) -> str:
    return (text or "–") if isinstance(text, str | None) else f"{text.en} / {text.fr}"
