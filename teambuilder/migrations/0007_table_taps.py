from typing import Any

from django.db import migrations, models


def mark_format_1(apps: Any, schema_editor: Any) -> None:
    """An undo names the tap that it takes back, so each event gets an id."""
    for game in apps.get_model("teambuilder", "TableGame").objects.iterator(100):
        game.events_in_format_1 = len(game.events)
        game.events = [[*event, f"e{place}"] for place, event in enumerate(game.events)]
        game.taps = [[code, ""] for code in game.taps]
        game.save(update_fields=["events_in_format_1", "events", "taps"])


class Migration(migrations.Migration):
    dependencies = [("teambuilder", "0006_trace_shares")]

    operations = [
        migrations.AddField("tablegame", "events_in_format_1", models.PositiveIntegerField(default=0)),
        migrations.RunPython(mark_format_1),
    ]
