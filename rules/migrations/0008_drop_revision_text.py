from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rules", "0007_fill_chunks")]

    operations = [
        migrations.RemoveIndex(model_name="revision", name="revision_size"),
        migrations.RemoveField(model_name="revision", name="text"),
    ]
