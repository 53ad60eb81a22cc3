from typing import Any

from django.db import migrations


def list_them(apps: Any, schema_editor: Any) -> None:
    """Each already has its deadline, in its table's room."""
    database = schema_editor.connection.alias
    campaigns = apps.get_model("campaigns", "Campaign")._base_manager.using(database)
    for campaign in campaigns.exclude(binned=None):
        apps.get_model("campaigns", "BinItem").objects.using(database).create(
            room_id=campaign.room_id,
            campaign=campaign,
            model="campaigns.campaign",
            row_id=campaign.pk,
            name=campaign.name,
            deleted=campaign.binned,
        )


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_bin_and_issued_links")]
    operations = [migrations.RunPython(list_them, migrations.RunPython.noop)]
