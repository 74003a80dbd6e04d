"""Gives Cosmos's rules what they work on: characters, spell books and effects, found from keys and ids."""

from collections.abc import Iterable
from dataclasses import replace

from characters.cosmos import models
from characters.cosmos.store import SHEETS, spell_keys
from characters.engine.play import Play
from characters.engine.world import World
from rulebook.cosmos.party import Character, Party
from rulebook.cosmos.sheet import Blast, Effect, Sheet
from rulebook.cosmos.spell import Book

SYSTEM = "cosmos"


def medium(world: World, key: str) -> Character:
    return Character(key, world.characters[key].name, world.state(SHEETS, key))


def actor(play: Play) -> Character:
    return medium(play, play.actor_key)


def roller(play: Play) -> Character:
    """Returns the actor of an action that can wait, together with their sheet as the action met it."""
    who = actor(play)
    return replace(who, met=play.pin("sheet", Sheet, lambda: who.sheet))


def in_the_open(play: Play) -> bool:
    """Whether a summary may give the actor's numbers."""
    return play.actor.visibility == play.actor.Visibility.OPEN


def keep(play: Play, sheet: Sheet) -> None:
    play.put(SHEETS, play.actor_key, sheet)


def everyone(world: World, *, archived: bool = False) -> list[Character]:
    """Returns every medium whom a rule can reach, even those hidden from this member."""
    keys = (key for key, each in world.characters.items() if archived or not each.archived)
    return [medium(world, key) for key in world.states(SHEETS, keys)]


def around(world: World, *keys: str) -> list[Character]:
    """Returns all whom a cast can reach: these characters, and whoever keeps a spell running."""
    reached = {*keys, *_makers(world.campaign.pk)} & world.characters.keys()
    in_play = sorted(key for key in reached if not world.characters[key].archived)
    return [medium(world, key) for key in world.states(SHEETS, in_play)]


def _makers(campaign_id: int) -> Iterable[str]:
    """Returns the keys of the characters who keep a spell running."""
    effects = models.Effect.objects.filter(medium__character__campaign_id=campaign_id)
    return effects.values_list("medium__character__key", flat=True)


def book(world: World, *sheets: Sheet) -> Book:
    keys = (key for sheet in sheets for key in spell_keys(sheet))
    return {key: entry.rules for key, entry in world.spells(keys).items()}


def running(world: World) -> list[tuple[Character, Effect]]:
    """Returns the running spells of everyone whom this member knows of, with their makers."""
    return Party(each for each in around(world) if world.knows_of(world.characters[each.key])).running()


def blasts(world: World) -> list[tuple[Character, Blast]]:
    """Returns the explosions that wait for the GM, oldest first, with their casters."""
    keys = [key for key, each in world.characters.items() if not each.archived]
    # One still waits when its caster has been archived, as a copy is at the end of a fight.
    if len(keys) < len(world.characters):
        rows = models.Blast.objects.filter(medium__character__campaign_id=world.campaign.pk)
        keys += rows.values_list("medium__character__key", flat=True)
    casters = (medium(world, key) for key in world.states(SHEETS, dict.fromkeys(keys)))
    found = ((who, blast) for who in casters for blast in who.sheet.blasts)
    return sorted(found, key=lambda pair: pair[1].id)


def keys_of(play: Play, spell_ids: Iterable[int]) -> tuple[str, ...]:
    """Returns these spells' keys. Those on the actor's sheet cost no query, and don't make the event secret."""
    own = {entry.id: key for key, entry in play.spells(spell_keys(actor(play).sheet)).items()}
    return tuple(own.get(pk) or play.spell(pk, SYSTEM).key for pk in dict.fromkeys(spell_ids))


def own_effect(play: Play, effect_id: int) -> Effect:
    _, effect = Party([actor(play)]).effect(effect_id)
    play.used.add(effect.spell)
    return effect
