"""What the templates draw: the GM's rows, and the banner that says whose turn it is."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from characters.engine.kits import KITS
from characters.engine.systems import Shortcut, all_systems
from characters.engine.world import World
from characters.models import Character
from characters.sheets import glances
from characters.sheets.effects import running
from gamenight.fights import roster, showing
from gamenight.fights.store import ROWS, name_of
from rulebook import fights
from rulebook.fights import Fight, Fighter

# The most spells and one-tap targets under the current row. The rest are a tap further.
SPELLS, TARGETS = 6, 6


@dataclass(frozen=True)
class Place:
    """A fighter's place in the order. A bare name has no `row`."""

    fighter: Fighter
    name: str
    row: glances.Row | None
    current: bool

    @property
    def fallen(self) -> bool:
        return self.row.fallen if self.row else self.fighter.down

    @property
    def is_ally(self) -> bool:
        return self.row is not None and self.row.character.is_ally


def board(world: World, key: str) -> dict[str, Any]:
    """Returns a fight as the GM runs it, in as many queries for one fighter as for a hundred."""
    fight_id, fight = world.state(ROWS, key)
    characters = world.characters.among(fight.characters)
    rows = dict(zip(characters, glances.rows(world, characters.values()), strict=True))
    places = [
        Place(each, name_of(world, each), rows.get(each.character or ""), each.id == fight.current)
        for each in fight.fighters
    ]
    gms = [each for each in places if each.row and not each.row.character.owner_id]
    acting = next((each.row for each in gms if each.current), None)
    return {
        "id": fight_id,
        "fight": fight,
        "places": places,
        "following": _following(world, fight),
        "hidden": sum(roster.can_be_revealed(world, fight, each.fighter) for each in gms),
        "moves": _moves(world, fight, acting.character, rows.values()) if acting else None,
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
    fighters, acting = showing.known(world, fight), showing.acting(world, fight)
    fallen = showing.fallen(world, fighters)
    return {
        "id": stored.id,
        "name": fight.name,
        "round": fight.round,
        "turn": showing.turn_of(world, fight),
        "acting": name_of(world, acting) if acting else "",
        "mine": _is_mine(world, acting),
        "sheet": world.characters[acting.character].pk if acting and acting.character else None,
        "following": _following(world, fight),
        "characters": {each.character for each in fighters},
        "order": [
            {"name": name_of(world, each), "fallen": each.id in fallen, "current": each is acting}
            for each in fighters
        ],
    }


def _is_mine(world: World, fighter: Fighter | None) -> bool:
    key = fighter.character if fighter else None
    return key is not None and world.characters[key].owner_id == world.member.user_id


def _following(world: World, fight: Fight) -> dict[str, Any] | None:
    """Returns the next fighter to act of those whom the member knows."""
    coming = showing.able(world, [each for each in fights.coming(fight) if showing.is_known(world, each)])
    return {"name": name_of(world, coming[0]), "mine": _is_mine(world, coming[0])} if coming else None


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
