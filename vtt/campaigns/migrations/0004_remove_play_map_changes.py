from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_list_binned_campaigns")]

    operations = [migrations.RemoveField("play", "map_changes")]
