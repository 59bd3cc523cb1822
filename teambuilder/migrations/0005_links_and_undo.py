import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("owners", "0001_initial"),
        ("rules", "0005_natural_weapons"),
        ("teambuilder", "0004_share_maker"),
    ]

    operations = [
        migrations.AddField(
            model_name="share",
            name="from_api",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="share",
            name="team",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="shares",
                to="teambuilder.team",
            ),
        ),
        migrations.AddField(
            model_name="team",
            name="bin_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("deleted", "Deleted"),
                    ("overruled", "Overruled"),
                    ("unsaved", "Unsaved"),
                    ("replaced", "Replaced"),
                    ("before_repair", "Before Repair"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="team",
            name="undo",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="team",
            name="size",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="share",
            name="digest",
            field=models.CharField(db_index=True, max_length=64),
        ),
        migrations.AlterField(
            model_name="share",
            name="revision",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="shares", to="rules.revision"
            ),
        ),
        migrations.AddConstraint(
            model_name="share",
            constraint=models.UniqueConstraint(
                condition=models.Q(("from_api", True)), fields=("digest",), name="one_api_share"
            ),
        ),
    ]
