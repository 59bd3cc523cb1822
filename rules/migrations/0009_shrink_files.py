from typing import Any

from django.db import migrations


def shrink(apps: Any, schema_editor: Any) -> None:
    """Gives the room of the revisions' old texts back to the disk. A SQLite file then shrinks at each deletion too."""
    with schema_editor.connection.cursor() as cursor:
        if schema_editor.connection.vendor == "sqlite":
            cursor.execute("PRAGMA auto_vacuum=FULL")
            cursor.execute("VACUUM")
        else:
            cursor.execute("VACUUM FULL rules_revision")


class Migration(migrations.Migration):
    atomic = False  # VACUUM cannot run in a transaction
    dependencies = [("rules", "0008_drop_revision_text")]

    operations = [migrations.RunPython(shrink, migrations.RunPython.noop)]
