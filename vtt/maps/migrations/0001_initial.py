import django.db.models.deletion
from django.db import migrations, models

import vtt.rooms.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        ("rooms", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Map",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("picture", models.CharField(blank=True, max_length=64)),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("square", models.FloatField(default=100)),
                ("grid_x", models.FloatField(default=0)),
                ("grid_y", models.FloatField(default=0)),
                ("shows_grid", models.BooleanField(default=True)),
                (
                    "fog",
                    models.CharField(
                        choices=[
                            ("off", "No fog"),
                            ("painted", "Fog that I lift"),
                            ("sight", "Line of sight"),
                        ],
                        default="off",
                        max_length=8,
                    ),
                ),
                ("start_x", models.FloatField(default=0.5)),
                ("start_y", models.FloatField(default=0.5)),
                ("walls", models.JSONField(default=list)),
                ("doors", models.JSONField(default=list)),
                ("walls_stamp", models.CharField(default=vtt.rooms.models.new_key, max_length=12)),
                ("explored", models.BinaryField(default=b"")),
                ("explored_stamp", models.CharField(default=vtt.rooms.models.new_key, max_length=12)),
                (
                    "room",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rooms.room"
                    ),
                ),
                (
                    "scene",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="map", to="campaigns.scene"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Drawing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("author", models.CharField(max_length=40)),
                ("by_gm", models.BooleanField()),
                (
                    "ink",
                    models.CharField(
                        choices=[
                            ("red", "Red"),
                            ("gold", "Gold"),
                            ("blue", "Blue"),
                            ("white", "White"),
                            ("black", "Black"),
                        ],
                        max_length=8,
                    ),
                ),
                ("points", models.JSONField()),
                (
                    "map",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="drawings", to="maps.map"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=vtt.rooms.models.new_key, max_length=12)),
                ("number", models.PositiveSmallIntegerField(default=0)),
                ("x", models.FloatField()),
                ("y", models.FloatField()),
                ("size", models.PositiveSmallIntegerField(default=1)),
                ("picture", models.CharField(blank=True, max_length=80)),
                ("name", models.CharField(blank=True, max_length=80)),
                (
                    "art",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("crate", "Crate"),
                            ("barrel", "Barrel"),
                            ("car", "Car"),
                            ("honey", "Honey"),
                            ("bystander", "Bystander"),
                            ("mark", "Mark"),
                        ],
                        max_length=12,
                    ),
                ),
                ("hidden", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.character",
                    ),
                ),
                (
                    "foes",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.foes",
                    ),
                ),
                (
                    "map",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to="maps.map"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("map", "character"), name="one_token_per_character"),
                    models.UniqueConstraint(fields=("map", "foes", "number"), name="one_token_per_foe"),
                ],
            },
        ),
    ]
