import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("spells", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Details",
            fields=[
                (
                    "revision",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="spells.revision",
                    ),
                ),
                ("gp", models.PositiveIntegerField()),
                ("pp", models.PositiveIntegerField()),
                ("reach", models.CharField(max_length=6)),
                ("range_m", models.FloatField(null=True)),
                ("duration", models.CharField(max_length=9)),
                ("turns", models.PositiveIntegerField(null=True)),
                ("concentration", models.BooleanField()),
                ("linger_turns", models.PositiveIntegerField()),
                ("combat", models.BooleanField()),
                ("sentai", models.BooleanField()),
                ("gp_per_step", models.PositiveIntegerField(null=True)),
                ("step_effect", models.CharField(blank=True, max_length=120)),
                ("hp_per_turn", models.PositiveIntegerField()),
                ("ability_check", models.CharField(blank=True, max_length=120)),
                ("damage", models.CharField(blank=True, max_length=120)),
                ("healing", models.CharField(blank=True, max_length=120)),
                ("is_spell", models.BooleanField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("reach__in", ["self", "others", "area"])), name="sorcery_reach"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("duration__in", ["instant", "turns", "scene", "permanent"])),
                        name="sorcery_duration",
                    ),
                ],
            },
        ),
    ]
