"""What differs between two revisions, in words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from rules.heroes.entries import PackHero
from rules.packs.canonical import plain_of
from rules.packs.catalogue import Catalogue, Kind
from rules.packs.cells import Effects, References, Words
from rules.packs.changes import Change, Plain, changes
from rules.packs.columns import COLUMNS, KIND_LABELS, NAME, NO_PASSIVE, NOUNS, OWN_COLUMNS, Column
from rules.packs.edits import plain_name
from rules.wording.effects import effect_text
from rules.wording.numbers import times
from rules.wording.terms import name_of

MAX_SHOWN = 500
VERBS = {
    "added": gettext_noop("New"),
    "removed": gettext_noop("Gone"),
    "changed": gettext_noop("Changed"),
    "reordered": gettext_noop("Reordered"),
}
_DEFAULTS = {"priority": 0, "strikes": [1], "rounding": "each_step", "unmodelled": False, "passive.unmodelled": False}


class Line(NamedTuple):
    label: str
    before: str
    after: str


def difference(old: Catalogue, new: Catalogue, only: tuple[Kind | None, str] | None = None) -> dict[str, Any]:
    """Removals come first, as they are what must not pass unseen."""
    found = [c for c in changes(plain_of(old.pack), plain_of(new.pack)) if only in (None, (c.kind, c.slug))]
    found.sort(key=lambda change: ("removed", "changed", "added", "reordered").index(change.verb))
    counts = [(verb, _(label), sum(change.verb == verb for change in found)) for verb, label in VERBS.items()]
    return {
        "counts": [row for row in counts if row[2]],
        "rows": [heading(change) | {"lines": list(lines_of(change, old, new))} for change in found[:MAX_SHOWN]],
        "more": len(found[MAX_SHOWN:]),
    }


def heading(change: Change) -> dict[str, Any]:
    noun = _("Pack") if change.kind is None else _((NOUNS if change.slug else KIND_LABELS)[change.kind])
    return {"verb": change.verb, "verb_name": _(VERBS[change.verb]), "noun": noun, "name": plain_name(change.name)}


def lines_of(change: Change, old: Catalogue, new: Catalogue) -> Iterator[Line]:
    if change.verb in ("removed", "reordered"):
        return
    before, after = _plain(change, old), _plain(change, new)
    for column in COLUMNS[change.kind] if change.kind else OWN_COLUMNS:
        was, now = column.get(before), column.get(after)
        if was == now or (not before and column is NAME and isinstance(now, str)):
            continue
        if isinstance(column.cell, References) and was and now and set(was) != set(now):
            kept = set(was) & set(now)
            for value, sign, catalogue in ((was, "−", old), (now, "+", new)):
                if others := [slug for slug in value if slug not in kept]:
                    yield Line(_(column.label), "", f"{sign} {_text(column, others, change, catalogue)}")
        else:
            yield Line(
                _(column.label), _text(column, was, change, old) if before else "", _text(column, now, change, new)
            )
    if before.get("only_for") != after.get("only_for") and {} in (before.get("only_for"), after.get("only_for")):
        yield Line(_("Who may hold it"), "", _("nobody") if after.get("only_for") == {} else _("changed"))
    for slug, attacker in new.types.items() if change.kind == "types" else ():
        was, now = (times(int(entry.get("takes", {}).get(slug, 1) * 100)) for entry in (before, after))
        if was != now:
            yield Line(_("Takes from %(type)s") % {"type": name_of(attacker)}, was if before else "", now)


def _plain(change: Change, catalogue: Catalogue) -> Plain:
    if change.kind is None:
        return catalogue.pack.model_dump(mode="json", exclude_defaults=True, include={c.key for c in OWN_COLUMNS})
    entry = catalogue.entries(change.kind).get(change.slug)
    return entry.model_dump(mode="json", exclude_defaults=True) if entry else {}


def _text(column: Column, value: Any, change: Change, catalogue: Catalogue) -> str:
    value = _DEFAULTS.get(column.key) if value is None else value
    if value in (None, []):
        return "–"
    if value == NO_PASSIVE:  # ours, unlike a name that its author wrote in two languages, of which either may change
        return plain_name(value)
    if isinstance(column.cell, Words):
        return f"{value['en']} / {value['fr']}" if isinstance(value, dict) else str(value)
    if isinstance(column.cell, Effects) and change.kind:
        entry: Any = catalogue.entries(change.kind)[change.slug]
        effects = (entry.passive if isinstance(entry, PackHero) else entry).effects
        return " ".join(effect_text(effect, catalogue, on_skill=change.kind == "skills") for effect in effects)
    return str(column.cell.write(value, catalogue))
