"""The table behind `gamenight.notes.store.NoteState`."""

from django.db import models

from campaign.models import Campaign, User, Viewer
from rulebook import limits


class Note(models.Model):
    class Audience(models.TextChoices):
        EVERYONE = "everyone", "Shared"
        GMS = "gms", "GMs only"
        PRIVATE = "private", "Private"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=32)
    title = models.CharField(max_length=limits.NAME)
    text = models.TextField(blank=True)
    audience = models.CharField(max_length=8, choices=Audience)
    author = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", help_text="Nobody, in an imported campaign."
    )
    written_by = models.CharField(max_length=limits.NAME)
    edited = models.DateTimeField()
    archived = models.BooleanField()
    pinned = models.BooleanField(default=False, help_text="To the Rules page, as a house rule.")
    version = models.BigIntegerField()
    search = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_note_a_key")]

    @property
    def is_house_rule(self) -> bool:
        return self.pinned and self.audience == self.Audience.EVERYONE and not self.archived

    def is_editable_by(self, viewer: Viewer) -> bool:
        """Returns whether someone who can read it may edit it too."""
        return viewer.is_gm or not self.is_house_rule

    def is_controlled_by(self, viewer: Viewer) -> bool:
        """Returns whether the viewer may remove it, or change who reads it."""
        return viewer.is_gm or (self.author_id == viewer.user_id and not self.is_house_rule)
