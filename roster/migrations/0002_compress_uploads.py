import zlib
from typing import Any

from django.db import migrations, models


def compress(apps: Any, schema_editor: Any) -> None:
    uploads = apps.get_model("workshop", "PendingUpload").objects.using(schema_editor.connection.alias)
    for pk in list(uploads.values_list("pk", flat=True)):
        uploads.filter(pk=pk).update(content=zlib.compress(uploads.get(pk=pk).text.encode()))


class Migration(migrations.Migration):
    dependencies = [("workshop", "0001_initial")]

    operations = [
        migrations.AddField("pendingupload", "content", models.BinaryField(default=b""), preserve_default=False),
        migrations.AddField("pendingupload", "source", models.CharField(blank=True, max_length=200)),
        migrations.RunPython(compress),
        migrations.RemoveField("pendingupload", "text"),
    ]
