"""A campaign's link for the TV."""

import secrets

from django.db import models

from campaign.models import Campaign, Invite
from gamenight.notes.models import Note


def new_token() -> str:
    return secrets.token_urlsafe(16)


class TableView(models.Model):
    """The GM shows the link again, so it isn't hashed. A new link is a new row, which a restore relies on."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    note = models.ForeignKey(Note, models.SET_NULL, null=True, related_name="+")
    invite = models.ForeignKey(Invite, models.SET_NULL, null=True, related_name="+")
