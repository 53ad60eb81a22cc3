"""A picture on a character's token becomes the character's own: in the tables, the bin and undo steps."""

from typing import Any

from django.db import migrations
from django.db.models import F


def move_pictures(apps: Any, schema_editor: Any) -> None:
    binned = list(apps.get_model("campaigns.BinItem").objects.order_by("deleted"))
    steps = list(apps.get_model("table.Step").objects.all())
    tokens = apps.get_model("maps.Token").objects.exclude(character=None).exclude(picture="")

    # By character. Of several, the last wins: that of the open map, or else of the newest token.
    photos = {}
    for item in binned:
        for fields in _binned(item, "maps.token").values():
            if fields["character"] and fields["picture"]:
                photos[fields["character"]], fields["picture"] = fields["picture"], ""
    for some in (tokens.order_by("pk"), tokens.filter(map__scene__campaign__play__scene=F("map__scene"))):
        photos.update(some.values_list("character", "picture"))
    tokens.update(picture="")

    for pk, photo in photos.items():
        apps.get_model("campaigns.Character").objects.filter(pk=pk).update(photo=photo)
    for item in binned:
        for pk, fields in _binned(item, "campaigns.character").items():
            fields["photo"] = photos.get(pk, "")
            item.pictures = " ".join(sorted({*item.pictures.split(), fields["photo"]} - {""}))
        item.save(update_fields=["contents", "pictures"])
    for step in steps:
        if _move_within(step.changes):
            step.save(update_fields=["changes"])


def _binned(item: Any, model: str) -> dict[int, dict[str, Any]]:
    return {row["pk"]: row["fields"] for row in item.contents.get("rows", ()) if row["model"] == model}


def _move_within(changes: list[Any]) -> bool:
    """Undo compares a token that a step made with its row, and brings back a bear that a step deleted."""
    tokens = [before or after for model, _, before, after in changes if model == "maps.Token"]
    pictured = [token for token in tokens if token.get("character_id") and token.get("picture")]
    photos = {token["character_id"]: token["picture"] for token in pictured}
    for token in pictured:
        token["picture"] = ""
    for model, pk, before, after in changes:
        if model == "campaigns.Character" and pk in photos and after is None:
            before["photo"] = photos[pk]
    return bool(pictured)


class Migration(migrations.Migration):
    dependencies = [("maps", "0002_walls_hold"), ("campaigns", "0005_photos"), ("table", "0001_initial")]

    operations = [migrations.RunPython(move_pictures, migrations.RunPython.noop)]
