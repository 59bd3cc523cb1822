"""The tabs of the editor on a narrow screen, and those of the analysis. Each is a parameter of the address."""

from collections.abc import Mapping
from typing import Any

from core.pages.links import Pair

_TABS = {"pane": ("team", "set", "analysis"), "analysis": ("threats", "types", "speed", "roles")}  # the default first


def open_tab(name: str, params: Mapping[str, Any]) -> str:
    return next((tab for tab in _TABS[name] if tab == params.get(name)), _TABS[name][0])


def tab_pairs(params: Mapping[str, Any]) -> list[Pair]:
    """Return the parameters of the open tabs, but for defaults."""
    return [(name, tab) for name, tabs in _TABS.items() if (tab := open_tab(name, params)) != tabs[0]]
