from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("dojo", "0002_furnish")]

    operations = [
        migrations.AddField("bout", "seed", models.CharField(blank=True, editable=False, max_length=64)),
        migrations.AddField("bout", "commitment", models.CharField(blank=True, max_length=64)),
        migrations.AddField("corner", "randomness", models.CharField(blank=True, max_length=64)),
    ]
