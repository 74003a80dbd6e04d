"""Characters at a glance: a tile for a player's, and a row for an NPC or a fighter."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from characters.engine import timelines
from characters.engine.systems import Standing, System, all_systems
from characters.engine.world import World
from characters.models import Character
from characters.sheets.effects import showing


@dataclass(frozen=True)
class Line:
    """One of the sheets in a row."""

    system: System[Any]
    standing: Standing

    @property
    def takes_damage(self) -> bool:
        return {"damage", "heal"} <= {action.name for action in self.system.actions}


@dataclass(frozen=True)
class Row:
    """It has no lines and no bearing if the character's numbers are secret."""

    character: Character
    lines: list[Line]
    bearing: showing.Bearing | None
    fallen: bool


@dataclass(frozen=True)
class Tile:
    """It has no glances and no bearing if the character's numbers are secret."""

    character: Character
    glances: dict[str, Mapping[str, Any]]
    """By the name of each game."""
    bearing: showing.Bearing | None
    whereabouts: str

    @property
    def key(self) -> tuple[object, ...]:
        """All that it shows, to cache it under."""
        return self.character.columns, self.glances, self.bearing and self.bearing.key, self.whereabouts


def rows(world: World, characters: Iterable[Character]) -> list[Row]:
    return [
        Row(
            character,
            [Line(system, system.standing(world, character, sheet)) for system, sheet in sheets.items()],
            showing.Bearing(world, character) if world.sees_numbers(character) else None,
            any(system.fallen_as(sheet) for system, sheet in sheets.items()),
        )
        for character, sheets in _with_sheets(world, characters).items()
    ]


def tiles_and_rows(
    world: World, players: Sequence[Character], npcs: Sequence[Character]
) -> tuple[list[Tile], list[Row]]:
    _with_sheets(world, [*players, *npcs])  # Loads the sheets of both at once.
    return _tiles(world, players), rows(world, npcs)


def _tiles(world: World, characters: Iterable[Character]) -> list[Tile]:
    return [
        Tile(
            character,
            {system.name: system.glance(world, character, sheet) for system, sheet in sheets.items()},
            showing.Bearing(world, character) if world.sees_numbers(character) else None,
            timelines.whereabouts(world.member, character),
        )
        for character, sheets in _with_sheets(world, characters).items()
    ]


def _with_sheets(world: World, characters: Iterable[Character]) -> dict[Character, dict[System[Any], Any]]:
    """Returns each with the sheets that the member may read, in as many queries for one as for a hundred."""
    found: dict[Character, dict[System[Any], Any]] = {each: {} for each in characters}
    readable = {each.key: each for each in found if world.sees_numbers(each)}
    for system in (all_systems()[name] for name in world.campaign.games):
        for key, sheet in world.states(system.store, readable).items():
            found[readable[key]][system] = sheet
    showing.load(world, readable.values())
    return found
