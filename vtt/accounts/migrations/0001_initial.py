import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import vtt.accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                ("username", models.CharField(max_length=80, null=True, unique=True, verbose_name="name")),
                (
                    "is_host",
                    models.BooleanField(default=False, help_text="Runs this server.", verbose_name="host"),
                ),
                (
                    "is_gm",
                    models.BooleanField(
                        default=False, help_text="May make and prepare campaigns.", verbose_name="GM"
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Untick to switch them off. Their campaigns are kept.",
                        verbose_name="may sign in",
                    ),
                ),
                ("joined", models.DateTimeField(auto_now_add=True, verbose_name="joined")),
            ],
            options={
                "verbose_name": "person",
                "verbose_name_plural": "people",
            },
        ),
        migrations.CreateModel(
            name="Door",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sign_up_open", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="AccountLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=vtt.accounts.models.new_token, editable=False, max_length=32, unique=True
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[("host", "Host"), ("gm", "Gm"), ("password", "Password")], max_length=8
                    ),
                ),
                ("made", models.DateTimeField(auto_now_add=True)),
                ("expires", models.DateTimeField(null=True)),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
    ]
