import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import vtt.rooms.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rooms", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Species",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, unique=True, verbose_name="name")),
                (
                    "speed",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Cats and rabbits have 1, equines and dragons −1, and most others 0.",
                        validators=[
                            django.core.validators.MinValueValidator(-9),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="speed",
                    ),
                ),
                (
                    "size",
                    models.CharField(
                        choices=[("small", "small"), ("medium", "medium"), ("big", "big")],
                        default="medium",
                        help_text="The big stay on their feet more often, and the small less.",
                        max_length=8,
                        verbose_name="size",
                    ),
                ),
            ],
            options={
                "verbose_name": "species",
                "verbose_name_plural": "species",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Weapon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, unique=True, verbose_name="name")),
            ],
            options={
                "verbose_name": "practice weapon",
                "verbose_name_plural": "practice weapons",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Bout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("state", models.JSONField()),
                ("began", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended", models.DateTimeField(db_index=True, null=True)),
                ("exhibition", models.BooleanField(default=False)),
                ("friendly", models.BooleanField(default=True)),
                ("best_of", models.PositiveSmallIntegerField(default=1)),
                ("score", models.JSONField()),
                ("next_die_at", models.DateTimeField()),
                ("declared", models.CharField(blank=True, max_length=8)),
                ("misses", models.PositiveSmallIntegerField(default=0)),
                ("clock_runs_out", models.DateTimeField(null=True)),
                ("seed", models.CharField(blank=True, editable=False, max_length=64)),
                ("commitment", models.CharField(blank=True, max_length=64)),
                (
                    "previous",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="sequel",
                        to="dojo.bout",
                    ),
                ),
                (
                    "room",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rooms.room"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_bot", models.BooleanField(default=False)),
                (
                    "key",
                    models.SlugField(
                        default=vtt.rooms.models.new_key, editable=False, max_length=32, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                ("inside", models.BooleanField(default=True)),
                ("sharpness_die", models.PositiveSmallIntegerField(null=True)),
                ("sharpness_day", models.DateField(null=True)),
                ("attacks_at_once", models.BooleanField(default=False)),
                ("defends_with", models.CharField(blank=True, max_length=8)),
                (
                    "person",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "species",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="dojo.species"),
                ),
                (
                    "weapon",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to="dojo.weapon"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        default=vtt.rooms.models.new_key, editable=False, max_length=32, unique=True
                    ),
                ),
                ("parry_or_dodge", models.BooleanField(default=True)),
                ("best_of", models.PositiveSmallIntegerField(default=1)),
                (
                    "waiting_in",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rooms.room",
                    ),
                ),
                (
                    "challenger",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="dojo.member"
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="dojo.member",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Instructor",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.SlugField(
                        default=vtt.rooms.models.new_key, editable=False, max_length=32, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("offered", "Offered"),
                            ("seated", "Seated"),
                            ("turned_down", "Turned Down"),
                        ],
                        default="offered",
                        max_length=12,
                    ),
                ),
                ("welcomed_by", models.JSONField(default=list)),
                (
                    "bout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="instructors",
                        to="dojo.bout",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("bout", "person"), name="one_offer_per_person"),
                    models.UniqueConstraint(
                        condition=models.Q(("standing", "seated")),
                        fields=("bout",),
                        name="one_instructor_per_duel",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Corner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.PositiveSmallIntegerField()),
                ("fighting", models.BooleanField(default=True)),
                ("summoned", models.BooleanField(default=True)),
                ("randomness", models.CharField(blank=True, max_length=64)),
                ("lapses", models.PositiveSmallIntegerField(default=0)),
                ("wants_rematch", models.BooleanField(default=False)),
                ("expected", models.FloatField()),
                ("won", models.BooleanField(null=True)),
                (
                    "bout",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="corners", to="dojo.bout"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="corners", to="dojo.member"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("bout", "side"), name="one_fighter_per_side"),
                    models.UniqueConstraint(
                        condition=models.Q(("fighting", True)), fields=("member",), name="one_duel_at_a_time"
                    ),
                ],
            },
        ),
    ]
