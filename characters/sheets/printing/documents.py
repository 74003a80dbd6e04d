"""A character's printouts, holding only what `world.member` may see, and never the GM's notes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol

from campaign import plugins
from campaign.errors import BadInput
from characters.engine import faces
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character, Portrait
from characters.sheets.combat import showing
from characters.sheets.effects.showing import Shown
from characters.sheets.printing.secrecy import WithoutSecrets, running_on_paper
from rulebook import sheet_fields, words
from spells.entries import Entry
from spells.printing import documents
from spells.printing.layout import (
    Beside,
    Block,
    Document,
    Fields,
    Grid,
    Initial,
    Part,
    Passage,
    Picture,
    PocketSheet,
    Sheet,
)
from spells.printing.printers import printer_of

# Gear and notes longer than this each get the whole width of the page.
SHORT_NOTES = 600


class SheetPrinter(Protocol):
    """What the module `characters.<system>.printing` holds."""

    def blocks(self, world: World, sheet: Any, running: Sequence[Shown]) -> Sequence[Block]:
        """Returns the game's part of a sheet, with its `running` spells. It is blank when `sheet` is None."""

    def spellbook(self, sheet: Any) -> documents.Personal:
        """Returns what the character has made of each spell that they have, by its key."""


def sheet(world: World, character: Character, system: str = "") -> Document:
    """Returns a page for each of the character's games, or for the one given. The first has gear and notes."""
    world.require_numbers(character)
    sheets = _sheets(world, character, system)
    return Document(character.name, _with_portrait(sheets, character, Portrait.of([character])))


def blank_sheet(world: World, system: str) -> Document:
    printer = printer_of(world.campaign.pk, system)
    blocks = [Fields([("Name", ""), ("Player", "")]), *_blocks(world, system, None), *_notes("", "")]
    page = Sheet(printer.game, printer.accent, "Character sheet", "", blocks)
    return Document(f"{printer.game} character sheet", [page])


def spellbook(world: World, character: Character, system: str = "") -> Document:
    spells, personal = spells_of(world, character, system), _personal(world, character, system)
    return documents.book(f"{character.name}’s spellbook", spells, personal)


def cards(world: World, character: Character, system: str = "") -> Document:
    spells, personal = spells_of(world, character, system), _personal(world, character, system)
    return documents.cards(f"{character.name}’s cards", spells, personal)


def pocket(world: World, character: Character, after: Sequence[Sheet] = ()) -> Document:
    """Returns the character's sheets, their spells in full and any pages that come `after`, for a phone."""
    spells = documents.pocket_spells(spells_of(world, character), _personal(world, character, ""))
    sheets = _with_portrait(_sheets(world, character), character, Portrait.of([character]))
    first, last = ([PocketSheet(**vars(each)) for each in pages] for pages in (sheets, after))
    return Document(f"{character.name} in the pocket", [*first, *spells, *last])


def party(world: World, *, spellbooks: bool, npcs: bool, secrets: bool = False) -> Document:
    """Returns the party's sheets for handing round. A GM's has nobody concealed and no secret spell unless asked."""
    if world.member.is_gm and not secrets:
        world = WithoutSecrets(world.member)
    members = [each for each in world.party() if world.sees_numbers(each)]
    if world.member.is_gm and not npcs:
        members = [each for each in members if each.seen_as == Character.Visibility.OPEN]
    if not members:
        raise BadInput("There are no characters to print yet.", "no-characters")
    keys = [each.key for each in members]
    world.states(PEOPLE, keys)
    for system in (all_systems()[name] for name in world.campaign.games):
        sheets = world.states(system.store, keys).values()
        world.spells(key for each in sheets for key in system.spell_keys(each))
    parts: list[Part] = []
    portraits = Portrait.of(members)
    for character in members:
        parts += _with_portrait(_sheets(world, character), character, portraits)
        if spellbooks and spells_of(world, character):
            parts += spellbook(world, character).parts
    return Document(f"The party of {world.campaign.name}", parts)


def spells_of(world: World, character: Character, system: str = "") -> list[Entry]:
    world.require_numbers(character)
    keys = list(_personal(world, character, system))
    seen = [entry for key, entry in world.spells(keys).items() if world.sees_spell(key)]
    places = {game: place for place, game in enumerate(world.campaign.games)}
    return sorted(seen, key=lambda each: (places[each.spell.system], each.spell.level, each.spell.sort_key))


def _personal(world: World, character: Character, system: str) -> documents.Personal:
    books = (_printer(name).spellbook(state) for name, state in _states(world, character, system))
    return {key: facts for book in books for key, facts in book.items()}


def _sheets(world: World, character: Character, system: str = "") -> list[Sheet]:
    person = world.state(PEOPLE, character.key)
    personal = _notes(person.gear, person.notes)
    if person.numbers:
        rows = [(name, words.figure(value), "") for name, value in person.numbers]
        personal.insert(0, Grid("Numbers", ("Name", "Value", "Changes"), rows, (3, 1, 4)))
    personal = [*showing.on_paper(world, character), *personal]
    player = vars(character)["player"]
    status = f"Played by {player}" if player else ""
    pages = []
    for name, state in _states(world, character, system):
        world.spells(all_systems()[name].spell_keys(state))
        state = all_systems()[name].as_seen(world, character, state)
        printer, blocks = (
            printer_of(world.campaign.pk, name),
            _blocks(world, name, state, running_on_paper(world, character)),
        )
        pages.append(Sheet(printer.game, printer.accent, character.name, status, [*blocks, *personal]))
        personal = [Passage("Notes", least=5)]
    return pages or [Sheet("", documents.NO_GAME, character.name, status, personal)]


def _blocks(world: World, system: str, state: Any, running: Sequence[Shown] = ()) -> list[Block]:
    """Returns the game's part of a sheet, and a row of the declared fields that it doesn't lay out."""
    blocks = list(_printer(system).blocks(world, state, running))
    if extras := sheet_fields.worded_extras(all_systems()[system].store.state, state):
        blocks.append(Fields(extras))
    return blocks


def _with_portrait(sheets: list[Sheet], character: Character, portraits: dict[str, bytes]) -> list[Sheet]:
    jpeg = portraits.get(character.key)
    initial = Initial(faces.initial_of(character), faces.hue_of(character))
    return [replace(each, portrait=Picture(character.portrait, jpeg) if jpeg else initial) for each in sheets]


def _notes(gear: str, notes: str) -> list[Block]:
    left, right = Passage("Gear", gear, 5), Passage("Notes", notes, 5)
    return [left, right] if max(len(gear), len(notes)) > SHORT_NOTES else [Beside([left], [right])]


def _states(world: World, character: Character, system: str) -> list[tuple[str, Any]]:
    systems = world.systems_of(character)
    if system and system not in systems:
        raise BadInput(f"system: {character.name} has a sheet for {words.listed(systems) or 'no game'}.")
    chosen = [system] if system else systems
    return [(name, world.state(all_systems()[name].store, character.key)) for name in chosen]


def _printer(system: str) -> SheetPrinter:
    printer: SheetPrinter = plugins.of_game(system, "sheet_printer")
    return printer
