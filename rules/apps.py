from django.apps import AppConfig
from django.utils.translation import gettext_noop

from core.pages.games import GAME_PAGES, GamePages, MenuLink

PAGES = GamePages(
    label=gettext_noop("Heroes"),
    header=(
        MenuLink(gettext_noop("Calculator"), "calculator", section="calculator"),
        MenuLink(gettext_noop("Teams"), "teams", section="teams"),
        MenuLink(gettext_noop("Battle"), "new_battle", section="battle"),
        MenuLink(gettext_noop("Packs"), "packs", section="packs"),
    ),
    footer=(
        MenuLink(gettext_noop("Reveal their build"), "reveal"),
        MenuLink(gettext_noop("Team against team"), "versus"),
        MenuLink(gettext_noop("Import a team"), "import_team"),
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
