"""The table behind `gamenight.calls.store.CallState`."""

from django.db import models

from campaign.models import Campaign


class Call(models.Model):
    """Its rolls are the events that are filed under its key, so undoing or cancelling one changes nothing here."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=32)
    action = models.CharField(max_length=40)
    body = models.JSONField()
    characters = models.JSONField(help_text="The keys of those who are to roll.")
    concealed = models.JSONField(help_text="Those of them whose sheets weren't open when it was made.")
    secret = models.BooleanField()
    closed = models.BooleanField()
    version = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_call_a_key")]
        indexes = [models.Index(fields=["campaign"], condition=models.Q(closed=False), name="open_calls")]

    @property
    def status(self) -> str:
        return "closed" if self.closed else "open"
