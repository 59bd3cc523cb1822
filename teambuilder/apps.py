from django.apps import AppConfig


class TeambuilderConfig(AppConfig):
    name = "teambuilder"

    def ready(self) -> None:
        from teambuilder.common.store import STORES
        from teambuilder.store import store

        STORES["heroes"] = store
