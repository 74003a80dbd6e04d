"""One character's file, with the spells that they need, and their arrival from it in a campaign."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.models import Event, Member
from campaign.web.schemas import Body
from characters.approvals import requests
from characters.engine import journal
from characters.engine.action import ActionBody, Outcome, action
from characters.engine.play import Play
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character, Request
from characters.sheets.actions import arrival, sheets
from characters.sheets.printing import secrecy
from rulebook import words
from rulebook.table import Table
from spells.kinds import SpellText, kind_of
from transfer import brought_spells, reading, upgrading
from transfer.features import FeatureFiles, all_features, named_in, warn
from transfer.formats import CHARACTER_FORMAT, PERSON, BroughtSpell, CharacterFile, Traveller
from transfer.games import GameFiles, files_of
from transfer.part import Known
from transfer.reading import Json, at
from transfer.states import require_distinct


@dataclass(frozen=True)
class Checked:
    file: CharacterFile
    sheets: dict[str, Any]
    texts: dict[str, SpellText]
    features: dict[FeatureFiles, Body]


def character_file(world: World, character: Character, *, secrets: bool) -> bytes:
    """Returns the character's file, with nothing secret from the member and no tie to its campaign.

    Without `secrets`, a GM's file also has nothing that is secret from the character's player.
    """
    world.require_control(character)
    if not secrets:
        world = secrecy.for_player_of(world, character)
    member, key = world.member, character.key
    play = Play(member, Table(journal.CHANCE), key)
    person = play.state(PEOPLE, key)
    exported_fields = [
        name for name in Traveller.model_fields if member.is_gm or name not in sheets.GM_FIELDS
    ]
    if member.is_gm and not secrets:
        exported_fields.remove("gm_notes")
    if person.present and not person.tags:
        exported_fields = [name for name in exported_fields if name not in ("present", "tags")]
    packed: Json = {}
    spells: dict[str, Json] = {}
    left_behind = {}
    for name in world.systems_of(character):
        files = files_of(name)
        sheet = play.sheet(files.system.store)
        data = files.pack(files.travelling(play, sheet))
        world.spells(files.spell_keys(data))
        unseen = {spell for spell in files.spell_keys(data) if not world.sees_spell(spell)}
        data = _without(files, data, unseen)
        if fields := files.left_behind(sheet, data):
            left_behind[name] = fields
        for entry in world.spells(files.spell_keys(data)).values():
            spells[entry.key] = {"key": f"spell-{len(spells) + 1}", "system": name}
            if entry.spell.secret and member.is_gm:
                spells[entry.key]["secret"] = True
            spells[entry.key]["text"] = entry.text.model_dump(mode="json")
        packed[name] = files.rekeyed(data, {key: spell["key"] for key, spell in spells.items()})
    file = {
        "spellwright": "character",
        "format": CHARACTER_FORMAT,
        "character": {name: getattr(person, name) for name in exported_fields}
        | {"numbers": dict(person.numbers)},
        "sheets": packed,
        "spells": list(spells.values()),
    }
    staying = (thing for each in all_features().values() for thing in each.staying(world, character))
    if things := [*_waiting(world, character), *staying]:
        left_behind[PERSON] = things
    if left_behind:
        file["left_behind"] = left_behind
    if added := {
        name: part for name, each in all_features().items() if (part := each.pack(world, character))
    }:
        file["features"] = added
    return json.dumps(file, ensure_ascii=False, indent=1).encode() + b"\n"


def secrets_of(world: World, character: Character) -> list[str]:
    """Returns words for what a GM's file of the character holds only with `secrets`."""
    named = {key for files in all_features().values() for key in files.spell_keys(world, character)}
    if not secrecy.is_a_players(character):
        named |= secrecy.on_sheets(world, [character])
    spells = secrecy.count_secret(world, named - secrecy.known_to_player(world, character))
    found = ["your notes"] if world.state(PEOPLE, character.key).gm_notes else []
    if spells:
        found.append(words.count(spells, "secret spell"))
    return found


def _waiting(world: World, character: Character) -> Iterator[str]:
    """Yields words for the character's waiting requests and questions, which a file leaves behind."""
    asked = character.requests.filter(status=Request.Status.PENDING).exclude(kind=requests.ARRIVAL)
    if count := asked.count():
        yield f"{words.count(count, 'request')} that waited for the GM"
    waiting = world.campaign.events.filter(subject=character.key, status=Event.Status.WAITING)
    if waiting.filter(insider__isnull=not secrecy.is_a_players(character)).exists():
        yield "an action that waited for an answer"


def check(raw: bytes) -> Checked:
    number, parts = reading.document(raw, "character", CHARACTER_FORMAT)
    with at():
        file = CharacterFile.model_validate(parts)
    if number < 2:
        upgrading.character(file)
    texts, known = read_spells(file.spells)
    found = read_sheets(file.sheets, known)
    bodies = {}
    for feature in named_in(file.features):
        with at("features", feature.name):
            bodies[feature] = feature.character_body.model_validate(file.features[feature.name])
    return Checked(file, found, texts, bodies)


def read_spells(spells: Sequence[BroughtSpell]) -> tuple[dict[str, SpellText], Known]:
    """Returns the checked texts of a file's spells by key, and what its sheets may therefore refer to."""
    require_distinct((spell.key for spell in spells), "key", "spells")
    texts = {}
    for place, spell in enumerate(spells):
        with at("spells", place, "text"):
            texts[spell.key] = kind_of(spell.system).text.model_validate(spell.text)
    return texts, Known(systems={spell.key: spell.system for spell in spells})


def read_sheets(packed: Mapping[str, Json], known: Known) -> dict[str, Any]:
    found = {}
    for name, data in packed.items():
        with at("sheets", name):
            found[name] = files_of(name).unpack(Table(journal.CHANCE), data)
            files_of(name).check_sheet(found[name], known)
    return found


@action("import", "Import a character", group="other")
def arrive(play: Play, body: ActionBody, checked: Checked) -> Outcome:
    """Adds the character to the campaign. They wait for the GM's approval, unless a GM brings them."""
    play.table.forcing = True
    person = checked.file.character.given()
    if not play.by_gm:
        if person.pop("visibility", "open") != "open":
            warn(play, "Only a GM can conceal a character, so this one is open to the party.")
        if person.pop("gm_notes", ""):
            warn(play, "The file has a GM’s notes, which were left out.")
        person = {name: value for name, value in person.items() if name not in sheets.GM_FIELDS}
    sheets.introduce(play, sheets.NewCharacter(**person))
    for name, sheet in checked.sheets.items():
        if name in play.campaign.games:
            _bring_sheet(play, files_of(name), sheet, checked)
        else:
            game = all_systems()[name].title
            warn(play, f"This campaign doesn’t play {game}, so that sheet was left out.")
    for feature, part in checked.features.items():
        feature.bring(play, part)
    if left := checked.file.left_behind.get(PERSON):
        warn(play, f"Left behind: {words.listed(left)}.")
    return arrival.present(play)


def bring(member: Member, checked: Checked) -> Event:
    return journal.perform(member, arrive, checked=checked)


def _bring_sheet(play: Play, files: GameFiles[Any], sheet: Any, checked: Checked) -> None:
    store = files.system.store
    data = store.json.dump_python(sheet, mode="json")
    secret = {spell.key for spell in checked.file.spells if spell.secret and play.by_gm}
    texts = {key: checked.texts[key] for key in files.spell_keys(data)}
    keys = brought_spells.settle(play, files.name, texts, secret)
    brought = store.json.validate_python(files.rekeyed(data, keys))
    sheet = files.travelling(play, brought)
    left = [*checked.file.left_behind.get(files.name, ()), *files.left_behind(brought, files.pack(sheet))]
    if left:
        things = words.listed(list(dict.fromkeys(files.staying.get(name, name) for name in left)))
        warn(play, f"Left behind from the {files.system.title} sheet: {things}.")
    sheet = files.settled(play, sheet)
    play.table.enforce(files.oddities(play, sheet))
    play.put(store, play.actor_key, sheet)


def _without(files: GameFiles[Any], data: Json, spells: set[str]) -> Json:
    """Leaves out of a sheet's lists each item that names one of these spells."""
    kept = dict(data)
    for name, value in data.items():
        if isinstance(value, list):
            kept[name] = [item for item in value if spells.isdisjoint(files.spell_keys(item))]
    return kept
