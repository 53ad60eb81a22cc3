from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0004_deadline_set_at")]

    operations = [
        migrations.AddField("strike", "kind", models.CharField(blank=True, default="undone", max_length=16))
    ]
