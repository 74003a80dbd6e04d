"""What the templates draw: the GM's rows, and the banner that says whose turn it is."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from characters.engine.kits import KITS
from characters.engine.systems import Shortcut, all_systems
from characters.engine.world import World
from characters.models import Character
from characters.sheets import glances
from characters.sheets.effects import running
from gamenight.fights import roster, showing
from gamenight.fights.showing import Place
from gamenight.fights.store import ROWS
from rulebook import fights
from rulebook.fights import Fight

# The most spells and one-tap targets under the current row. The rest are a tap further.
SPELLS, TARGETS = 6, 6


def board(world: World, key: str) -> dict[str, Any]:
    """Returns a fight as the GM runs it, in as many queries for one fighter as for a hundred."""
    fight_id, fight = world.state(ROWS, key)
    characters = world.characters.among(fight.characters)
    rows = dict(zip(characters, glances.rows(world, characters.values()), strict=True))
    places = [
        replace(each, row=rows.get(each.fighter.character or "")) for each in showing.order(world, fight)
    ]
    gms = [each for each in places if each.character and not each.character.owner_id]
    acting = next((each.character for each in gms if each.current), None)
    return {
        "id": fight_id,
        "fight": fight,
        "places": places,
        "following": _following(world, fight, places),
        "hidden": sum(roster.can_be_revealed(world, fight, each.fighter) for each in gms),
        "moves": _moves(world, fight, acting, rows.values()) if acting else None,
    }


def spells(world: World, character: Character) -> list[tuple[str, Shortcut]]:
    """Returns what a character could cast, each with the name of its game."""
    systems = [all_systems()[name] for name in world.systems_of(character)]
    return [
        (system.name, shortcut)
        for system in systems
        for shortcut in system.shortcuts(world, character, world.state(system.store, character.key))
    ]


def banner(world: World) -> dict[str, Any] | None:
    """Returns the running fight as `world.member` may know it."""
    key = world.campaign.fight
    stored = world.states(ROWS, [key]).get(key)
    if stored is None or stored.fight.status != "running":
        return None
    fight = stored.fight
    places = showing.order(world, fight)
    acting = next((each for each in places if each.current), None)
    following = _following(world, fight, places)
    return {
        "id": stored.id,
        "name": fight.name,
        "round": fight.round,
        "turn": showing.turn_of(world, fight),
        "acting": acting.name if acting else "",
        "mine": acting is not None and acting.mine,
        "sheet": acting.character.pk if acting and acting.character else None,
        "following": following and {"name": following.name, "mine": following.mine},
        "order": [{"name": each.name, "current": each.current, "fallen": each.fallen} for each in places],
    }


def _following(world: World, fight: Fight, places: list[Place]) -> Place | None:
    """Returns the next fighter to act of those whom the member knows."""
    coming = showing.able(world, showing.known(world, fights.coming(fight)))
    return next(each for each in places if each.fighter == coming[0]) if coming else None


def _moves(world: World, fight: Fight, character: Character, rows: Iterable[glances.Row]) -> dict[str, Any]:
    """Returns what the GM's current fighter can do from their row."""
    standing = (row.character for row in rows if not (row.fallen or row.character.archived))
    rolls = KITS.of(character).saved_rolls
    is_copy = fight.acting is not None and fight.acting.original is not None
    is_minion = is_copy or sum(each.damage is not None for each in rolls) == 1
    # A Cosmos shield can run out with the round, so the GM first applies the damage that it would stop.
    ends_round = not showing.able(world, fight.yet_to_act)
    spells_run_out = ends_round and any(each.follows_the_clock for each in running.everything(world))
    return {
        "rolls": rolls,
        "targets": [each for each in standing if each.is_ally != character.is_ally][:TARGETS],
        "spells": spells(world, character)[:SPELLS],
        "ends_turn": is_minion and not spells_run_out,
        "spells_run_out": spells_run_out,
    }
