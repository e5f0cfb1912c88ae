from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="is_disposable",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="run",
            name="keeps_in_place",
            field=models.JSONField(default=list),
        ),
    ]
