from django.apps.registry import Apps
from django.db import migrations

SPECIES = [
    ("rabbit", 1, "medium"),
    ("cat", 1, "medium"),
    ("equine", -1, "big"),
    ("dragon", -1, "big"),
    ("mouse", 0, "small"),
    ("canine", 0, "medium"),
    ("fox", 0, "medium"),
    ("badger", 0, "medium"),
]
RACK = ["shortsword", "staff", "nunchaku", "fan"]
BOTS = [
    ("Little Squeak", "mouse", "fan"),
    ("Aunt Whiskers", "cat", None),
    ("Brother Burrow", "badger", "staff"),
    ("Old Smoky", "dragon", "nunchaku"),
    ("Miss Thistle", "rabbit", "staff"),
    ("Major Clover", "equine", "shortsword"),
    ("Madam Russet", "fox", "fan"),
    ("Uncle Biscuit", "canine", None),
    ("Cousin Crumb", "mouse", "nunchaku"),
    ("Granny Ember", "dragon", "fan"),
    ("Doctor Purr", "cat", "staff"),
    ("Young Bramble", "badger", "shortsword"),
    ("Hopscotch", "rabbit", "nunchaku"),
    ("Sly Sorrel", "fox", None),
    ("Deputy Fetch", "canine", "staff"),
]
ROOMS = ["hall", "lakeside"]


def furnish(apps: Apps, schema_editor: object) -> None:
    for name, speed, size in SPECIES:
        apps.get_model("dojo", "Species").objects.get_or_create(name=name, speed=speed, size=size)
    for name in RACK:
        apps.get_model("dojo", "Weapon").objects.get_or_create(name=name)
    for name, species, weapon in BOTS:
        apps.get_model("dojo", "Member").objects.get_or_create(
            is_bot=True,
            name=name,
            species=apps.get_model("dojo", "Species").objects.get(name=species),
            weapon=apps.get_model("dojo", "Weapon").objects.filter(name=weapon).first(),
        )
    for key in ROOMS:
        apps.get_model("rooms", "Room").objects.get_or_create(key=key, kind=key)


class Migration(migrations.Migration):
    dependencies = [("dojo", "0001_initial")]

    operations = [migrations.RunPython(furnish, migrations.RunPython.noop)]
