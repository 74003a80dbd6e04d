"""Whose a character is: handing one over, and what becomes of all that a person had when they leave."""

from django.db.models import F, QuerySet

from campaign import log
from campaign.membership import access, members
from campaign.models import Event, Member
from characters.approvals import requests
from characters.engine.world import World
from characters.models import Character
from characters.sheets.actions.sheets import find_owner, let_read, spells_of
from spells.models import Spell


def characters_of(seat: Member) -> QuerySet[Character]:
    return Character.objects.filter(campaign_id=seat.campaign_id, owner_id=seat.user_id).order_by("pk")


def remove(member: Member, account_id: int) -> Member:
    """Removes a member, and gives the GM their characters and waiting questions, so nothing is rolled again.

    Their requests are withdrawn. They are no longer let in on any event or secret spell, which matters if they
    are invited back.
    """
    with log.locked(member) as campaign:
        leaver = members.removable(member, account_id)
        requests.withdraw_all(member, leaver)
        changes = []
        for character in characters_of(leaver):
            hidden = character.visibility == Character.Visibility.HIDDEN
            changes.append({"who": character.name, "text": "Goes to the GM", "secret": hidden})
        characters_of(leaver).update(owner=None, version=F("version") + 1)
        campaign.events.filter(insider_id=account_id).update(insider=None)
        Spell.readers.through.objects.filter(spell__campaign=campaign, user_id=account_id).delete()
        members.delete(member, leaver, changes)
        return leaver


def hand_over(member: Member, character_id: int, owner_id: int | None) -> None:
    """Gives a character to a player, or with None to the GM. Undo passes over it: hand it back instead."""
    with log.locked(member) as campaign:
        access.require_gm(member, "hand a character over")
        world = World(member)
        character = world.character(character_id)
        new_owner = "the GM" if owner_id is None else find_owner(member, owner_id).user.name
        Character.objects.filter(pk=character.pk).update(
            owner_id=owner_id,
            played_by="",
            present=character.present or owner_id is not None,
            version=character.version + 1,
        )
        if character.played_by and owner_id is not None:
            _reunite(character, owner_id)
        waiting = campaign.events.filter(status=Event.Status.WAITING, subject=character.key)
        waiting.filter(insider__isnull=False).update(insider_id=owner_id)
        if owner_id is not None:
            let_read(owner_id, spells_of(world, character))
        event = log.begin(member, "hand-over", subject=character.key, subject_name=character.name)
        event.summary = f"{event.who} hands {character.name} to {new_owner}."
        event.insider_id = owner_id
        if character.seen_as == Character.Visibility.HIDDEN:
            event.audience = Event.Audience.GM
        log.append(campaign, event, named=[character.key])


def _reunite(character: Character, owner_id: int) -> None:
    """Gives the player of an imported character their spells back, and the secrets that they were let in on."""
    written = Spell.objects.filter(campaign_id=character.campaign_id, written_by=character.played_by)
    written.update(author_id=owner_id, written_by="")
    own = Event.objects.filter(campaign_id=character.campaign_id, subject=character.key)
    own.filter(insider__isnull=False).update(insider_id=owner_id)
