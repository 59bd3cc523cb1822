"""Both heroes and the field in words, for the sentence of a sequence or a duel."""

from collections.abc import Iterator, Sequence

from calculator.wording import hero_names
from core.wording.cached_gettext import gettext as _
from core.wording.cached_gettext import pgettext
from core.wording.names import name_of
from core.wording.numbers import signed
from rules.catalogue import Catalogue
from rules.display.labels import buff_text, points_text, shield_text
from rules.engine.scenario import Side
from rules.wording.terms import stat_name, status_name, turns_left


def distinct_names(sides: Sequence[Side]) -> tuple[str, str]:
    """Return both heroes' names, with their roles added in a mirror match."""
    first, second = hero_names([side.hero for side in sides])
    if first != second:
        return first, second
    return _("%(hero)s (attacker)") % {"hero": first}, _("%(hero)s (defender)") % {"hero": second}


def matchup_text(catalogue: Catalogue, sides: Sequence[Side], terrain: str | None, turns: int) -> str:
    """Return, for example, “30 SpA Keen Braise (burn) @ Coal vs Ronce in Bloom”."""
    names = hero_names([side.hero for side in sides])
    first, second = (side_text(catalogue, side, name) for side, name in zip(sides, names, strict=True))
    text = _("%(first)s vs %(second)s") % {"first": first, "second": second}
    if terrain is None:
        return text
    text += " " + _("in %(terrain)s") % {"terrain": name_of(catalogue.terrains[terrain])}
    left = turns_left(turns)
    return f"{text} ({left})" if turns < catalogue.terrains[terrain].turns else text


def side_text(catalogue: Catalogue, side: Side, name: str) -> str:
    build = [points_text(side.points)] if any(side.points.values()) else []
    if build := build + ([name_of(side.trait)] if side.trait else []):
        name = pgettext("word order", "%(build)s %(hero)s") % {"build": " ".join(build), "hero": name}
    if notes := list(_state_notes(catalogue, side)):
        name += f" ({', '.join(notes)})"
    if side.item:
        item = name_of(side.item)
        name += " @ " + (_("%(name)s spent") % {"name": item} if "item" in side.spent else item)
    return name


def _state_notes(catalogue: Catalogue, side: Side) -> Iterator[str]:
    yield from (f"{stat_name(stat)} {signed(stage)}" for stat, stage in side.stages.items())
    if side.hp < side.stats["hp"]:
        yield f"{side.hp}/{side.stats['hp']} {stat_name('hp')}"
    if side.shield:
        yield shield_text(side.shield)
    yield from (buff_text(slug, turns, catalogue) for slug, turns in side.buffs.items())
    if side.status != "none":
        yield status_name(side.status)
    if "passive" in side.spent:
        yield _("%(name)s spent") % {"name": name_of(side.hero.passive)}
    if side.exhausted:
        yield _("no uses left")
    if side.entering:
        yield _("entering")
    for slug, layers in side.hazards.items():
        yield name_of(catalogue.hazards[slug]) + (f" ×{layers}" if layers > 1 else "")
