"""A campaign and the people in it."""

import secrets
from typing import Any

from django.conf import settings
from django.db import models

from campaign import options
from campaign.models.accounts import User
from rulebook import limits


def new_key() -> str:
    """Returns the name by which JSON columns refer to a row. Unlike its id, it survives export and import."""
    return secrets.token_hex(8)


class Campaign(models.Model):
    name = models.CharField(max_length=limits.NAME)
    systems = models.JSONField()
    options = models.JSONField(default=dict)
    seq = models.BigIntegerField(default=0, help_text="The number of the latest change.")
    serial = models.BigIntegerField(default=0, help_text="The last number that `Table.serial` gave.")
    rounds = models.BigIntegerField(default=0, help_text="The campaign's clock.")
    scene = models.IntegerField(default=1)
    fight = models.CharField(max_length=32, blank=True, default="", help_text="The running fight's key.")
    timelines = models.JSONField(default=dict, help_text="Its time lines, and who has travelled on them.")
    downtime = models.CharField(max_length=32, blank=True, default="", help_text="The open downtime's key.")
    calling = models.BooleanField(default=False, help_text="Whether a call for a roll is open.")
    created = models.DateTimeField(auto_now_add=True)
    night = models.IntegerField(default=0, help_text="The number of the latest game night.")
    night_ended = models.DateTimeField(null=True, help_text="When that night ended, if it has.")
    drafts_left_behind = models.JSONField(
        default=dict,
        help_text="In an imported campaign: how many drafts each player had that its file left out.",
    )

    @property
    def night_is_running(self) -> bool:
        return self.night > 0 and self.night_ended is None

    @property
    def set_up(self) -> tuple[object, ...]:
        """All that decides which pages and buttons it has, to cache a menu under."""
        return self.pk, self.systems, self.options, self.timelines, self.downtime, bool(self.fight)

    @property
    def games(self) -> dict[str, str]:
        """The title of each system in use."""
        return {name: title for name, title in settings.SPELLWRIGHT_SYSTEMS.items() if name in self.systems}

    @property
    def shared_options(self) -> Any:
        """The `SharedOptions`, which belong to no one game."""
        return options.build(options.SharedOptions, self.options)

    def options_for(self, system: str) -> Any:
        """Returns that system's `Options`, as its rules take them."""
        return options.build(options.of_system(system), self.options)


class Member(models.Model):
    """An account's place in a campaign, as a GM or a player."""

    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player", "Player"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="seats")
    role = models.CharField(max_length=6, choices=Role, default=Role.PLAYER)
    real_dice = models.BooleanField(
        default=False, help_text="On the pages, they enter their own dice and cards."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM

    @property
    def may_enter_rolls(self) -> bool:
        return self.is_gm or self.campaign.shared_options.manual_rolls

    @property
    def uses_real_dice(self) -> bool:
        return self.real_dice and self.may_enter_rolls
