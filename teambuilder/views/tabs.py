"""A team's two rows of tabs."""

TABS = {
    "pane": ("team", "set", "analysis"),  # the editor's, on a narrow screen; its field `tab` names the browser's tab
    "analysis": ("threats", "types", "speed", "roles"),
}
