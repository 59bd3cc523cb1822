import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("packs", "0002_maintainers_and_versions"),
    ]

    operations = [
        migrations.CreateModel(
            name="SitePack",
            fields=[
                ("game", models.CharField(max_length=20, primary_key=True, serialize=False)),
                (
                    "pack",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="site_pack", to="packs.pack"
                    ),
                ),
            ],
            options={
                "db_table": "rules_sitepack",
            },
        ),
    ]
