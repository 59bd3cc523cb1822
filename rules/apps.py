from django.apps import AppConfig
from django.utils.translation import gettext_noop

from core.pages.games import GAME_PAGES, GamePages, Section, Tab

PAGES = GamePages(
    label=gettext_noop("6v6"),
    icon="crossed-swords",
    sections=(
        Section(
            "calculator",
            gettext_noop("Calculator"),
            "calculator",
            tabs=(
                Tab(gettext_noop("Damage"), "calculator"),
                Tab(gettext_noop("All heroes"), "roster"),
                Tab(gettext_noop("Reveal a build"), "reveal"),
            ),
        ),
        Section(
            "teams",
            gettext_noop("Teams"),
            "teams",
            tabs=(
                Tab(gettext_noop("My teams"), "teams"),
                Tab(gettext_noop("Import"), "import_team"),
                Tab(gettext_noop("My links"), "links"),
                Tab(gettext_noop("My data"), "devices"),
            ),
        ),
        Section(
            "battle",
            gettext_noop("Battle"),
            "new_battle",
            tabs=(
                Tab(gettext_noop("New battle"), "new_battle"),
                Tab(gettext_noop("Team against team"), "versus"),
            ),
        ),
        Section("packs", gettext_noop("Heroes"), "heroes"),
    ),
    path_roots=(),
    calculator_view="calculator",
    teams_view="teams",
    team_view="team",
    share_view="share",
    packs_view="packs",
    new_pack_view="new_pack",
    upload_pack_view="upload_new",
    my_teams=gettext_noop("My teams"),
    untitled_team=gettext_noop("Untitled team"),
    shared_team=gettext_noop("Shared team"),
    share_removed=gettext_noop("The site’s operator has removed this shared team."),
)


class RulesConfig(AppConfig):
    name = "rules"
    verbose_name = "Hero game"

    def ready(self) -> None:
        """Register the hero game with the apps that serve any game."""
        from packs.games import register_game
        from rules.admin_rows import sync_heroes
        from rules.catalogue import Catalogue
        from rules.columns import HERO_LAYOUT
        from rules.wording.faults import register_messages

        GAME_PAGES["heroes"] = PAGES
        register_game(Catalogue, HERO_LAYOUT, sync_heroes)
        register_messages()
