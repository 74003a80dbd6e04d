"""A Cosmos revision's form and numbers, and the campaign's schools."""

from django.db import models

from campaign.models import Campaign, new_key
from rulebook import limits
from spells.models import Revision


class School(models.Model):
    """A school on the campaign's list. Spells and sheets hold its name, so removing it breaks nothing."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=32, default=new_key)
    name = models.CharField(max_length=limits.NAME)
    name_key = models.TextField()
    color = models.CharField(max_length=limits.NAME, blank=True)
    founder = models.CharField(
        max_length=32, blank=True, help_text="The key of the character who founded it."
    )
    description = models.TextField(blank=True, default="")
    teachers = models.JSONField(default=list, help_text="Characters’ keys.")
    former_names = models.JSONField(default=list, help_text="Its spells may still give one of these.")
    version = models.IntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "name_key"], name="one_school_a_name"),
            models.UniqueConstraint(fields=["campaign", "key"], name="one_school_a_key"),
        ]


class Form(models.Model):
    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True, related_name="+")
    level = models.PositiveIntegerField()
    unity = models.PositiveIntegerField()
    range_base = models.FloatField()
    range_step = models.FloatField()
    range_unit = models.CharField(max_length=2)
    radius = models.BooleanField()
    range_text = models.CharField(max_length=limits.NAME, blank=True)
    power_base = models.PositiveIntegerField()
    power_step = models.PositiveIntegerField()
    power_text = models.CharField(max_length=limits.NAME, blank=True)
    duration_base = models.PositiveIntegerField()
    duration_step = models.PositiveIntegerField()
    permanent = models.BooleanField()
    duration_text = models.CharField(max_length=limits.NAME, blank=True)
    availability = models.CharField(max_length=7)
    availability_note = models.TextField(blank=True)
    color = models.CharField(max_length=limits.NAME, blank=True)
    school = models.CharField(max_length=limits.NAME, blank=True)
    timing = models.TextField(blank=True)
    skills_note = models.TextField(blank=True)
    effect = models.CharField(max_length=10)
    dice = models.PositiveIntegerField()
    expression = models.CharField(max_length=limits.NAME, blank=True, default="")
    resisted = models.BooleanField()
    period = models.PositiveIntegerField()
    grams = models.PositiveIntegerField()
    kilograms = models.PositiveIntegerField()
    clean_text = models.TextField(blank=True)
    critical_text = models.TextField(blank=True)
    fumble_text = models.TextField(blank=True)
    quantification = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(level__gte=1, unity__gte=1, range_base__gte=0, range_step__gte=0),
                name="cosmos_form_in_range",
            )
        ]


class AssociatedSkill(models.Model):
    form = models.ForeignKey(Form, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    level = models.PositiveIntegerField()


class Boon(models.Model):
    """What a form's clean or critical result changes."""

    form = models.ForeignKey(Form, models.CASCADE, related_name="+", db_index=False)
    outcome = models.CharField(max_length=8, choices=[("clean", "Clean"), ("critical", "Critical")])
    top_dice = models.BooleanField()
    dice_times = models.PositiveIntegerField()
    bonus = models.PositiveIntegerField()
    bonus_per_power = models.PositiveIntegerField()
    range_times = models.PositiveIntegerField()
    power_times = models.PositiveIntegerField()
    duration_times = models.PositiveIntegerField()
    unresisted = models.BooleanField()
    detail = models.CharField(max_length=5)
    elements = models.PositiveIntegerField()
    steering = models.CharField(max_length=6)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["form", "outcome"], name="one_boon_an_outcome"),
            models.CheckConstraint(
                condition=models.Q(outcome__in=["clean", "critical"]), name="boon_outcome"
            ),
        ]


class Mishap(models.Model):
    """A row of a form's fumble table."""

    form = models.ForeignKey(Form, models.CASCADE, related_name="+")
    low = models.PositiveIntegerField()
    high = models.PositiveIntegerField()
    kind = models.CharField(max_length=13)
    amount = models.PositiveIntegerField()
    text = models.CharField(max_length=limits.NAME, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(low__gte=1, low__lte=models.F("high"), high__lte=6), name="mishap_on_a_die"
            )
        ]
