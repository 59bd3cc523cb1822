from django.apps import AppConfig
from django.utils.translation import gettext_noop

from core.pages.games import GAME_PAGES, GamePages, Section, Tab

PAGES = GamePages(
    label=gettext_noop("Skirmish"),
    icon="rolling-dices",
    sections=(
        Section("calculator", gettext_noop("Calculator"), "skirmish"),
        Section(
            "teams",
            gettext_noop("Warbands"),
            "warbands",
            tabs=(
                Tab(gettext_noop("List"), "warbands"),
                Tab(gettext_noop("Versus"), "warband_versus"),
                Tab(gettext_noop("Import"), "import_warband"),
                Tab(gettext_noop("My links"), "links"),
                Tab(gettext_noop("My data"), "devices"),
            ),
        ),
        Section("packs", gettext_noop("Units"), "units"),
    ),
    path_roots=("skirmish", "warbands", "w"),
    calculator_view="skirmish",
    teams_view="warbands",
    team_view="warband",
    share_view="warband_share",
    packs_view="skirmish_packs",
    new_pack_view="new_skirmish_pack",
    upload_pack_view="upload_new_skirmish",
    my_teams=gettext_noop("My warbands"),
    untitled_team=gettext_noop("Untitled warband"),
    shared_team=gettext_noop("Shared warband"),
    share_removed=gettext_noop("The site’s operator has removed this shared warband."),
)


class SkirmishConfig(AppConfig):
    name = "skirmish"
    verbose_name = "Skirmish game"

    def ready(self) -> None:
        """Register the skirmish game with the apps that serve any game."""
        from packs.games import register_game
        from roster.games import ROSTERS
        from skirmish.packs.admin_rows import sync_skirmish
        from skirmish.packs.catalogue import SkirmishCatalogue
        from skirmish.packs.columns import SKIRMISH_LAYOUT
        from skirmish.roster.game import SKIRMISH_ROSTER
        from skirmish.warbands.store import store
        from skirmish.wording.faults import register_messages
        from teambuilder.common.store import STORES

        GAME_PAGES["skirmish"], ROSTERS["skirmish"], STORES["skirmish"] = PAGES, SKIRMISH_ROSTER, store
        register_game(SkirmishCatalogue, SKIRMISH_LAYOUT, sync_skirmish)
        register_messages()
