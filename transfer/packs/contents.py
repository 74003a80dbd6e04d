"""What a pack holds, and the check of a whole one before the database is touched."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from campaign.text import folded
from campaign.web import option_schema
from campaign.web.schemas import Amount, Body, Line, Name, Text
from characters.sheets.combat.schemas import SavedRolls
from rulebook import dice, limits
from spells.kinds import SpellText
from transfer import character, reading
from transfer.formats import BroughtSpell, Key, SystemName, Traveller
from transfer.parts.bridge import LISTS, DeityPart, TemplePart, WordPart
from transfer.parts.portraits import Jpeg
from transfer.reading import Damaged, Json, at
from transfer.states import require_distinct

PACK_FORMAT, PACK_MB = 1, 25
MOST = {"spells": 5_000, "characters": 500, "schools": 500, "notes": 1_000}
_options: Any = option_schema.body_type()


class PackedNpc(Traveller):
    key: Key
    armor: Amount = 0
    saved_rolls: SavedRolls = []
    portrait: Jpeg | None = None
    sheets: dict[SystemName, Json] = {}


class PackedSchool(Body):
    name: Name
    color: Line = ""
    description: Text = ""
    teachers: Annotated[list[Key], Field(max_length=limits.TEACHERS)] = []
    former_names: Annotated[list[Name], Field(max_length=limits.FORMER_NAMES)] = []


class PackedNote(Body):
    title: Name
    text: Text = ""
    audience: Literal["everyone", "gms"] = "gms"
    pinned: bool = False


class PackFile(Body):
    """`source` stands for the campaign that made it, and gives nothing of that campaign away."""

    name: Name
    source: Key | Literal[""] = ""
    spells: Annotated[list[BroughtSpell], Field(max_length=MOST["spells"])] = []
    characters: Annotated[list[PackedNpc], Field(max_length=MOST["characters"])] = []
    schools: Annotated[list[PackedSchool], Field(max_length=MOST["schools"])] = []
    notes: Annotated[list[PackedNote], Field(max_length=MOST["notes"])] = []
    deities: list[DeityPart] = []
    temples: list[TemplePart] = []
    words: list[WordPart] = []
    options: _options | None = None


@dataclass(frozen=True)
class Pack:
    """A checked pack, with its spells' texts and its NPCs' sheets by their keys in the file."""

    file: PackFile
    texts: dict[str, SpellText]
    sheets: dict[str, dict[str, Any]]


def read(raw: bytes) -> Pack:
    _, parts = reading.document(raw, "pack", PACK_FORMAT)
    return check(parts)


def check(parts: Json) -> Pack:
    with at():
        file = PackFile.model_validate(parts)
    texts, known = character.read_spells(file.spells)
    require_distinct(((each.system, folded(texts[each.key].name)) for each in file.spells), "name", "spells")
    require_distinct((npc.key for npc in file.characters), "key", "characters")
    sheets = {}
    for place, npc in enumerate(file.characters):
        with at("characters", place):
            sheets[npc.key] = character.read_sheets(npc.sheets, known)
    require_distinct((folded(school.name) for school in file.schools), "name", "schools")
    for place, school in enumerate(file.schools):
        require_distinct(school.teachers, "key", "schools", place, "teachers")
        if not sheets.keys() >= set(school.teachers):
            raise Damaged("A teacher is one of the pack’s characters.", "schools", place, "teachers")
    for place, note in enumerate(file.notes):
        if note.pinned and note.audience != "everyone":
            raise Damaged("Only a shared note can be a house rule.", "notes", place, "pinned")
    for name, listed in LISTS.items():
        values = [getattr(row, listed.column) for row in getattr(file, name)]
        require_distinct(values, listed.column, name)
        for place, value in enumerate(values):
            if value not in listed.first:
                raise Damaged(f"The game has no such {listed.column}.", name, place, listed.column)
    if file.options:
        with at("options", "initiative_dice"):
            dice.require_plain([file.options.initiative_dice])
    return Pack(file, texts, sheets)
