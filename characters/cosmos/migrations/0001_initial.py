import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("characters", "0001_initial"),
        ("spells", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Medium",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="characters.character",
                    ),
                ),
                ("strength", models.PositiveIntegerField()),
                ("dexterity", models.PositiveIntegerField()),
                ("endurance", models.PositiveIntegerField()),
                ("intelligence", models.PositiveIntegerField()),
                ("education", models.PositiveIntegerField()),
                ("social", models.PositiveIntegerField()),
                ("lost_endurance", models.PositiveIntegerField()),
                ("lost_dexterity", models.PositiveIntegerField()),
                ("lost_strength", models.PositiveIntegerField()),
                ("for_max", models.PositiveIntegerField()),
                ("for_now", models.PositiveIntegerField()),
                ("magic", models.PositiveIntegerField(null=True)),
                ("species", models.CharField(max_length=16)),
                ("out_cold", models.PositiveBigIntegerField()),
                ("erased", models.BooleanField()),
                ("rested", models.FloatField()),
                ("origin", models.CharField(blank=True, max_length=6)),
                ("school", models.CharField(blank=True, max_length=120)),
                ("color", models.CharField(blank=True, max_length=120)),
                ("founded", models.CharField(blank=True, max_length=120)),
                ("downtime", models.PositiveIntegerField()),
                ("shared_days", models.PositiveIntegerField()),
                ("days_studied", models.PositiveIntegerField()),
                ("school_days", models.PositiveIntegerField()),
                ("uses", models.PositiveIntegerField()),
                ("training_for", models.PositiveIntegerField()),
                ("training_failures", models.PositiveIntegerField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("lost_dexterity__lte", models.F("dexterity")),
                            ("lost_endurance__lte", models.F("endurance")),
                            ("lost_strength__lte", models.F("strength")),
                        ),
                        name="wounds_fit_the_profile",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("rested__gte", 0)), name="rest_is_not_negative"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("serial", models.PositiveIntegerField(null=True)),
                ("text", models.TextField()),
                ("level", models.PositiveIntegerField()),
                (
                    "medium",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="cosmos_sheets.medium",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Effect",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("serial", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=120)),
                ("power", models.PositiveIntegerField()),
                ("rounds", models.PositiveBigIntegerField(null=True)),
                ("range_m", models.FloatField()),
                ("shield", models.BooleanField()),
                ("strength", models.PositiveIntegerField()),
                ("inside", models.JSONField(default=list, help_text="Characters’ keys.")),
                (
                    "spell",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="spells.spell"
                    ),
                ),
                (
                    "medium",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="cosmos_sheets.medium",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("power__gte", 1)), name="effect_has_power")
                ],
            },
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("standing", models.CharField(max_length=8)),
                ("method", models.CharField(max_length=9)),
                ("instructor", models.PositiveIntegerField()),
                ("edu_save", models.BooleanField()),
                ("forget", models.JSONField(default=list, help_text="Spells’ keys.")),
                ("failures", models.PositiveIntegerField()),
                ("waived", models.JSONField(default=list, help_text="Skills’ names.")),
                ("locked", models.PositiveBigIntegerField()),
                (
                    "medium",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="cosmos_sheets.medium",
                    ),
                ),
                (
                    "spell",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="spells.spell"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("medium", "spell"), name="one_record_a_spell"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("method__in", ["known", "school", "invention"]),
                            ("standing__in", ["unknown", "studying", "known", "ready"]),
                        ),
                        name="record_has_a_standing",
                    ),
                ],
            },
        ),
    ]
