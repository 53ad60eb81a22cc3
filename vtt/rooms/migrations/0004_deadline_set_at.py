from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("rooms", "0003_idempotency_key")]

    operations = [migrations.AddField("deadline", "set_at", models.DateTimeField(default=timezone.now))]
