"""The tables behind the states in `gamenight.downtime.store`."""

from django.db import models

from campaign.models import Campaign
from characters.models import Character


class Downtime(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        RESOLVED = "resolved"
        CANCELLED = "cancelled"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=32)
    days = models.PositiveIntegerField()
    status = models.CharField(max_length=9, choices=Status)
    characters = models.JSONField(help_text="The keys of those who are in it.")
    began = models.BigIntegerField(help_text="The campaign's clock as it was resolved, or else as it opened.")
    accounts = models.JSONField(default=list)
    version = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_downtime_a_key"),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(status="open"), name="one_open_downtime"
            ),
        ]


class LineUp(models.Model):
    """A character's steps for the open downtime. One without steps has no row."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    steps = models.JSONField()
