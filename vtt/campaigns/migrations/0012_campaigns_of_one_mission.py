from typing import Any

from django.db import migrations

PARTS = ("Scene", "Encounter", "Handout", "Counter", "Play")


def give_each_a_mission(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("campaigns", model)._base_manager.using(schema_editor.connection.alias)

    for pk, name, briefing in list(rows("Campaign").values_list("pk", "name", "briefing")):
        mission = rows("Mission").create(campaign_id=pk, title=name, briefing=briefing)
        for model in PARTS:
            rows(model).filter(campaign=pk).update(mission=mission)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0011_missions")]

    operations = [migrations.RunPython(give_each_a_mission)]
