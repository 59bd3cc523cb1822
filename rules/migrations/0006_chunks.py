from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rules", "0005_natural_weapons"),
    ]

    operations = [
        migrations.CreateModel(
            name="Chunk",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("data", models.BinaryField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="access",
            name="erase_after",
            field=models.DateTimeField(blank=True, db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="access",
            name="shared_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="pack",
            name="rows_digest",
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name="revision",
            name="chunk_ids",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="pack",
            name="chunks",
            field=models.ManyToManyField(related_name="packs", to="rules.chunk"),
        ),
    ]
