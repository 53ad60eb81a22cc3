from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_steps")]

    operations = [
        migrations.RenameField("handout", "picture_says", "picture_description"),
        migrations.AddField("play", "map_changes", models.PositiveIntegerField(default=0)),
        migrations.AddField(
            "scene",
            "rest",
            models.BooleanField(
                default=False,
                help_text="You restore every agent before the next fight, and the forecast counts on it.",
                verbose_name="the party rests here",
            ),
        ),
    ]
