import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import vtt.rooms.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Room",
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
                ("kind", models.CharField(max_length=16)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("routine_writes", models.PositiveBigIntegerField(default=0)),
                ("open_entries", models.PositiveBigIntegerField(default=0)),
                ("all_entries", models.PositiveBigIntegerField(default=0)),
                ("private_counts", models.JSONField(default=dict, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveBigIntegerField()),
                ("open_number", models.PositiveBigIntegerField(null=True)),
                ("code", models.CharField(max_length=40)),
                ("args", models.JSONField()),
                ("version", models.PositiveSmallIntegerField(default=1)),
                ("author", models.CharField(blank=True, max_length=40)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="rooms.room",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Deadline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("due", models.DateTimeField(db_index=True)),
                ("args", models.JSONField(default=dict)),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deadlines",
                        to="rooms.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Strike",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        serialize=False,
                        to="rooms.entry",
                    ),
                ),
                ("by", models.PositiveBigIntegerField()),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="strikes",
                        to="rooms.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("author", models.CharField(max_length=40)),
                ("key", models.CharField(max_length=64)),
                ("go_to", models.CharField(blank=True, max_length=200)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="rooms.room",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("room", "author", "key"), name="one_receipt_per_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="PrivateEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reader", models.CharField(max_length=40)),
                ("number", models.PositiveBigIntegerField()),
                ("before_number", models.PositiveBigIntegerField()),
                ("before_open_number", models.PositiveBigIntegerField()),
                ("code", models.CharField(max_length=40)),
                ("args", models.JSONField()),
                ("version", models.PositiveSmallIntegerField(default=1)),
                ("author", models.CharField(blank=True, max_length=40)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="private_entries",
                        to="rooms.room",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("room", "reader", "number"), name="one_private_entry_per_number"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("room", "number"), name="one_entry_per_number"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("room", "open_number"), name="one_entry_per_open_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="deadline",
            constraint=models.UniqueConstraint(fields=("room", "name"), name="one_deadline_per_name"),
        ),
        migrations.AddIndex(
            model_name="strike",
            index=models.Index(fields=["room", "by"], name="rooms_strik_room_id_d7e238_idx"),
        ),
    ]
