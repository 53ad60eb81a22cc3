import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import vtt.accounts.models
import vtt.rooms.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rooms", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("blurb", models.CharField(blank=True, max_length=200, verbose_name="in one line")),
                (
                    "briefing",
                    models.TextField(
                        blank=True,
                        help_text="Players read this when they join.",
                        max_length=100000,
                        verbose_name="briefing",
                    ),
                ),
                (
                    "notes",
                    models.TextField(
                        blank=True,
                        help_text="Only GMs see these.",
                        max_length=100000,
                        verbose_name="secret notes",
                    ),
                ),
                (
                    "party_size",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="The forecast assumes this many, until players join.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(12),
                        ],
                        verbose_name="agents expected",
                    ),
                ),
                (
                    "table_rules",
                    models.TextField(
                        blank=True,
                        help_text="Shown to everyone at the table.",
                        max_length=100000,
                        verbose_name="other house rules",
                    ),
                ),
                (
                    "equal_succeeds",
                    models.BooleanField(
                        default=False,
                        help_text="As written, a target of 4 needs a 1, 2 or 3. Many tables let the 4 succeed too.",
                        verbose_name="an equal roll succeeds",
                    ),
                ),
                (
                    "bonuses_stack",
                    models.BooleanField(
                        default=False,
                        help_text="As written, only the better of the two counts.",
                        verbose_name="skill and item add up",
                    ),
                ),
                (
                    "bears_answer",
                    models.BooleanField(
                        default=True, verbose_name="bears dodge and take wounds by themselves"
                    ),
                ),
                (
                    "bears_play",
                    models.BooleanField(default=False, verbose_name="bears take their turns by themselves"),
                ),
                (
                    "archived",
                    models.BooleanField(
                        default=False, help_text="Kept, but out of the way.", verbose_name="archived"
                    ),
                ),
                (
                    "invitation",
                    models.CharField(
                        default=vtt.accounts.models.new_token, editable=False, max_length=32, unique=True
                    ),
                ),
                (
                    "onlookers",
                    models.CharField(
                        default=vtt.accounts.models.new_token, editable=False, max_length=32, unique=True
                    ),
                ),
                ("made", models.DateTimeField(auto_now_add=True, verbose_name="made")),
                ("binned", models.DateTimeField(editable=False, null=True)),
                (
                    "gms",
                    models.ManyToManyField(
                        related_name="campaigns", to=settings.AUTH_USER_MODEL, verbose_name="GMs"
                    ),
                ),
                (
                    "room",
                    models.OneToOneField(
                        editable=False, on_delete=django.db.models.deletion.CASCADE, to="rooms.room"
                    ),
                ),
            ],
            options={
                "verbose_name": "campaign",
                "verbose_name_plural": "campaigns",
                "ordering": ["-made"],
            },
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "power",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="Power",
                    ),
                ),
                (
                    "speed",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="Speed",
                    ),
                ),
                (
                    "charm",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="Charm",
                    ),
                ),
                (
                    "dbk",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="DBK",
                    ),
                ),
                ("key", models.CharField(default=vtt.rooms.models.new_key, editable=False, max_length=12)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("power_skill", models.CharField(blank=True, max_length=80, verbose_name="Power skill")),
                ("speed_skill", models.CharField(blank=True, max_length=80, verbose_name="Speed skill")),
                ("charm_skill", models.CharField(blank=True, max_length=80, verbose_name="Charm skill")),
                ("dbk_skill", models.CharField(blank=True, max_length=80, verbose_name="DBK skill")),
                (
                    "portrait",
                    models.CharField(
                        choices=[
                            ("agents/1", "Fur hat"),
                            ("agents/2", "Dark glasses"),
                            ("agents/3", "Babushka"),
                            ("agents/4", "Boffin"),
                            ("agents/5", "Ballerina"),
                            ("agents/6", "Colonel"),
                            ("agents/7", "Eye patch"),
                            ("agents/8", "Wrestler"),
                        ],
                        default="agents/1",
                        max_length=20,
                        verbose_name="portrait",
                    ),
                ),
                (
                    "story",
                    models.TextField(
                        blank=True,
                        help_text="Players read this when they choose an agent.",
                        max_length=100000,
                        verbose_name="story",
                    ),
                ),
                (
                    "notes",
                    models.TextField(
                        blank=True,
                        help_text="Only GMs see these.",
                        max_length=100000,
                        verbose_name="secret notes",
                    ),
                ),
                ("claimable", models.BooleanField(default=True, verbose_name="players can claim")),
                ("at_table", models.BooleanField(default=False, editable=False, verbose_name="at the table")),
                ("hidden", models.BooleanField(default=False, editable=False)),
                ("extra", models.BooleanField(default=False, editable=False)),
                ("wounds", models.JSONField(default=dict, editable=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cast",
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Agent",
            fields=[],
            options={
                "verbose_name": "agent",
                "verbose_name_plural": "agents",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("campaigns.character",),
        ),
        migrations.CreateModel(
            name="Bear",
            fields=[],
            options={
                "verbose_name": "bear",
                "verbose_name_plural": "bears",
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("campaigns.character",),
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=vtt.rooms.models.new_key, editable=False, max_length=12)),
                ("position", models.PositiveIntegerField(default=0, editable=False)),
                ("title", models.CharField(max_length=80, verbose_name="title")),
                (
                    "ambush",
                    models.BooleanField(
                        default=False, help_text="The bears go first in every round.", verbose_name="ambush"
                    ),
                ),
                (
                    "notes",
                    models.TextField(
                        blank=True,
                        help_text="Only GMs see these.",
                        max_length=100000,
                        verbose_name="secret notes",
                    ),
                ),
                (
                    "bears",
                    models.ManyToManyField(
                        blank=True,
                        limit_choices_to={"kind__isnull": False},
                        related_name="+",
                        to="campaigns.character",
                        verbose_name="bears with sheets of their own",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "encounter",
                "verbose_name_plural": "encounters",
                "ordering": ["position", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "fancy",
                    models.BooleanField(default=False, help_text="+2 instead of +1.", verbose_name="fancy"),
                ),
                (
                    "use",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("close", "Hitting things"),
                            ("ranged", "Shooting or throwing"),
                            ("power", "Feats of Power"),
                            ("speed", "Feats of Speed"),
                            ("charm", "Charm"),
                            ("dbk", "DBK"),
                        ],
                        help_text="Decides which buttons come first. Left empty, it is guessed from the name.",
                        max_length=8,
                        verbose_name="good for",
                    ),
                ),
                (
                    "picked",
                    models.BooleanField(
                        default=False,
                        help_text="The pistol and anything found later are not.",
                        verbose_name="a starting pick",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="campaigns.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "item",
                "verbose_name_plural": "items",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Kind",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "power",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="Power",
                    ),
                ),
                (
                    "speed",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="Speed",
                    ),
                ),
                (
                    "charm",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="Charm",
                    ),
                ),
                (
                    "dbk",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        null=True,
                        validators=[django.core.validators.MaxValueValidator(20)],
                        verbose_name="DBK",
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "holds_items",
                    models.BooleanField(
                        default=True, help_text="Can hold and use items.", verbose_name="has thumbs"
                    ),
                ),
                (
                    "boosts",
                    models.BooleanField(
                        default=False, help_text="As a kingpin does, with DBK.", verbose_name="boosts others"
                    ),
                ),
                (
                    "starts_hidden",
                    models.BooleanField(
                        default=False, help_text="As a ninja does.", verbose_name="starts hidden"
                    ),
                ),
                (
                    "portrait",
                    models.CharField(
                        choices=[
                            ("bears/minion", "Cub"),
                            ("bears/mafioso", "Mafioso"),
                            ("bears/basic", "Basic bear"),
                            ("bears/advanced", "Advanced bear"),
                            ("bears/ninja", "Ninja bear"),
                            ("bears/kingpin", "Kingpin"),
                        ],
                        default="bears/minion",
                        max_length=20,
                        verbose_name="portrait",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kinds",
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "kind of foe",
                "verbose_name_plural": "kinds of foe",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Foes",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=vtt.rooms.models.new_key, editable=False, max_length=12)),
                (
                    "count",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="how many",
                    ),
                ),
                (
                    "names",
                    models.CharField(
                        blank=True,
                        help_text="With commas between. Any missing are made up.",
                        max_length=2000,
                        verbose_name="names",
                    ),
                ),
                ("weapon", models.CharField(blank=True, max_length=80, verbose_name="each carries")),
                (
                    "hidden",
                    models.BooleanField(default=False, help_text="Ninjas always are.", verbose_name="hidden"),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="foes",
                        to="campaigns.encounter",
                    ),
                ),
                (
                    "kind",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="campaigns.kind",
                        verbose_name="kind",
                    ),
                ),
            ],
            options={
                "verbose_name": "row of foes",
                "verbose_name_plural": "foes",
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="character",
            name="kind",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="bears",
                to="campaigns.kind",
                verbose_name="kind",
            ),
        ),
        migrations.CreateModel(
            name="Scene",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=vtt.rooms.models.new_key, editable=False, max_length=12)),
                ("position", models.PositiveIntegerField(default=0, editable=False)),
                ("title", models.CharField(max_length=80, verbose_name="title")),
                (
                    "read_aloud",
                    models.TextField(
                        blank=True,
                        help_text="Players see this when you open the scene.",
                        max_length=100000,
                        verbose_name="read aloud",
                    ),
                ),
                (
                    "notes",
                    models.TextField(
                        blank=True,
                        help_text="Only GMs see these.",
                        max_length=100000,
                        verbose_name="secret notes",
                    ),
                ),
                (
                    "rest",
                    models.BooleanField(
                        default=False,
                        help_text="You restore every agent before the next fight, and the forecast counts on it.",
                        verbose_name="the party rests here",
                    ),
                ),
                (
                    "archived",
                    models.BooleanField(
                        default=False, help_text="Kept, but skipped at the table.", verbose_name="archived"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "scene",
                "verbose_name_plural": "scenes",
                "ordering": ["position", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PlannedTest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=vtt.rooms.models.new_key, editable=False, max_length=12)),
                (
                    "reason",
                    models.CharField(help_text="Players see this.", max_length=200, verbose_name="what for"),
                ),
                (
                    "stat",
                    models.CharField(
                        choices=[("power", "Power"), ("speed", "Speed"), ("charm", "Charm"), ("dbk", "DBK")],
                        max_length=8,
                        verbose_name="stat",
                    ),
                ),
                (
                    "modifier",
                    models.SmallIntegerField(
                        default=0,
                        help_text="Below 0 is harder.",
                        validators=[
                            django.core.validators.MinValueValidator(-9),
                            django.core.validators.MaxValueValidator(9),
                        ],
                        verbose_name="modifier",
                    ),
                ),
                (
                    "needs",
                    models.CharField(
                        blank=True, help_text="Such as “a car”.", max_length=80, verbose_name="needs an item"
                    ),
                ),
                ("success", models.TextField(blank=True, max_length=100000, verbose_name="on success")),
                ("failure", models.TextField(blank=True, max_length=100000, verbose_name="on failure")),
                (
                    "scene",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tests",
                        to="campaigns.scene",
                    ),
                ),
            ],
            options={
                "verbose_name": "planned test",
                "verbose_name_plural": "planned tests",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Handout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=vtt.rooms.models.new_key, editable=False, max_length=12)),
                ("position", models.PositiveIntegerField(default=0, editable=False)),
                ("title", models.CharField(max_length=80, verbose_name="title")),
                ("text", models.TextField(blank=True, max_length=100000, verbose_name="text")),
                ("picture", models.CharField(blank=True, editable=False, max_length=80)),
                (
                    "picture_description",
                    models.CharField(
                        blank=True,
                        help_text="For those who can't see it.",
                        max_length=200,
                        verbose_name="the picture in words",
                    ),
                ),
                (
                    "shown",
                    models.BooleanField(default=False, editable=False, verbose_name="shown to the players"),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        blank=True,
                        help_text="With none, it is at hand in every scene.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="handouts",
                        to="campaigns.scene",
                        verbose_name="scene",
                    ),
                ),
            ],
            options={
                "verbose_name": "handout",
                "verbose_name_plural": "handouts",
                "ordering": ["position", "pk"],
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="encounter",
            name="scene",
            field=models.ForeignKey(
                blank=True,
                help_text="With none, it is at hand in every scene.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="encounters",
                to="campaigns.scene",
                verbose_name="scene",
            ),
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(default=vtt.rooms.models.new_key, editable=False, max_length=12)),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "token",
                    models.CharField(
                        default=vtt.accounts.models.new_token, editable=False, max_length=32, unique=True
                    ),
                ),
                (
                    "answers",
                    models.CharField(
                        choices=[
                            ("ask", "Ask me"),
                            ("plain", "Do it for me"),
                            ("skilled", "Do it for me, claiming my Speed skill"),
                        ],
                        default="ask",
                        max_length=8,
                    ),
                ),
                ("notes", models.TextField(blank=True, max_length=100000)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="character",
            name="seat",
            field=models.OneToOneField(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="agent",
                to="campaigns.seat",
            ),
        ),
        migrations.CreateModel(
            name="Stock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                (
                    "fancy",
                    models.BooleanField(default=False, help_text="+2 instead of +1.", verbose_name="fancy"),
                ),
                (
                    "use",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("close", "Hitting things"),
                            ("ranged", "Shooting or throwing"),
                            ("power", "Feats of Power"),
                            ("speed", "Feats of Speed"),
                            ("charm", "Charm"),
                            ("dbk", "DBK"),
                        ],
                        help_text="Decides which buttons come first. Left empty, it is guessed from the name.",
                        max_length=8,
                        verbose_name="good for",
                    ),
                ),
                ("key", models.CharField(default=vtt.rooms.models.new_key, editable=False, max_length=12)),
                ("note", models.CharField(blank=True, max_length=200, verbose_name="secret note")),
                ("pickable", models.BooleanField(default=False, verbose_name="new agents can pick it")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stock",
                        to="campaigns.campaign",
                        verbose_name="campaign",
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="loot",
                        to="campaigns.scene",
                    ),
                ),
            ],
            options={
                "verbose_name": "item",
                "verbose_name_plural": "items",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Play",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("state", models.JSONField(default=dict)),
                ("last_roll", models.JSONField(null=True)),
                ("used", models.JSONField(default=list)),
                ("bears_running", models.CharField(blank=True, max_length=24)),
                ("steps", models.PositiveIntegerField(default=0)),
                ("undos", models.PositiveIntegerField(default=0)),
                ("open_undos", models.PositiveIntegerField(default=0)),
                ("map_changes", models.PositiveIntegerField(default=0)),
                (
                    "scene",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.scene",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="character",
            index=models.Index(fields=["campaign", "at_table"], name="campaigns_c_campaig_3a3e54_idx"),
        ),
    ]
