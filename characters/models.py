"""A character apart from any game, and the one table of things that wait for the GM's approval."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import models

from campaign.models import Campaign, Member, User, Viewer, new_key
from rulebook import limits
from spells.models import Revision, Spell

# Those whom every page and action loads. The rest of a bestiary costs nothing until it is asked for.
AT_HAND = models.Q(archived=False) & (models.Q(present=True) | models.Q(busy=True))


class Character(models.Model):
    """A player's character or, without an owner, the GM's. Each system keeps its sheet in its own tables."""

    class Visibility(models.TextChoices):
        OPEN = "open", "Players can read the sheet"
        NAME_ONLY = "name-only", "Players can target it by name, but see no numbers"
        HIDDEN = "hidden", "Players don’t know of it"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=32, default=new_key)
    name = models.CharField(max_length=limits.NAME)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    played_by = models.CharField(
        max_length=limits.NAME,
        blank=True,
        help_text="In an imported campaign: who played it before, until it is handed over.",
    )
    visibility = models.CharField(max_length=9, choices=Visibility, default=Visibility.OPEN)
    archived = models.BooleanField(default=False)
    arriving = models.BooleanField(default=False, help_text="Brought from elsewhere, and not yet approved.")
    present = models.BooleanField(default=True, help_text="In the scene. Only an NPC can be absent.")
    tags = models.JSONField(default=list, help_text="The GM’s words for finding it in the bestiary.")
    busy = models.BooleanField(
        default=False, help_text="Its kit has something running, or damage that waits."
    )
    unseen = models.BooleanField(default=False, help_text="Made by a player, and no GM has looked at it yet.")
    being_made = models.BooleanField(
        default=False,
        help_text="Its player still sets its lasting scores freely: it hasn't played or met the GM.",
    )
    offered_as = models.CharField(
        max_length=limits.NAME,
        blank=True,
        help_text="For an NPC that is offered as a ready-made: how it plays.",
    )
    offered_secrets = models.JSONField(
        default=list, help_text="The keys of the secret spells that go with it."
    )
    systems = models.JSONField(default=list, help_text="The systems that it has a sheet for.")
    version = models.IntegerField(default=0)
    notes = models.TextField(blank=True)
    gear = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)
    combat = models.JSONField(default=dict, help_text="Armour, saved rolls, conditions and waiting damage.")
    plan = models.JSONField(null=True, help_text="What its player means to buy or learn next.")
    portrait = models.CharField(
        max_length=16, blank=True, help_text="A digest of its `Portrait`, if it has one."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_character_a_key")]
        indexes = [models.Index(fields=["campaign"], condition=AT_HAND, name="characters_at_hand")]

    @property
    def seen_as(self) -> str:
        """Its visibility for now: whoever is absent is hidden."""
        return self.visibility if self.present else self.Visibility.HIDDEN

    @property
    def is_npc(self) -> bool:
        """Whether it is the GM's own, and not an imported character that waits for its player."""
        return not (self.owner_id or self.played_by)

    @property
    def is_ally(self) -> bool:
        """Whether it is on the players' side: one of theirs, or an NPC whom the GM has tagged "Ally"."""
        return not self.is_npc or any(tag.casefold() == "ally" for tag in self.tags)

    @property
    def columns(self) -> dict[str, Any]:
        """Its row as loaded, to cache under what is drawn from that. `version` is left out, as nothing shows it."""
        return {name: value for name, value in vars(self).items() if name not in ("_state", "version")}

    def settle(self) -> None:
        """Ends the time in which its player sets its lasting scores freely."""
        if self.being_made:
            self.being_made = False
            self.save(update_fields=["being_made"])

    def is_controlled_by(self, viewer: Viewer) -> bool:
        return viewer.is_gm or self.owner_id == viewer.user_id

    def is_known_to(self, viewer: Viewer) -> bool:
        return self.seen_as != self.Visibility.HIDDEN or self.is_controlled_by(viewer)

    @classmethod
    def hidden_from(cls, viewer: Viewer) -> models.Q:
        """Returns the opposite of `is_known_to`, as a condition on rows."""
        if viewer.is_gm:
            return models.Q(pk__in=[])
        hidden = models.Q(visibility=cls.Visibility.HIDDEN) | models.Q(present=False)
        return hidden & ~models.Q(owner_id=viewer.user_id)

    def shows_numbers_to(self, viewer: Viewer) -> bool:
        return self.seen_as == self.Visibility.OPEN or self.is_controlled_by(viewer)


class Portrait(models.Model):
    """A character's picture. It has a table of its own, so that no sheet loads it."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    jpeg = models.BinaryField()

    @classmethod
    def of(cls, characters: Iterable[Character]) -> dict[str, bytes]:
        """Returns the pictures of those of these characters who have one, by key, in one query or none."""
        rows = cls.objects.filter(pk__in=[each.pk for each in characters if each.portrait]).order_by("pk")
        return {key: bytes(jpeg) for key, jpeg in rows.values_list("character__key", "jpeg")}

    @classmethod
    def share(cls, original: Character, copies: Sequence[Character]) -> None:
        """Gives new characters the picture of the one whom they were copied from."""
        if jpeg := cls.of([original]).get(original.key):
            Portrait.objects.bulk_create(Portrait(character=each, jpeg=jpeg) for each in copies)
            for each in copies:
                each.portrait = original.portrait
            Character.objects.bulk_update(copies, ["portrait"])


class Number(models.Model):
    """A named number of the player's choosing, such as gold or arrows."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="numbers")
    name = models.CharField(max_length=limits.NAME)
    value = models.IntegerField()

    class Meta:
        ordering = ["pk"]


class Draft(models.Model):
    """A guided character that is half made. Only its member sees it, and it stays out of a campaign's file."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    system = models.CharField(max_length=20)
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="+", help_text="The returned one that it corrects."
    )
    step = models.IntegerField(default=1, help_text="The furthest step reached.")
    answers = models.JSONField(default=dict, help_text="By step, what was typed into each field.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["member", "system"], condition=models.Q(character=None), name="one_new_draft_a_game"
            ),
            models.UniqueConstraint(fields=["member", "character"], name="one_draft_a_character"),
        ]


class Request(models.Model):
    """Something that a player has asked the GM for, and the answer."""

    class Status(models.TextChoices):
        PENDING = "pending", "Waiting for the GM"
        APPROVED = "approved"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=32, default=new_key)
    system = models.CharField(max_length=20, blank=True)
    kind = models.CharField(max_length=20)
    title = models.TextField(help_text="What is asked for, in the words of its moment.")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="requests")
    spell = models.ForeignKey(Spell, models.RESTRICT, null=True, related_name="+")
    revision = models.ForeignKey(Revision, models.RESTRICT, null=True, related_name="+")
    amount = models.IntegerField(null=True)
    reason = models.TextField(blank=True)
    terms = models.JSONField(
        default=dict, help_text="What only its kind understands, such as how it is paid."
    )
    asked_by = models.CharField(max_length=limits.NAME)
    status = models.CharField(max_length=9, choices=Status, default=Status.PENDING)
    note = models.TextField(blank=True)
    unread = models.BooleanField(default=False, help_text="Its asker has yet to put the answer away.")
    returned = models.BooleanField(
        default=False, help_text="Rejected so that it can be changed and sent again."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_request_a_key")]
        indexes = [models.Index(fields=["campaign", "status"], name="requests_by_status")]
