"""My teams."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.translation import gettext_noop

from packs.repository import PackRepository
from rules.catalogue import DEFAULT_PACK, Catalogue
from teambuilder.common.page.collection import Collection
from teambuilder.models import Team
from teambuilder.page.listing import team_rows
from teambuilder.store import store
from teambuilder.team import Lineup


class Teams(Collection[Lineup]):
    store = store
    noun, template, default_pack, related = "team", "teambuilder/list.html", DEFAULT_PACK, "members"
    untitled, restored = gettext_noop("Untitled team"), gettext_noop("The team is back.")

    def _listing(self, teams: Iterable[Team]) -> dict[str, Any]:
        return {"rows": team_rows(teams)}

    def _blank(self, pack: str, typed: Mapping[str, Any]) -> Lineup:
        return Lineup(PackRepository().require(Catalogue, pack), None, None, ())


my_teams = Teams()
