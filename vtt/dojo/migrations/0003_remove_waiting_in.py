from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("dojo", "0002_furnish")]

    operations = [migrations.RemoveField(model_name="challenge", name="waiting_in")]
