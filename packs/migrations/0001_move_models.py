from django.db import migrations

from core.move_models import MoveModels


class Migration(migrations.Migration):
    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("rules", "0010_other_damage"),
        ("teambuilder", "0007_table_taps"),
        ("workshop", "0002_compress_uploads"),
    ]

    operations = [MoveModels("rules", ["chunk", "pack", "access", "revision", "publication"])]
