import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0001_initial"),
        ("spells", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Form",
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
                ("level", models.PositiveIntegerField()),
                ("unity", models.PositiveIntegerField()),
                ("range_base", models.FloatField()),
                ("range_step", models.FloatField()),
                ("range_unit", models.CharField(max_length=2)),
                ("radius", models.BooleanField()),
                ("range_text", models.CharField(blank=True, max_length=120)),
                ("power_base", models.PositiveIntegerField()),
                ("power_step", models.PositiveIntegerField()),
                ("power_text", models.CharField(blank=True, max_length=120)),
                ("duration_base", models.PositiveIntegerField()),
                ("duration_step", models.PositiveIntegerField()),
                ("permanent", models.BooleanField()),
                ("duration_text", models.CharField(blank=True, max_length=120)),
                ("availability", models.CharField(max_length=7)),
                ("availability_note", models.TextField(blank=True)),
                ("color", models.CharField(blank=True, max_length=120)),
                ("school", models.CharField(blank=True, max_length=120)),
                ("timing", models.TextField(blank=True)),
                ("skills_note", models.TextField(blank=True)),
                ("effect", models.CharField(max_length=10)),
                ("dice", models.PositiveIntegerField()),
                ("resisted", models.BooleanField()),
                ("period", models.PositiveIntegerField()),
                ("grams", models.PositiveIntegerField()),
                ("kilograms", models.PositiveIntegerField()),
                ("clean_text", models.TextField(blank=True)),
                ("critical_text", models.TextField(blank=True)),
                ("fumble_text", models.TextField(blank=True)),
                ("quantification", models.TextField(blank=True)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("level__gte", 1),
                            ("range_base__gte", 0),
                            ("range_step__gte", 0),
                            ("unity__gte", 1),
                        ),
                        name="cosmos_form_in_range",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="AssociatedSkill",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("level", models.PositiveIntegerField()),
                (
                    "form",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="cosmos_spells.form"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Boon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(choices=[("clean", "Clean"), ("critical", "Critical")], max_length=8),
                ),
                ("top_dice", models.BooleanField()),
                ("dice_times", models.PositiveIntegerField()),
                ("bonus", models.PositiveIntegerField()),
                ("bonus_per_power", models.PositiveIntegerField()),
                ("range_times", models.PositiveIntegerField()),
                ("power_times", models.PositiveIntegerField()),
                ("duration_times", models.PositiveIntegerField()),
                ("unresisted", models.BooleanField()),
                ("detail", models.CharField(max_length=5)),
                ("elements", models.PositiveIntegerField()),
                ("steering", models.CharField(max_length=6)),
                (
                    "form",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="cosmos_spells.form",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("form", "outcome"), name="one_boon_an_outcome"),
                    models.CheckConstraint(
                        condition=models.Q(("outcome__in", ["clean", "critical"])), name="boon_outcome"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Mishap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("low", models.PositiveIntegerField()),
                ("high", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=13)),
                ("amount", models.PositiveIntegerField()),
                ("text", models.CharField(blank=True, max_length=120)),
                (
                    "form",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="cosmos_spells.form"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("high__lte", 6), ("low__gte", 1), ("low__lte", models.F("high"))),
                        name="mishap_on_a_die",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="School",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("name_key", models.TextField()),
                ("color", models.CharField(blank=True, max_length=120)),
                (
                    "founder",
                    models.CharField(
                        blank=True, help_text="The key of the character who founded it.", max_length=32
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "name_key"), name="one_school_a_name")
                ],
            },
        ),
    ]
