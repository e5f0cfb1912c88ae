from typing import Any

from django.db import migrations


def describe_tokens(apps: Any, _editor: Any) -> None:
    """Tokens that exist already keep working, and can be listed and revoked."""
    for hashed in apps.get_model("knox", "AuthToken").objects.all():
        apps.get_model("accounts", "Token").objects.get_or_create(
            hashed=hashed, owner_id=hashed.user_id, name="schedviz user add", created_at=hashed.created
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_people_and_tokens")]

    operations = [migrations.RunPython(describe_tokens, migrations.RunPython.noop)]
