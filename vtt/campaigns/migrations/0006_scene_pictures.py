from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_photos"),
    ]

    operations = [
        migrations.AddField(
            model_name="scene",
            name="backdrop",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Anywhere"),
                    ("office", "Office"),
                    ("bar", "Bar"),
                    ("cellar", "Cellar"),
                    ("square", "Snowy square"),
                    ("park", "Birch wood"),
                    ("road", "Highway"),
                    ("railway", "Railway"),
                    ("warehouse", "Warehouse"),
                    ("sewer", "Sewer"),
                    ("boilers", "Boiler room"),
                    ("ballroom", "Ballroom"),
                    ("archive", "Secret archive"),
                ],
                default="",
                max_length=24,
                verbose_name="backdrop",
            ),
        ),
        migrations.AddField(
            model_name="scene",
            name="picture",
            field=models.CharField(blank=True, editable=False, max_length=80),
        ),
    ]
