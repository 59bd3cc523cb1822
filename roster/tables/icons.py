"""A table's column of icons. A community's own “Icon” column may hold addresses, emoji or pictures instead."""

from django.utils.translation import gettext as _

from packs.cells import IconName
from packs.columns import ICON, SLUG
from roster.tables.grid import Row
from roster.tables.sheet import Sheet

_CELL = IconName()


def without_foreign_icons(sheet: Sheet, guesses: dict[int, str], icon_columns: list[int]) -> dict[int, str]:
    """Keep, of the columns headed “Icon”, the first that names one of our icons.

    Pictures float over empty cells, so an empty column clears the icons only in a table with slugs, as ours are.
    """

    def is_ours(number: int) -> bool:
        cells = [row.cells[number] for row in sheet.rows if number in row.cells]
        is_cleared = not cells and SLUG.key in guesses.values()
        return is_cleared or any(isinstance(cell, str) and _CELL.is_known(cell) for cell in cells)

    others = {number: key for number, key in guesses.items() if number not in icon_columns}
    ours = next((number for number in icon_columns if number in guesses and is_ours(number)), None)
    return others if ours is None else others | {ours: ICON.key}


def is_icon_readable(row: Row, number: int) -> bool:
    """Tell whether a cell is empty or names an icon. Any other leaves its entry's icon as it is."""
    cell = row.cells.get(number, "")
    return isinstance(cell, str) and (_CELL.is_blank(cell) or _CELL.is_known(cell))


def note_unread_icons(sheet: Sheet, row: Row, number: int, takes_images: bool = False) -> None:
    """`row` is the header if the whole column is left out."""
    if row is not sheet.header:
        message = _("The site has no icon of this name, so the entry keeps the one it has.")
    elif takes_images:
        message = _(
            "This column names none of the site’s icons. If it holds https addresses, read it as Image address."
        )
    else:
        message = _("This column names none of the site’s icons, so it is not read.")
    sheet.report.note(sheet.at(row, number), message, "column" if row is sheet.header else "")
