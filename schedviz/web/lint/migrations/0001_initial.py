import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("snapshots", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredSurvey",
            fields=[
                (
                    "snapshot",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="snapshots.snapshot",
                    ),
                ),
                ("data", models.BinaryField()),
            ],
        ),
    ]
