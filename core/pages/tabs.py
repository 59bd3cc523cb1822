"""Which of a page's tabs are open. Each row of tabs is a parameter of the address: see static/js/tabs.js."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class OpenTabs(NamedTuple):
    by_row: dict[str, str]
    params: dict[str, str]  # what an address needs in order to open them


def open_tabs(rows: Mapping[str, tuple[str, ...]], params: Mapping[str, Any], **defaults: str) -> OpenTabs:
    """Read the parameters. A row opens on its first tab, unless `defaults` names another."""
    usual = {row: defaults.get(row, tabs[0]) for row, tabs in rows.items()}
    asked = {row: params[row] for row, tabs in rows.items() if params.get(row) in tabs}
    return OpenTabs(usual | asked, {row: tab for row, tab in asked.items() if tab != usual[row]})
