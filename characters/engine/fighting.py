"""What any code may ask about the running fight. `gamenight.fights` stores it and changes it.

With no fight running, nothing here makes a query. What is returned may be secret from `world.member`.
"""

from collections.abc import Iterable

from campaign import plugins
from characters.engine.action import Outcome
from characters.engine.play import Play
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import all_stores, all_systems
from characters.engine.world import World
from characters.models import Character
from rulebook.fights import Fight
from rulebook.refusal import Refusal

KIND = "fight"


def running(world: World) -> Fight | None:
    """Returns the running fight, with its `round`, its `characters` (keys) and who is `acting`."""
    key = world.fight_key
    fight: Fight | None = world.states(all_stores()[KIND], [key]).get(key) if key else None
    return fight if fight and fight.status == "running" else None


def is_fighting(world: World, character: Character) -> bool:
    fight = running(world)
    return fight is not None and character.key in fight.characters


def has_turn(world: World, character: Character) -> bool:
    fight = running(world)
    acting = fight.acting if fight else None
    return acting is not None and acting.character == character.key


def is_out_of_turn(world: World, character: Character) -> bool:
    return is_fighting(world, character) and not has_turn(world, character)


def end_turn(play: Play) -> Outcome:
    """Does as Next does, for an actor who is in the running fight."""
    [end_own_turn] = plugins.shared("end_turn_in_fight")
    outcome: Outcome = end_own_turn(play)
    return outcome


def require_fighters_present(play: Play) -> None:
    """Refuses a play that sends away someone who is in the running fight."""
    for change in list(play.changes()):
        leaves = change.store is PEOPLE and change.before.present and not change.after.present
        if leaves and is_fighting(play, play.characters[change.key]):
            raise Refusal("in-a-fight", f"{change.after.name} is in the fight. Remove them from it first.")


def are_foes(one: Character, other: Character) -> bool:
    """Returns whether one is a player's character and the other the GM's."""
    return (one.owner_id is None) != (other.owner_id is None)


def fallen(world: World, keys: Iterable[str]) -> set[str]:
    """Returns the keys of those who have fallen on any of their sheets."""
    keys = list(keys)
    systems = [all_systems()[name] for name in world.campaign.games]
    return {
        key
        for system in systems
        for key, sheet in world.states(system.store, keys).items()
        if system.fallen_as(sheet)
    }
