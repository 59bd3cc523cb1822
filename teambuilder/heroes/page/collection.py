"""My teams."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.translation import gettext_noop

from rules.packs.shelf import DEFAULT_PACK, Shelf
from teambuilder.heroes.page.listing import team_rows
from teambuilder.heroes.store import store
from teambuilder.heroes.team import Lineup
from teambuilder.models import Team
from teambuilder.page.collection import Collection


class Teams(Collection[Lineup]):
    store = store
    noun, template, default_pack, related = "team", "teambuilder/heroes/list.html", DEFAULT_PACK, "members"
    untitled, restored = gettext_noop("Untitled team"), gettext_noop("The team is back.")

    def _listing(self, teams: Iterable[Team]) -> dict[str, Any]:
        return {"rows": team_rows(teams)}

    def _blank(self, pack: str, typed: Mapping[str, Any]) -> Lineup:
        return Lineup(Shelf().require(pack), None, None, ())


my_teams = Teams()
