from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connections


class Command(migrate.Command):
    """Every command that sets up a database passes through this one."""

    def handle(self, *args: Any, **options: Any) -> None:
        database = connections[options["database"]]
        if database.vendor == "postgresql":
            with database.cursor() as cursor:
                cursor.execute("SHOW server_encoding")
                [encoding] = cursor.fetchone()
            if encoding != "UTF8":
                fault = (
                    f"The database {database.settings_dict['NAME']} is in {encoding}, which cannot hold every name: "
                    "make one with `createdb -T template0 -E UTF8 --locale=C.UTF-8`"
                )
                if "rules_pack" not in database.introspection.table_names():
                    raise CommandError(f"{fault}.")
                self.stderr.write(f"{fault}, and restore a backup into it.")  # a site that runs is not stopped
        super().handle(*args, **options)
