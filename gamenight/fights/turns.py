"""Passing the turn, and with it each game's own time."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from campaign.errors import Conflict, Forbidden
from characters.engine import fighting
from characters.engine.action import Outcome, action
from characters.engine.play import Play
from characters.engine.systems import System, all_systems
from characters.engine.world import World
from characters.models import Character
from characters.sheets.combat import conditions
from characters.sheets.effects import time
from gamenight.fights import schemas, showing
from gamenight.fights.store import FIGHTS, name_of
from rulebook import fights
from rulebook.fights import Fight, Fighter
from rulebook.refusal import Refusal


def games(world: World) -> list[System[Any]]:
    return [all_systems()[name] for name in world.campaign.games]


def is_hidden(world: World, fighter: Fighter) -> bool:
    character = world.characters.get(fighter.character or "")
    return character is not None and character.visibility == Character.Visibility.HIDDEN


def require_running(fight: Fight) -> None:
    if fight.status != "running":
        state = "hasn’t started" if fight.status == "prepared" else "has ended"
        raise Conflict("not-running", f"That fight {state}.")


def require_turn(world: World, fight: Fight, turn: str | None) -> None:
    require_running(fight)
    if turn is not None and turn != showing.turn_of(world, fight):
        raise Conflict("turn-passed", "That turn has already ended.")


@action("next-turn", "End the turn, and start the next", group="time")
def next_turn(play: Play, body: schemas.NextTurn, key: str, attacker: str = "") -> Outcome:
    """Passes the turn. If an `attacker`'s attack ends it, that attack can't be undone without this."""
    fight = FIGHTS.get(play, key)
    require_turn(play, fight, body.turn)
    play.named.add(attacker)
    if not showing.may_end_turn(play, fight):
        raise Forbidden("Only the GM can end a turn that isn’t yours.", "not-your-turn")
    close_turn(play, key)
    return told(play, fight, open_turn(play, key))


def end_own_turn(play: Play) -> Outcome:
    """Does as Next does, for a game's own "end turn" by an actor who is in the running fight."""
    if not fighting.has_turn(play, play.actor):
        raise Refusal("not-your-turn", f"It isn’t {play.actor.name}’s turn in the fight.")
    return next_turn.run(play, schemas.NextTurn(), play.campaign.fight)


def close_turn(play: Play, key: str) -> Fight:
    """Applies what happens as the current fighter's turn ends."""
    fight = play.state(FIGHTS, key)
    if character := _acting_character(play, fight):
        time.close_turn(play, character)
    elif (acting := fight.acting) and acting.conditions:
        fight = fights.change(fight, replace(acting, conditions=conditions.counted_down(acting.conditions)))
        play.put(FIGHTS, key, fight)
    return fight


def open_turn(play: Play, key: str) -> Fight:
    """Starts the next turn, and passes those of the fallen. If all have fallen, it passes one round."""
    fight = play.state(FIGHTS, key)
    first_round = fight.round
    # With nobody standing, the turn comes to rest where it is now, or at the top if it is nobody's.
    resting = fight.current
    while True:
        if not fight.yet_to_act:
            fight = _new_round(play, key, fight)
        fight = fights.pass_turn(fight)
        play.put(FIGHTS, key, fight)
        if character := _acting_character(play, fight):
            time.open_turn(play, character)
        acting = next(each for each in fight.fighters if each.id == fight.current)
        if _can_act(play, [acting]):
            break
        came_round = fight.round > first_round + 1 or resting in (None, acting.id)
        if came_round and not _can_act(play, fight.fighters):
            break
        fight = close_turn(play, key)
    turn = secrets.token_hex(8)
    fight = replace(fight, turn=turn, open_turn=fight.open_turn if is_hidden(play, acting) else turn)
    play.put(FIGHTS, key, fight)
    return fight


def told(play: Play, before: Fight, after: Fight, opening: str = "") -> Outcome:
    """Words a change of turn. What names a hidden fighter is in the summary only if players get none of it."""
    ended, begun = before.acting, after.acting
    sentences = [opening] if opening else []
    if after.round != before.round:
        sentences.append(f"Round {after.round} begins.")
    if begun and not is_hidden(play, begun):
        sentences.append(f"It is {_named(play, begun)}’s turn.")
    elif begun:
        if ended and not opening and not is_hidden(play, ended):
            sentences.insert(0, f"{_named(play, ended)}’s turn ends.")
        secret = f"It is {name_of(play, begun)}’s turn."
        if not sentences and play.member.is_gm:
            return Outcome(secret, for_gm=True)
        play.table.say(secret, secret=True)
        if not sentences:  # A player has ended their own hidden character's turn, and reads this answer.
            return Outcome("The turn passes.", for_gm=True)
    return Outcome(" ".join(sentences))


def _named(play: Play, fighter: Fighter) -> str:
    if fighter.character:
        play.mentioned.add(fighter.character)
    return name_of(play, fighter)


def _new_round(play: Play, key: str, fight: Fight) -> Fight:
    for system in games(play):
        system.end_round(play)
    fight = fights.next_round(fight)
    play.put(FIGHTS, key, fight)
    for system in games(play):
        system.start_round(play)
    return fight


def _acting_character(world: World, fight: Fight) -> Character | None:
    acting = fight.acting
    character = world.characters[acting.character] if acting and acting.character else None
    return None if character is None or character.archived else character


def _can_act(world: World, fighters: Iterable[Fighter]) -> bool:
    return bool(showing.able(world, list(fighters)))
