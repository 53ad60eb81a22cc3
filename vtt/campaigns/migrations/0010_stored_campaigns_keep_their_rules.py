from typing import Any

from django.db import migrations


def keep_the_old_rules(apps: Any, schema_editor: Any) -> None:
    campaigns = apps.get_model("campaigns", "Campaign")._base_manager.using(schema_editor.connection.alias)
    campaigns.update(heckling=False, ruthless=True, searches_wait=False)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_effects")]

    operations = [migrations.RunPython(keep_the_old_rules, migrations.RunPython.noop)]
