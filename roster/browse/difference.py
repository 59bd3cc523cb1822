"""The differences between two revisions of a pack, in words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.icons.names import NAMES as ICON_NAMES
from core.schemas import JsonDict
from core.wording.names import name_of
from core.wording.numbers import times
from packs.canonical import pack_as_dict
from packs.catalogue import AnyCatalogue
from packs.cells import Lines, References, Words
from packs.changes import Change, changes
from packs.columns import ICON, NAME, Column
from packs.edits import plain_name
from packs.games import LAYOUTS
from roster.browse.set_changes import changed_sets
from rules.catalogue import Catalogue
from rules.cells import Effects
from rules.columns import NO_PASSIVE
from rules.engine.entries import PackHero
from rules.wording.effects import effect_text

MAX_SHOWN = 500
VERBS = {
    "added": gettext_noop("New"),
    "removed": gettext_noop("Gone"),
    "changed": gettext_noop("Changed"),
    "reordered": gettext_noop("Reordered"),
}
_DEFAULTS = {"priority": 0, "strikes": [1], "rounding": "each_step"}


class ChangedField(NamedTuple):
    label: str
    before: str
    after: str
    key: str  # the field's path in its entry, with dots

    @property
    def icons(self) -> list[str]:
        """The old and the new icon, to draw beside their names."""
        return [name if self.key == ICON.key and name in ICON_NAMES else "" for name in (self.before, self.after)]


def difference(
    old: AnyCatalogue,
    new: AnyCatalogue,
    only: tuple[str | None, str] | None = None,
    is_whole: bool = False,
    limit: int = MAX_SHOWN,
) -> dict[str, Any]:
    """Return the template context that lists the changes. Removals come first, so that they are not missed."""
    found = [c for c in changes(pack_as_dict(old.pack), pack_as_dict(new.pack)) if only in (None, (c.kind, c.slug))]
    found.sort(key=lambda change: ("removed", "changed", "added", "reordered").index(change.verb))
    counts = [(verb, _(label), sum(change.verb == verb for change in found)) for verb, label in VERBS.items()]
    shown = found if is_whole else found[:limit]
    return {
        "counts": [row for row in counts if row[2]],
        "rows": [
            change_heading(change, new.game) | {"lines": list(changed_fields(change, old, new))} for change in shown
        ],
        "more": len(found) - len(shown),
    }


def change_heading(change: Change, game: str) -> dict[str, Any]:
    layout = LAYOUTS[game]
    noun = _("Pack") if change.kind is None else _((layout.nouns if change.slug else layout.kind_labels)[change.kind])
    return {"verb": change.verb, "verb_name": _(VERBS[change.verb]), "noun": noun, "name": plain_name(change.name)}


def changed_fields(change: Change, old: AnyCatalogue, new: AnyCatalogue) -> Iterator[ChangedField]:
    if change.verb in ("removed", "reordered"):
        return
    before, after, layout = _changed_object(change, old), _changed_object(change, new), LAYOUTS[new.game]
    for column in layout.columns[change.kind] if change.kind else layout.own_columns:
        was, now = column.get(before), column.get(after)
        if was == now or (not before and column is NAME and isinstance(now, str)):
            continue
        if isinstance(column.cell, Lines) and not isinstance(column.cell, Effects) and was and now:
            was, now = _replaced_items(was, now)
        if isinstance(column.cell, References) and was and now and set(was) != set(now):
            common = set(was) & set(now)
            for value, sign, catalogue in ((was, "−", old), (now, "+", new)):
                if others := [slug for slug in value if slug not in common]:
                    yield ChangedField(
                        column.heading(), "", f"{sign} {_value_text(column, others, change, catalogue)}", column.key
                    )
        else:
            old_text = _value_text(column, was, change, old) if before else ""
            yield ChangedField(column.heading(), old_text, _value_text(column, now, change, new), column.key)
    if before.get("only_for") != after.get("only_for") and {} in (before.get("only_for"), after.get("only_for")):
        yield ChangedField(
            _("Who may hold it"), "", _("nobody") if after.get("only_for") == {} else _("changed"), "only_for"
        )
    if isinstance(old, Catalogue) and isinstance(new, Catalogue) and change.kind == "heroes":
        yield from (ChangedField(*line) for line in changed_sets(change.slug, old, new))
    for slug, attacker in new.entries("types").items() if change.kind == "types" else ():
        was, now = (times(int(entry.get("takes", {}).get(slug, 1) * 100)) for entry in (before, after))
        if was != now:
            label = _("Takes from %(type)s") % {"type": name_of(attacker)}
            yield ChangedField(label, was if before else "", now, f"takes.{slug}")


def _replaced_items(was: list[JsonDict], now: list[JsonDict]) -> tuple[list[JsonDict], list[JsonDict]]:
    """Return the items that were removed and those that were added, or both whole lists if none was replaced."""
    gone, new = [item for item in was if item not in now], [item for item in now if item not in was]
    return (gone, new) if gone and new else (was, now)


def _changed_object(change: Change, catalogue: AnyCatalogue) -> JsonDict:
    """Return the entry that a change is about, or the pack's own fields, as they are in this catalogue."""
    if change.kind is None:
        own = {column.key for column in LAYOUTS[catalogue.game].own_columns}
        return dict(catalogue.pack.model_dump(mode="json", exclude_defaults=True, include=own))
    entry = catalogue.entries(change.kind).get(change.slug)
    return entry.model_dump(mode="json", exclude_defaults=True) if entry else {}


def _value_text(column: Column, value: Any, change: Change, catalogue: AnyCatalogue) -> str:
    value = _DEFAULTS.get(column.key, column.default) if value is None else value
    if value in (None, []):
        return "–"
    if value == NO_PASSIVE:  # the site's own placeholder, so one language is enough
        return plain_name(value)
    if isinstance(column.cell, Words):
        return f"{value['en']} / {value['fr']}" if isinstance(value, dict) else str(value)
    if isinstance(column.cell, Effects) and isinstance(catalogue, Catalogue):
        entry: Any = catalogue.entries(change.kind)[change.slug]
        effects = (entry.passive if isinstance(entry, PackHero) else entry).effects
        return " ".join(effect_text(effect, catalogue, on_skill=change.kind == "skills") for effect in effects)
    return str(column.cell.write(value, catalogue)).replace("\n", " · ")
