from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connections


class Command(migrate.Command):
    """Refuses a new PostgreSQL database that is not in UTF-8. Every command that sets up a database calls this one."""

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
                self.stderr.write(f"{fault}, and restore a backup into it.")  # an existing site is only warned
        super().handle(*args, **options)
