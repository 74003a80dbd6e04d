"""The GM's characters who fight in person, and their coming and going.

A reset replaces copies, but changes these only if the GM asks.
"""

from collections.abc import Iterable
from dataclasses import replace

from characters.engine import fighting, journal
from characters.engine.kits import KITS
from characters.engine.play import Play
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from characters.sheets.effects import running
from rulebook.fights import Departed, Fight, Fighter
from rulebook.refusal import Refusal
from rulebook.table import Table


def in_person(world: World, fight: Fight) -> list[Character]:
    """Returns the GM's characters, other than copies, who are in this fight or have been."""
    everyone: list[Fighter | Departed] = [*fight.fighters, *fight.departed]
    found = world.characters.among(each.character or "" for each in everyone if not each.original)
    return [each for each in found.values() if not (each.owner_id or each.archived)]


def chosen(world: World, fight: Fight, ids: Iterable[int]) -> list[Character]:
    foes, found = in_person(world, fight), [world.character(pk) for pk in dict.fromkeys(ids)]
    for character in found:
        if character not in foes:
            raise Refusal("not-a-foe", f"{character.name} isn’t one of your NPCs who fought here in person.")
    return found


def is_whole(world: World, character: Character) -> bool:
    table = Table(journal.CHANCE)
    systems = (all_systems()[name] for name in world.systems_of(character))
    sheets = ((system, world.state(system.store, character.key)) for system in systems)
    kit = world.state(KITS, character.key)
    return not (kit.running or kit.uses) and all(each.whole(table, sheet) == sheet for each, sheet in sheets)


def restore(play: Play, character: Character) -> None:
    """Leaves a character as a fresh copy of them would be: unhurt, rested and under nothing."""
    running.leave_play(play, character)
    play.put(KITS, character.key, replace(play.state(KITS, character.key), running=(), uses=()))
    for system in (all_systems()[name] for name in play.systems_of(character)):
        play.put(
            system.store, character.key, system.whole(play.table, play.state(system.store, character.key))
        )


def hide(play: Play, character: Character) -> None:
    person = play.state(PEOPLE, character.key)
    play.put(PEOPLE, character.key, replace(person, visibility=Character.Visibility.HIDDEN.value))


def bring_in(play: Play, fighters: Iterable[Fighter]) -> None:
    """Brings those of these fighters who are absent into the scene. A copy's presence follows its fight."""
    found = play.characters.among(each.character or "" for each in fighters if not each.original)
    absent = [key for key, each in found.items() if not each.present]
    for key, person in play.states(PEOPLE, absent).items():
        play.put(PEOPLE, key, replace(person, present=True))
        found[key].present = True  # The rest of the action goes by the row.


def keep_back(play: Play, fight: Fight, fighters: Iterable[Fighter]) -> None:
    """Sends away the hidden NPCs whom these fighters are, or are copies of, unless they are fighting now."""
    running = fight if fight.status == "running" else fighting.running(play)
    found = play.characters.among(each.original or each.character or "" for each in fighters)
    idle = [key for key, each in found.items() if each.is_npc and not (running and key in running.characters)]
    for key, person in play.states(PEOPLE, idle).items():
        if person.visibility == Character.Visibility.HIDDEN:
            play.put(PEOPLE, key, replace(person, present=False))
