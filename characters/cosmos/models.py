"""The models behind `rulebook.cosmos.sheet.Sheet`, where each column's meaning is given."""

from django.db import models

from characters.models import Character
from rulebook import limits
from spells.models import Spell


class Medium(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    strength = models.PositiveIntegerField()
    dexterity = models.PositiveIntegerField()
    endurance = models.PositiveIntegerField()
    intelligence = models.PositiveIntegerField()
    education = models.PositiveIntegerField()
    social = models.PositiveIntegerField()
    lost_endurance = models.PositiveIntegerField()
    lost_dexterity = models.PositiveIntegerField()
    lost_strength = models.PositiveIntegerField()
    for_max = models.PositiveIntegerField()
    for_now = models.PositiveIntegerField()
    magic = models.PositiveIntegerField(null=True)
    species = models.CharField(max_length=16)
    out_cold = models.PositiveBigIntegerField()
    erased = models.BooleanField()
    rested = models.FloatField()
    origin = models.CharField(max_length=6, blank=True)
    school = models.CharField(max_length=limits.NAME, blank=True)
    color = models.CharField(max_length=limits.NAME, blank=True)
    founded = models.CharField(max_length=limits.NAME, blank=True)
    downtime = models.PositiveIntegerField()
    shared_days = models.PositiveIntegerField()
    days_studied = models.PositiveIntegerField()
    school_days = models.PositiveIntegerField()
    uses = models.PositiveIntegerField()
    training_for = models.PositiveIntegerField()
    training_failures = models.PositiveIntegerField()
    busy_until = models.PositiveBigIntegerField(default=0)
    mending = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(
                    lost_endurance__lte=models.F("endurance"),
                    lost_dexterity__lte=models.F("dexterity"),
                    lost_strength__lte=models.F("strength"),
                ),
                name="wounds_fit_the_profile",
            ),
            models.CheckConstraint(condition=models.Q(rested__gte=0), name="rest_is_not_negative"),
        ]


class Line(models.Model):
    """A skill or, with a `serial`, an entry in the notebook."""

    medium = models.ForeignKey(Medium, models.CASCADE, related_name="lines")
    serial = models.PositiveIntegerField(null=True)
    text = models.TextField()
    level = models.PositiveIntegerField()


class Record(models.Model):
    medium = models.ForeignKey(Medium, models.CASCADE, related_name="+", db_index=False)
    spell = models.ForeignKey(Spell, models.RESTRICT, related_name="+")
    standing = models.CharField(max_length=8)
    method = models.CharField(max_length=9)
    instructor = models.PositiveIntegerField()
    edu_save = models.BooleanField()
    forget = models.JSONField(default=list, help_text="Spells’ keys.")
    failures = models.PositiveIntegerField()
    waived = models.JSONField(default=list, help_text="Skills’ names.")
    locked = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["medium", "spell"], name="one_record_a_spell"),
            models.CheckConstraint(
                condition=models.Q(
                    standing__in=["unknown", "studying", "known", "ready"],
                    method__in=["known", "school", "invention"],
                ),
                name="record_has_a_standing",
            ),
        ]


class Blast(models.Model):
    medium = models.ForeignKey(Medium, models.CASCADE, related_name="+")
    serial = models.PositiveIntegerField()
    damage = models.PositiveIntegerField()
    radius_m = models.PositiveIntegerField()
