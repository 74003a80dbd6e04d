"""Characters at a glance: a tile for a player's, and a row for an NPC or a fighter."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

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
) -> tuple[list[dict[str, Any]], list[Row]]:
    _with_sheets(world, [*players, *npcs])  # Loads the sheets of both at once.
    return _tiles(world, players), rows(world, npcs)


def _tiles(world: World, characters: Iterable[Character]) -> list[dict[str, Any]]:
    return [
        {
            "character": character,
            "glances": [
                {
                    "system": system.name,
                    "template": f"characters/{system.name}/_glance.html",
                    "glance": system.glance(world, character, sheet),
                }
                for system, sheet in sheets.items()
            ],
            "readable": world.sees_numbers(character),
            "bearing": showing.Bearing(world, character),
        }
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
