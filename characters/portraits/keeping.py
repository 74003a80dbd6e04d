"""Storing, reading and removing a portrait. Changes are logged, and are outside undo."""

from hashlib import sha256

from django.http import HttpResponse

from campaign import log
from campaign.errors import NotFound
from campaign.models import Event, Member
from characters.engine.world import World
from characters.models import Character, Portrait
from characters.portraits import pictures

KIND = "portrait"


def change(member: Member, character_id: int, jpeg: bytes | None) -> None:
    """Gives a character this portrait, or with None takes theirs away."""
    with log.locked(member):
        world = World(member)
        character = world.character(character_id)
        world.require_control(character)
        before = character.portrait
        store(character, jpeg)
        if character.portrait == before:
            return
        deed = f"gives {character.name} a new portrait" if jpeg else f"removes {character.name}’s portrait"
        is_open = character.visibility == Character.Visibility.OPEN
        event = log.begin(member, KIND, summary=f"{member.user.name} {deed}.", insider_id=character.owner_id)
        event.subject, event.subject_name = character.key, character.name
        event.audience = Event.Audience.TABLE if is_open else Event.Audience.GM
        log.append(member.campaign, event, named=[character.key])


def store(character: Character, jpeg: bytes | None) -> None:
    if jpeg:
        Portrait.objects.update_or_create(character=character, defaults={"jpeg": jpeg})
    else:
        Portrait.objects.filter(character=character).delete()
    character.portrait = sha256(jpeg).hexdigest()[:16] if jpeg else ""
    character.save(update_fields=["portrait"])


def download(character: Character) -> HttpResponse:
    found = Portrait.of([character])
    if not found:
        raise NotFound("portrait")
    return HttpResponse(found[character.key], content_type=pictures.MEDIA_TYPE)
