from django.db import models
from django.db.models.functions import Coalesce, NullIf

from rulebook import limits
from spells.models import Revision
from spells.sorcery.text import DURATIONS, REACHES

# A spell’s level, as `rulebook.sorcery.spell.Spell` works it out.
LEVEL = Coalesce(NullIf("gp_per_step", 0), "gp", output_field=models.IntegerField())


class Details(models.Model):
    """The numbers of one revision, as `SorceryText` describes them."""

    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True, related_name="+")
    gp = models.PositiveIntegerField()
    pp = models.PositiveIntegerField()
    reach = models.CharField(max_length=6)
    range_m = models.FloatField(null=True)
    duration = models.CharField(max_length=9)
    turns = models.PositiveIntegerField(null=True)
    concentration = models.BooleanField()
    linger_turns = models.PositiveIntegerField()
    combat = models.BooleanField()
    sentai = models.BooleanField()
    gp_per_step = models.PositiveIntegerField(null=True)
    step_effect = models.CharField(max_length=limits.NAME, blank=True)
    hp_per_turn = models.PositiveIntegerField()
    ability_check = models.CharField(max_length=limits.NAME, blank=True)
    damage = models.CharField(max_length=limits.NAME, blank=True)
    healing = models.CharField(max_length=limits.NAME, blank=True)
    is_spell = models.BooleanField()
    uses = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(reach__in=list(REACHES)), name="sorcery_reach"),
            models.CheckConstraint(condition=models.Q(duration__in=list(DURATIONS)), name="sorcery_duration"),
        ]
