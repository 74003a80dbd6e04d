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
            name="Sheet",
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
                ("body", models.CharField(max_length=18)),
                ("pp_max", models.PositiveIntegerField()),
                ("pp", models.PositiveIntegerField()),
                ("hp_max", models.PositiveIntegerField()),
                ("hp", models.PositiveIntegerField()),
                ("resolve", models.PositiveIntegerField()),
                ("mecha_strength", models.PositiveIntegerField()),
                ("mecha_resolve", models.PositiveIntegerField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("body__in", ("living", "sentient-mecha", "non-sentient-mecha"))),
                        name="sorcery_body",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("pp__lte", models.F("pp_max"))), name="sorcery_pp_within_maximum"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("hp__lte", models.F("hp_max"))), name="sorcery_hp_within_maximum"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Concentration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("linger_turns", models.PositiveIntegerField()),
                ("turn_ended", models.BooleanField()),
                (
                    "spell",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="spells.spell"
                    ),
                ),
                (
                    "sheet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sorcery_sheets.sheet",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("serial", models.PositiveBigIntegerField()),
                ("gp", models.IntegerField()),
                ("reason", models.TextField(blank=True)),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sorcery_sheets.sheet",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Purchase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("serial", models.PositiveBigIntegerField()),
                ("kind", models.CharField(max_length=14)),
                ("name", models.CharField(max_length=120)),
                ("gp", models.PositiveIntegerField()),
                ("rank", models.PositiveIntegerField()),
                ("pick", models.PositiveIntegerField()),
                ("pp", models.PositiveIntegerField()),
                ("request", models.CharField(max_length=32, null=True)),
                ("exception", models.TextField(blank=True)),
                (
                    "spell",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="spells.spell",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sorcery_sheets.sheet",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            (
                                "kind__in",
                                (
                                    "level",
                                    "spell",
                                    "gimmick",
                                    "affect-others",
                                    "range-boost",
                                    "duration-boost",
                                    "area-boost",
                                ),
                            )
                        ),
                        name="sorcery_purchase_kind",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("kind__in", ["level", "gimmick"]), ("spell__isnull", False), _connector="XOR"
                        ),
                        name="sorcery_purchase_has_its_spell",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("pick__lte", 10), ("rank__lte", 10)),
                        name="sorcery_purchase_within_levels",
                    ),
                    models.UniqueConstraint(
                        fields=("sheet", "spell", "kind", "rank"), name="sorcery_bought_once"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Hit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("serial", models.PositiveBigIntegerField()),
                ("name", models.CharField(max_length=120)),
                ("kind", models.CharField(max_length=7)),
                ("amount", models.PositiveIntegerField()),
                (
                    "spell",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="spells.spell"
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sorcery_sheets.sheet",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("kind__in", ["damage", "healing"])), name="sorcery_hit_kind"
                    )
                ],
            },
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
                ("serial", models.PositiveBigIntegerField()),
                ("name", models.CharField(max_length=120)),
                ("stage", models.CharField(max_length=7)),
                ("turns", models.PositiveIntegerField(null=True)),
                ("held", models.BooleanField()),
                ("fading", models.PositiveIntegerField(null=True)),
                ("on", models.CharField(blank=True, max_length=120)),
                ("area", models.BooleanField()),
                ("unwilling", models.BooleanField()),
                ("offered", models.BooleanField()),
                ("hp_per_turn", models.PositiveIntegerField()),
                ("strength", models.TextField(blank=True)),
                (
                    "caster",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "spell",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="spells.spell"
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sorcery_sheets.sheet",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("stage__in", ("delayed", "waiting", "running"))),
                        name="sorcery_effect_stage",
                    )
                ],
            },
        ),
    ]
