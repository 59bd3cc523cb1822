import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("owners", "0001_initial"),
        ("teambuilder", "0003_warbands"),
    ]

    operations = [
        migrations.AddField(
            model_name="share",
            name="maker",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="shares",
                to="owners.owner",
            ),
        ),
    ]
