"""Numbered copies of a character, which last as long as their fight."""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import Q

from characters.engine import fighting
from characters.engine.kits import KITS
from characters.engine.play import Play
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character, Portrait
from characters.sheets.effects import running
from gamenight.fights import models
from gamenight.fights.store import name_of
from rulebook import limits
from rulebook.fights import Fight, Fighter
from rulebook.names import identity

HIDDEN = Character.Visibility.HIDDEN


def numbered(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """Returns the first `count` of "Cultist 1", "Cultist 2" and so on that are not taken."""
    taken = set(map(identity, taken))
    numbers = (f" {number}" for number in range(1, count + len(taken) + 1))
    names = (name[: limits.NAME - len(number)] + number for number in numbers)
    return [each for each in names if identity(each) not in taken][:count]


def names_in(world: World, fight: Fight) -> list[str]:
    """Returns the names of all who are in this fight, or have been."""
    return [*(name_of(world, each) for each in fight.fighters), *(each.name for each in fight.departed)]


def names_taken(world: World, fight: Fight) -> list[str]:
    """Returns the names that a new copy can't have. Another fight's fighters never meet it, so theirs are free."""
    running = fighting.running(world)
    elsewhere = running.characters if running else []
    about = (each for each in world.party() if each.key not in elsewhere)
    return [*names_in(world, fight), *(each.name for each in about)]


def in_fights(campaign_id: int) -> Q:
    """Returns the condition that a character is a copy whose fight has yet to end."""
    fighters = models.Fighter.objects.filter(fight__campaign_id=campaign_id, in_lineup=False)
    unended = fighters.exclude(fight__status="ended").filter(original__isnull=False, character__isnull=False)
    return Q(pk__in=unended.values("character"))


def make(play: Play, original: Character, names: list[str]) -> list[str]:
    """Makes a copy for the GM under each name, and returns their keys. It is whole, however the original is."""
    # Undo removes no character, so each row starts as an undo should leave it.
    rows = Character.objects.bulk_create(
        Character(campaign=play.campaign, name=name, visibility=HIDDEN, archived=True) for name in names
    )
    Portrait.share(original, rows)
    for row in rows:
        play.characters[row.key] = row
    person = play.states(PEOPLE, [original.key, *(row.key for row in rows)])[original.key]
    for row in rows:
        play.put(PEOPLE, row.key, replace(person, name=row.name, archived=False, present=True))
        play.put(KITS, row.key, play.state(KITS, original.key).copied())
        for system in (all_systems()[name] for name in original.systems):
            sheet = system.copy(play, play.state(system.store, original.key))
            play.put(system.store, row.key, system.whole(play.table, sheet))
    return [row.key for row in rows]


def archive(play: Play, fighters: Iterable[Fighter]) -> None:
    """Archives the copies among these fighters. One that a player was given stays in play."""
    keys = [each.character for each in fighters if each.character and each.original]
    for key, person in play.states(PEOPLE, keys).items():
        character = play.characters[key]
        if character.owner_id or person.archived:
            continue
        # A copy that never fought stays unknown to the players.
        play.put(PEOPLE, key, replace(person, archived=True, visibility=str(character.seen_as)))
        running.leave_play(play, character)
