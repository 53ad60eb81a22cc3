import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_rests"),
    ]

    operations = [
        migrations.AlterField(
            model_name="stock",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="stock",
                to="campaigns.campaign",
                verbose_name="campaign",
            ),
        ),
    ]
