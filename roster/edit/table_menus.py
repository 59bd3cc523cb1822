"""An uploaded table as the page shows it: its first rows under their menus, and the values that need one."""

import re
from itertools import islice

from django.http import QueryDict
from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from core.pages.responses import Context
from roster.menus import Menu, menu_key
from roster.tables.headers import sheet_label
from roster.tables.sheet import Sheet
from roster.upload import Upload

_MENU_FIELD = re.compile("[a-z-]+-[0-9a-f]{12}")
_FIRST_ROWS, _LAST_ROWS, _ROWS_OF_A_SORT = 5, 2, 20
_VALUES_SHOWN, _VALUES_UNFOLDED, _QUESTIONS_SHOWN = 100, 8, 10


def posted_answers(given: QueryDict) -> dict[str, str]:
    """Several boxes and a text field share the name of the rows to leave out."""
    return {name: ", ".join(filter(None, values)) for name, values in given.lists() if _MENU_FIELD.fullmatch(name)}


def menus_context(read: Upload) -> Context:
    if not read.grids:
        return {}
    menus, sheets = {menu.key: menu for menu in read.menus}, {sheet.grid.name: sheet for sheet in read.sheets}
    tables = [
        {"name": grid.name, "kind_menu": menus[key]}
        | (
            _table(sheets[grid.name], menus, read)
            if grid.name in sheets
            else {"sample": [", ".join(row.texts().values()) for row in grid.rows[:3]]}
        )
        for grid in read.grids
        if (key := menu_key("sheet", "", grid.name)) in menus
    ]
    is_plain = read.candidate and not read.notes and all(menu.value == menu.default for menu in read.menus)
    return {
        "tables": tables,
        "are_tables_folded": is_plain and len(tables) > 1,
        "value_groups": _value_groups(read, menus),
        "open_menus": read.questions[:_QUESTIONS_SHOWN],
    }


def _table(sheet: Sheet, menus: dict[str, Menu], read: Upload) -> Context:
    numbers = [row.number for row in sheet.rows]
    faulty = [number for number in numbers if (sheet.grid.name, number) in read.faulty_rows]
    shown = {*numbers[:_FIRST_ROWS], *numbers[-_LAST_ROWS:]}
    for notable in (faulty, sheet.doubtful, sheet.left_out):
        shown.update(sorted(notable)[:_ROWS_OF_A_SORT])
    skipped = menus.get(menu_key("skip-rows", sheet.content))
    parts = dict.fromkeys(re.findall(r"[^\s,;]+", skipped.value if skipped else ""))
    columns = [
        {
            "menu": menu,
            "header": sheet.headers.get(number) or _("column %(column)s") % {"column": get_column_letter(number)},
            "sample": ", ".join(islice(filter(None, (row.texts().get(number) for row in sheet.rows[:20])), 3)),
        }
        for number, menu in sheet.column_menus.items()
    ]
    rows = [
        {
            "number": str(row.number),
            "cells": [(row.texts().get(number, ""), menu.value) for number, menu in sheet.column_menus.items()],
            "is_left_out": row.number in sheet.left_out,
            "is_doubtful": row.number in sheet.doubtful,
            "is_in_span": row.number in sheet.left_out - sheet.doubtful and str(row.number) not in parts,
            "is_faulty": (sheet.grid.name, row.number) in read.faulty_rows,
            "follows_gap": index > 0 and numbers[index - 1] not in shown,
        }
        for index, row in enumerate(sheet.rows)
        if row.number in shown
    ]
    defaults = [menu for menu in menus.values() if (menu.topic, menu.scope) == ("default", sheet.content)]
    boxes = {str(number) for number in shown}
    return {
        "header_menu": sheet.header_menu,
        "direction_menu": menus.get(menu_key("chart-rows", sheet.content)),
        "inexact_menu": menus.get(menu_key("inexact-skills")) if sheet.content == "skills" else None,
        "columns": columns,
        "rows": rows,
        "skip_key": menu_key("skip-rows", sheet.content),
        "keep_key": menu_key("keep-rows", sheet.content),
        "other_skipped": ", ".join(part for part in parts if part not in boxes),
        "faulty": [str(number) for number in faulty],
        "defaults": defaults,
    }


def _value_groups(read: Upload, menus: dict[str, Menu]) -> list[Context]:
    """Group the menus of values by what they could be. Names of entries also have one menu for them all."""
    by_scope: dict[str, list[Menu]] = {}
    for menu in read.menus:
        if menu.topic == "value":
            by_scope.setdefault(menu.scope, []).append(menu)
    groups = []
    for scope, values in by_scope.items():
        for_all = menus.get(menu_key("unknown", "", scope))
        is_undecided = any(not menu.value for menu in values)
        is_chosen = any(menu.is_remembered or menu.value != menu.default for menu in values)
        is_of_use = for_all and (
            for_all.value != for_all.default or (len(values) > 1 and (for_all.value or is_undecided or is_chosen))
        )
        groups.append(
            {
                "label": _(sheet_label(scope)) if for_all else "",
                "for_all": for_all if is_of_use else None,
                "count": len(values),
                "menus": values[:_VALUES_SHOWN],
                "is_open": is_chosen or (is_undecided and len(values) <= _VALUES_UNFOLDED),
            }
        )
    return groups
