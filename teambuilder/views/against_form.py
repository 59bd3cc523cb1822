"""The fields that choose whom a team is analysed against. They work inside any form that keeps `against`."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.owners.device import device_of
from core.pages.controls import Control, FieldMessage
from core.pages.links import encode, own_hosts
from core.pages.responses import Context
from core.wording.names import name_of
from rules.catalogue import DEFAULT_PACK, Catalogue
from rules.display.icons import emblem
from rules.display.labels import SPREAD_NAMES
from rules.engine.suggest import SPREADS
from teambuilder.against import MAX_TEAMS, Against, ChosenTeam, find_chosen_team, pasted_reference
from teambuilder.common.text import faults_text
from teambuilder.samples import sample_options, sample_teams
from teambuilder.store import TEAM_LINKS, store
from teambuilder.text.read import read_pasted

_TEAMS_IN_MENU = 50
_FAULTS_SHOWN = 3


class AgainstForm:
    def __init__(
        self, request: HttpRequest, catalogue: Catalogue, params: Mapping[str, Any], own_key: str = ""
    ) -> None:
        """Read the choice, and apply what the visitor did to it. `own_key` is that of the team being analysed."""
        self._request, self._catalogue, self._own_key = request, catalogue, own_key
        before = Against.read(request, catalogue, params)
        self._removed = [team for team in before.teams if _removal_field(team) in params]
        self._teams = [team for team in before.teams if team not in self._removed]
        self._listed = before.teams
        self._menu, self._text = Control("against.add", ""), Control("against.text", params.get("against.text", ""))
        if reference := params.get("against.add"):
            self._add([reference], self._menu)
        if (
            params.get("against.paste")
            and self._text.value.strip()
            and self._add(read_references(request, catalogue, self._text), self._text)
        ):
            self._text.value = ""
        self.against = Against(catalogue, self._teams, before.spread)

    def _add(self, references: list[str], control: Control) -> bool:
        """Add the teams that can be used, and tell whether that was all of them. The control says why not."""
        reason = ""
        for reference in [*dict.fromkeys(references)][: MAX_TEAMS + 1]:
            if any(team.reference == reference for team in self._teams):
                continue
            if len(self._teams) == MAX_TEAMS:
                reason = _("There is room for %(count)s teams. Remove one first.") % {"count": MAX_TEAMS}
            elif (team := find_chosen_team(self._request, self._catalogue, reference)).builds:
                self._teams.append(team)
            else:
                reason = team.full_warning
        if reason:
            control.message = FieldMessage("error", reason)
        return bool(references) and not reason

    def context(self) -> Context:
        against = self.against
        spreads = [("", _("Its sets")), *((name, _(SPREAD_NAMES[name])) for name in SPREADS)]
        if own := self._own_teams():
            self._menu.options = [("", _("Choose…")), *own]
        return {
            "label": against.label,
            "value": dict(against.pairs).get("against", ""),
            "teams": [self._row(team) for team in [*self._listed, *(t for t in self._teams if t not in self._listed)]],
            "warnings": against.warnings,
            "menu": self._menu,
            "text": self._text,
            "spread": not against.teams and Control("spread", against.spread or "", options=spreads),
            "is_open": bool(self._menu.message or self._text.message or self._text.value or self._removed),
        }

    def _row(self, team: ChosenTeam) -> Context:
        """A team that was just removed keeps its row, so that a second tap cannot land on the next team's button."""
        is_removed = team not in self._teams
        return {
            "name": team.name,
            "heroes": [(name, emblem(b.hero)) for b in team.builds for name in [name_of(b.hero)]],
            "is_removed": is_removed,
            "set": encode([("against.add", team.reference) if is_removed else (_removal_field(team), 1)]),
        }

    def _own_teams(self) -> list[tuple[str, str]]:
        own = store.menu_options(device_of(self._request).owner, self._catalogue.slug)[:_TEAMS_IN_MENU]
        taken = {self._own_key, *(team.reference for team in self._teams)}
        samples = sample_options(sample_teams()) if self._catalogue.slug == DEFAULT_PACK else []
        return [(key, name) for key, name in (*own, *samples) if key not in taken]


def read_references(request: HttpRequest, catalogue: Catalogue, control: Control) -> list[str]:
    """Return the references of the share links in a field, or else of the team that it spells out."""
    text, hosts = control.value, own_hosts(request)
    words = text.split(maxsplit=500)[:500]
    if codes := [code.lower() for word in words if (code := TEAM_LINKS.code_in(word, hosts))]:
        return codes
    lineup, errors, warnings = read_pasted(text, catalogue, hosts)
    if errors or not lineup.members or lineup.catalogue.slug != catalogue.slug:
        reason = faults_text(errors or warnings, lineup.catalogue, _FAULTS_SHOWN)
        reason = reason or _("It is a team of another pack, so it is left out.")
        control.message = FieldMessage("error", reason)
        return []
    if warnings:
        control.message = FieldMessage("note", faults_text(warnings, lineup.catalogue, _FAULTS_SHOWN))
    return [pasted_reference(lineup)]


def _removal_field(team: ChosenTeam) -> str:
    """Each team has its own, so that two quick removals both count."""
    return f"against.remove.{team.reference}"
