"""The table behind `transfer.packs.memory.ImportState`."""

from django.db import models

from campaign.models import Campaign
from rulebook import limits


class Import(models.Model):
    """What one import of a pack wrote, by which a later one tells the GM's edits apart."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=32)
    name = models.CharField(max_length=limits.NAME)
    source = models.CharField(max_length=32, blank=True)
    wrote = models.JSONField(
        help_text="Each item has a thing’s id, one of its fields, and that field’s digest."
    )
    version = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_import_a_key")]
