import django.db.models.deletion
from django.db import migrations, models

import vtt.rooms.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slot", models.PositiveSmallIntegerField()),
                ("key", models.CharField(default=vtt.rooms.models.new_key, max_length=12)),
                ("changes", models.JSONField()),
                ("first_entry", models.PositiveBigIntegerField()),
                ("entry_count", models.PositiveIntegerField()),
                ("title", models.JSONField()),
                ("overrulable", models.BooleanField(default=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "slot"), name="one_step_per_slot")
                ],
            },
        ),
    ]
