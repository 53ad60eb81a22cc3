import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0002_receipt_fingerprint")]

    operations = [
        migrations.RemoveField("room", "routine_writes"),
        migrations.AlterModelTable("receipt", "rooms_receipt"),
        migrations.RenameModel("Receipt", "IdempotencyKey"),
        migrations.AlterField(
            "idempotencykey",
            "room",
            models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="idempotency_keys",
                to="rooms.room",
            ),
        ),
    ]
