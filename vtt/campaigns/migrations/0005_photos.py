from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_remove_play_map_changes"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="photo",
            field=models.CharField(blank=True, editable=False, max_length=80),
        ),
        migrations.AddField(
            model_name="character",
            name="photo_by",
            field=models.CharField(blank=True, editable=False, max_length=40),
        ),
        migrations.AddField(
            model_name="kind",
            name="photo",
            field=models.CharField(blank=True, editable=False, max_length=80),
        ),
    ]
