"""A sentence for each coded fault. Each game adds its own to these tables when Django starts."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from core.entry import Entry, MayBeUnmodelled, PackEntry
from core.faults import Fault
from core.pages.games import GAME_PAGES
from core.wording.cached_gettext import ngettext
from core.wording.names import name_of
from core.wording.numbers import all_of, one_of

# A longer list of faults helps nobody, and wording it would cost more than any calculation.
MAX_LISTED = 1000
_MAX_QUOTED = 80

# An untranslated template, or a function that returns the translated template for a fault.
Message = str | Callable[[Fault], str]

MESSAGES: dict[str, Message] = {
    # Reading a body or a file
    "json": gettext_noop("This is not valid JSON, at line %(line)s, column %(column)s."),
    "not_json_number": gettext_noop("%(given)s is not a JSON number."),
    "yaml": gettext_noop(
        "This is not valid YAML, at line %(line)s, column %(column)s (%(problem)s). If it looks right, look for a "
        "tab or a no-break space there or on the line above."
    ),
    "yaml_feature": gettext_noop("A pack cannot use YAML aliases, tags or compound keys; write the value out."),
    "yaml_documents": gettext_noop("A second document starts here; a file holds one pack."),
    "encoding": gettext_noop("This is not valid Unicode text; save or send it as UTF-8."),
    "empty_file": gettext_noop("The file is empty."),
    "empty_body": gettext_noop("The body is empty; send a JSON object."),
    "repeated_key": gettext_noop("This key is given twice; keep one."),
    "too_deep": gettext_noop("Values are nested more than %(limit)s deep."),
    "number_too_long": gettext_noop("A number has more than %(limit)s digits."),
    "too_many_values": gettext_noop("A request may hold %(limit)s values at most; send several smaller ones."),
    "pack_size": gettext_noop("A pack may take %(megabytes)s MB at most."),
    "too_many_packs": gettext_noop("One request may use %(limit)s packs or revisions at most."),
    "body_size": gettext_noop("A request may take %(megabytes)s MB at most."),
    # A value that does not fit its schema
    "invalid": gettext_noop("This value is not valid."),
    "missing": gettext_noop("This field is required."),
    "unknown_field": gettext_noop("There is no such field here."),
    "not_integer": gettext_noop("This must be a whole number."),
    "not_number": gettext_noop("This must be a number."),
    "not_boolean": gettext_noop("This must be true or false."),
    "not_text": gettext_noop("This must be text."),
    "not_list": gettext_noop("This must be a list."),
    "not_object": gettext_noop("This must be an object, with named fields."),
    "too_small": gettext_noop("This must be at least %(ge)s."),
    "too_large": gettext_noop("This must be at most %(le)s."),
    "out_of_range": gettext_noop("This must be from %(low)s to %(high)s."),
    "empty": gettext_noop("This cannot be empty."),
    "too_long": gettext_noop("This may have %(max_length)s characters at most."),
    "too_many": gettext_noop("This may have %(max_length)s entries at most."),
    "not_a_choice": gettext_noop("“%(given)s” is not one of: %(expected)s."),
    "repeated": gettext_noop("The same entry is named twice here."),
    "slug": gettext_noop("“%(given)s” is not a slug: use a to z, digits and single hyphens, as in flame-jet."),
    "color": gettext_noop('“%(given)s” is not a colour such as "#d9480f".'),
    "icon": gettext_noop("There is no icon named “%(given)s”."),
    "image": gettext_noop("An image must be an https address."),
    "one_line": gettext_noop("This must be one line, with no tab."),
    "control_character": gettext_noop("This holds a control character; remove it."),
    # Packs
    "format": gettext_noop("This release reads pack format 1, and this is format %(given)s."),
    "name_clash": gettext_noop(
        "“%(given)s” already names the entry “%(other)s”; case, accents and punctuation do not tell them apart."
    ),
    "game_changed": gettext_noop(
        "“%(given)s” is already a pack of the other game, and a pack cannot change game. Choose another slug."
    ),
    "unmodelled": gettext_noop("%(entry)s does something that is not modelled, so this result is not exact."),
    "pack_removed": gettext_noop("The site’s operator has removed this pack."),
    "pack_erased": gettext_noop("This pack has just been erased by its owner, so nothing was saved."),
    "edit_conflict": gettext_noop("Somebody else has changed this in the meantime."),
    "pack_busy": gettext_noop("This pack is being changed by too many at once. Try again."),
    "not_maintainer": gettext_noop("Nothing was saved: you no longer maintain this pack."),
    "name_taken": gettext_noop("“%(given)s” is already used in this pack. Choose another name."),
    "too_many_maintainers": gettext_noop("A pack may have %(limit)s maintainers at most, open invitations included."),
    "too_many_own_packs": gettext_noop("You may have %(limit)s packs at most, deleted ones included. Erase one first."),
    "too_many_revisions": gettext_noop(
        "One owner’s packs may hold %(limit)s revisions in all. To start afresh, copy this one and erase the original."
    ),
    "still_used": gettext_noop("%(entry)s still uses it."),
    # Spreadsheets
    "not_a_workbook": gettext_noop(
        "This file is damaged, or is not an .xlsx workbook. Save it as .xlsx or .csv, with no password."
    ),
    "workbook_size": gettext_noop("This workbook unpacks to far more than any pack needs, and is not read."),
    "table_size": gettext_noop("A table may have %(rows)s rows and %(columns)s columns at most."),
    "csv": gettext_noop("A quotation mark opens here and is not closed, or a cell is far too long."),
    "needs_pack": gettext_noop("This is a table and not a whole pack: say which pack it goes into."),
    "no_table": gettext_noop("No table is read. Choose what a sheet holds."),
    "table_twice": gettext_noop("The sheet “%(other)s” holds the same kind of table; keep one."),
    "two_tables": gettext_noop("Another table starts here. Leave out its rows, and send it apart."),
    "stat_unclear": gettext_noop("“%(given)s” could be speed or a special stat; write it in full."),
    "pack_values": gettext_noop("This file holds far more values than any pack needs, and is not read."),
    "column_twice": gettext_noop("Column %(other)s means the same; leave one out."),
    "column_missing": gettext_noop("New entries also need: %(labels)s. Choose the column that holds each."),
    "column_of_names": gettext_noop("Choose the one column that holds the names."),
    "row_numbers": gettext_noop("“%(given)s” is not a row’s number, or a span such as 10-12."),
    "row_twice": gettext_noop("Row %(other)s already gives this one."),
    "cell_date": gettext_noop("The spreadsheet made a date of this. Format the cell as text, and type it again."),
    "cell_error": gettext_noop(
        "This formula has no result. Mend it, or open the file in a spreadsheet and save it. If it is text that "
        "starts with + or -, type an apostrophe first."
    ),
    "cell_integer": gettext_noop("“%(given)s” is not a whole number."),
    "cell_signed": gettext_noop("“%(given)s” could be a change or a value; write the new value, with no sign."),
    "cell_thousands": gettext_noop("“%(given)s” could have decimals or thousands; write it with digits only."),
    "cell_strikes": gettext_noop(
        "“%(given)s” is not a number of strikes, a span such as 2-5, or a list such as 2 2 3."
    ),
    "cell_effect": gettext_noop("“%(given)s” is not an effect such as: when: turn_end, do: heal, percent: 6"),
    "cell_bonus": gettext_noop(
        "“%(given)s” is not a bonus such as “+1 Strength” or “aura: +1 green die with rifles”. Write one on each line, "
        "and any other rule under Description."
    ),
    "cell_special": gettext_noop(
        "“%(given)s” is not a special effect such as “2 bottles: on fire” or “1 star: +1 damage”. Write one on each "
        "line, and any other rule under Description."
    ),
    "cell_face": gettext_noop(
        "“%(given)s” is not a face such as “4”, “X”, “−1, 1 bottle” or “blank (×3)”. Write one on each line."
    ),
    "cell_strong_armor": gettext_noop("“%(given)s” gives another strong armor than column %(other)s; keep one."),
    "form_strong_armor": gettext_noop("“%(given)s” gives another strong armor than the field below; keep one."),
    # Teams and warbands
    "line_ignored": gettext_noop("“%(given)s” means nothing in this game, and is left out."),
    "share_removed": lambda fault: _(GAME_PAGES[fault.details["game"]].share_removed),
    "not_teams_file": gettext_noop(
        "This is not a file made by “Download all”. To bring in a team’s text, use “Import”."
    ),
    "teams_format": gettext_noop("This release reads format 1 of this file, and this is format %(given)s."),
    "damaged_teams_file": gettext_noop(
        "This file is damaged or cut short near its entry %(teams)s, or is not in UTF-8. Nothing was loaded."
    ),
    "file_size": gettext_noop("This file may take %(megabytes)s MB at most."),
    # The API itself
    "more_faults": gettext_noop("Faults not listed here: %(count)s."),
    "bad_request": gettext_noop("The request cannot be read; check its address and its Host header."),
    "no_route": gettext_noop("There is no such route; /api/v1/docs lists them."),
    "method": gettext_noop("This route answers %(allowed)s only."),
    "rate_limit": gettext_noop("Too many requests came from your address; try again in %(seconds)s s."),
    "database_unavailable": gettext_noop(
        "The site cannot use its database just now. What was saved before is safe; try again in a moment."
    ),
    "site_full": gettext_noop(
        "The site has no room left, so this was not saved. What was saved before is safe, and you can still delete."
    ),
    "address_full": gettext_noop(
        "One internet connection may store %(megabytes)s MB in %(days)s days, and yours has, so this was not saved. "
        "Erase a pack that you no longer need, or try again later."
    ),
    "server": gettext_noop("The server could not answer; try again later."),
}
# For the code `unknown`, by the kind of thing that was named.
UNKNOWN = {
    "packs": gettext_noop("No pack is called “%(given)s”."),
    "private_packs": gettext_noop("This pack is private. Ask its owner to share it, or for a link to one revision."),
    "revisions": gettext_noop("This pack has no revision “%(given)s”."),
}
_OTHER_GAME = {
    "heroes": gettext_noop("This pack is for the hero game, and a pack of the skirmish game is needed here."),
    "skirmish": gettext_noop("This pack is for the skirmish game, and a pack of the hero game is needed here."),
}
# For the code `too_complex`, by the part of the work that was stopped.
TOO_COMPLEX: dict[str, str] = {}
# How a detail is written into a sentence, by its key, where plain text will not do.
DETAIL_FORMATS: dict[str, Callable[[Any], str]] = {}


class HasEntries(Protocol):
    """The part of a pack's catalogue that is needed here: `core` may not import `packs`."""

    indexes: Mapping[str, Any]

    def entries(self, kind: str) -> Mapping[str, PackEntry]: ...


def fault_message(fault: Fault) -> str:
    return fill_template(_template(fault), fault)


def fill_template(template: str, fault: Fault) -> str:
    return template % {
        key: _format_detail(key, value) for key, value in fault.details.items() if f"%({key})" in template
    }


def fault_with_suggestions(fault: Fault, catalogue: HasEntries | None = None) -> str:
    """Return a fault's message with its “Did you mean…?”. With a catalogue, suggestions are names, not slugs."""
    names, kind = list(fault.suggestions), fault.details.get("kind", "")
    if catalogue and fault.code == "unknown" and kind in catalogue.indexes:
        names = [name_of(catalogue.entries(kind)[slug]) for slug in names]
    return with_suggestions(fault_message(fault), names)


def with_suggestions(message: str, suggestions: Sequence[str]) -> str:
    if not suggestions:
        return message
    return _("%(message)s Did you mean %(names)s?") % {"message": message, "names": one_of(suggestions)}


def _template(fault: Fault) -> str:
    details = fault.details
    match fault.code:
        case "unknown":
            return _(UNKNOWN[details["kind"]])
        case "other_game":
            return _(_OTHER_GAME[details["game"]])
        case "missing" if "expected" in details:
            return _("This field is required, and is one of: %(expected)s.")
        case "not_integer" | "not_number" if _is_quoted_number(details.get("given")):
            return _("This must be a number, not text: remove its quotation marks.")
        case "too_complex":
            return _(TOO_COMPLEX[details["part"]])
    message = MESSAGES[fault.code]
    return message(fault) if callable(message) else _(message)


def _is_quoted_number(value: Any) -> bool:
    return isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,20}(\.[0-9]+)?", value) is not None


def _format_detail(key: str, value: Any) -> str:
    if isinstance(value, Entry | MayBeUnmodelled):
        return name_of(value)
    if key in DETAIL_FORMATS:
        return DETAIL_FORMATS[key](value)
    if isinstance(value, dict | list):
        return "…"
    if isinstance(value, float) and key != "given":  # a limit, which pydantic gives as 0.0
        return f"{value:g}"
    text = json.dumps(value) if isinstance(value, bool | None) else str(value)
    return text if len(text) <= _MAX_QUOTED or key == "expected" else f"{text[:_MAX_QUOTED]}…"


def unmodelled_names(warnings: Iterable[Fault]) -> list[str]:
    return list(dict.fromkeys(name_of(fault.details["entry"]) for fault in warnings if fault.code == "unmodelled"))


def with_inexact_note(sentence: str, warnings: Iterable[Fault]) -> str:
    """Add the unmodelled entries to a result's sentence, since players copy it without the warnings."""
    if not (names := unmodelled_names(warnings)):
        return sentence
    return ngettext(
        "%(result)s (not exact: %(entries)s is not modelled)",
        "%(result)s (not exact: %(entries)s are not modelled)",
        len(names),
    ) % {"result": sentence, "entries": all_of(names)}
