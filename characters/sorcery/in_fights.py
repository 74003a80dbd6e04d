"""Sorcery in a fight: a sheet's row, its spells, and ending the scene with the fight."""

from dataclasses import replace

from characters.engine.play import Play
from characters.engine.shared_stores import CLOCK
from characters.engine.systems import Gauge, Shortcut, Standing
from characters.engine.world import World
from characters.models import Character
from characters.sheets.effects import running
from characters.sorcery import answers, offers
from characters.sorcery.store import SHEETS
from rulebook.sorcery.sheet import Sheet

# The most spells that are offered in a campaign without spellbooks.
LISTED = 30


def standing(world: World, character: Character, sheet: Sheet) -> Standing:
    held = sheet.concentration
    return Standing(
        [Gauge("PP", sheet.pp, sheet.pp_max), Gauge("HP", sheet.hp, sheet.hp_max)],
        [f"Holding {held.name}"] if held and answers.knows_held(world, held) else [],
    )


def shortcuts(world: World, character: Character, sheet: Sheet) -> list[Shortcut]:
    return [
        Shortcut(each.entry.name, "cast", each.entry.id) for each in offers.repertoire(world, sheet, LISTED)
    ]


def end_scene(play: Play) -> None:
    running.end(play, lambda each: each.system == SHEETS.kind, how="")
    clock = play.state(CLOCK, CLOCK.kind)
    play.put(CLOCK, CLOCK.kind, replace(clock, scene=clock.scene + 1))
