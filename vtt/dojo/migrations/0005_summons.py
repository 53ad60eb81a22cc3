from django.apps.registry import Apps
from django.db import migrations


def add_the_room(apps: Apps, schema_editor: object) -> None:
    apps.get_model("rooms", "Room").objects.get_or_create(key="summons", kind="summons")


class Migration(migrations.Migration):
    dependencies = [("dojo", "0004_evenings")]

    operations = [migrations.RunPython(add_the_room, migrations.RunPython.noop)]
