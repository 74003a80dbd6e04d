"""The sheets that an action hands to the rules, and takes back from them."""

from collections.abc import Iterable

from characters.engine import fighting
from characters.engine.play import Play
from characters.models import Character
from characters.sheets.effects import running
from characters.sorcery.store import SHEETS
from rulebook.sorcery import vitals
from rulebook.sorcery.party import Party


def of(play: Play, keys: Iterable[str]) -> Party:
    """Returns these characters' sheets, with all that is running on anyone."""
    sheets = play.states(SHEETS, keys)
    fight = fighting.running(play) if any(sheet.concentration for sheet in sheets.values()) else None
    acting = fight.acting.character if fight and fight.acting else None
    in_turn = {key: key == acting for key in fight.characters} if fight else {}
    return Party(sheets, running.names(play), in_turn, running.everything(play))


def put(play: Play, party: Party) -> None:
    play.put_all(SHEETS, party.sheets)
    # Whoever was loaded after the party was made is no part of it.
    before = [each for each in running.everything(play) if each.bearer in party.names]
    running.keep(play, before, party.effects)


def take_damage(play: Play, character: Character, amount: int, attacker: Character | None) -> str:
    put(play, vitals.damage(play.table, of(play, [character.key]), character.key, amount))
    return character.name


def take_healing(play: Play, character: Character, amount: int) -> None:
    put(play, vitals.heal(play.table, of(play, [character.key]), character.key, amount))
