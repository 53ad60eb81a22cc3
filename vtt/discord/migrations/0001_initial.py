import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(blank=True, max_length=255)),
                ("language", models.CharField(max_length=16)),
                ("read_up_to", models.PositiveBigIntegerField()),
                ("test_due", models.BooleanField(default=True)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("held_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("failures", models.PositiveIntegerField(default=0)),
                (
                    "trouble",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("unreachable", "The server can't reach Discord. It will keep trying."),
                            ("failing", "Discord answers with an error. The server will keep trying."),
                            ("limited", "Discord has asked for a pause. The rolls will follow."),
                            (
                                "rejected",
                                "Discord turned down the last message. A forum channel needs a thread_id in the address.",
                            ),
                            (
                                "gone",
                                "Discord doesn't know this webhook. It was deleted, or its address was miscopied.",
                            ),
                            ("foreign", "The stored address isn't one of Discord's webhooks."),
                            ("orphaned", "The GM who connected it no longer runs this campaign."),
                        ],
                        max_length=16,
                    ),
                ),
                ("last_posted", models.DateTimeField(null=True)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhook",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "set_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
