from django.apps.registry import Apps
from django.db import migrations


def give_duels_their_venues(apps: Apps, schema_editor: object) -> None:
    for tournament in apps.get_model("dojo_tournaments", "Tournament").objects.all():
        legs = apps.get_model("dojo_tournaments", "Leg").objects.filter(match__tournament=tournament)
        apps.get_model("dojo", "Bout").objects.filter(pk__in=legs.values("bout")).update(
            venue=tournament.room_id
        )


class Migration(migrations.Migration):
    dependencies = [("dojo_tournaments", "0002_evenings")]

    operations = [migrations.RunPython(give_duels_their_venues, migrations.RunPython.noop)]
