from django.apps import AppConfig


class RosterConfig(AppConfig):
    name = "roster"
    label = "workshop"  # stored databases and backups list its migrations under this label

    def ready(self) -> None:
        from roster.games import ROSTERS
        from roster.heroes import HERO_ROSTER

        ROSTERS["heroes"] = HERO_ROSTER
