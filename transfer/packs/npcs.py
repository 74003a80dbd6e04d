"""A pack's NPCs. Each travels as a fight's copy is made: unhurt, rested and under nothing."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from django.db.models import QuerySet

from campaign.models import Member
from campaign.text import folded
from characters.engine import journal
from characters.engine.kits import EMPTY, KITS, SavedRoll
from characters.engine.play import Play
from characters.engine.shared_stores import PEOPLE, Person
from characters.engine.stores import Store
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from characters.sheets.effects import running
from characters.sheets.portraits.store import PORTRAITS, Picture
from gamenight.fights import copies
from rulebook.table import Table
from transfer.formats import Traveller
from transfer.games import files_of
from transfer.packs.contents import Pack, PackedNpc
from transfer.packs.things import Thing, digest, ids
from transfer.reading import Json

# These are set when an NPC arrives. After that they follow play, and a newer pack leaves them alone.
ON_ARRIVAL = ("name", "visibility", "present")
PERSONAL = [name for name in Traveller.model_fields if name not in ON_ARRIVAL]
LABELS = {"gm_notes": "GM’s notes", "armor": "Armour", "saved_rolls": "Saved rolls"}


def rows(campaign_id: int) -> QuerySet[Character]:
    """Returns the GM's own characters, archived ones too, without the copies that fights made."""
    own = Character.objects.filter(campaign_id=campaign_id, owner=None, played_by="", arriving=False)
    return own.exclude(copies.in_fights(campaign_id)).order_by("pk")


def packed(world: World, keys: Sequence[str], *, secrets: bool) -> dict[str, Json]:
    """Returns these NPCs for a pack, by key. Their sheets still name spells by the campaign's keys."""
    characters, people = world.characters.among(keys), world.states(PEOPLE, keys)
    pictures = world.states(PORTRAITS, keys)
    sheets = {name: world.states(all_systems()[name].store, keys) for name in world.campaign.games}
    npcs = {}
    for place, key in enumerate(keys, 1):
        kit = KITS.of(characters[key])
        npcs[key] = npc = {
            "key": f"npc-{place}",
            **PEOPLE.json.dump_python(people[key], mode="json", include=set(Traveller.model_fields)),
            "numbers": dict(people[key].numbers),
            "armor": kit.armor,
            "saved_rolls": [asdict(each) for each in kit.saved_rolls],
            "portrait": pictures[key].jpeg or None,
            "sheets": {
                name: _as_new(world.member, name, of[key]) for name, of in sheets.items() if key in of
            },
        }
        if not secrets:
            del npc["gm_notes"]
    return npcs


def spell_keys(npc: Json) -> list[str]:
    return [key for name, sheet in npc["sheets"].items() for key in files_of(name).spell_keys(sheet)]


def rekeyed(npc: Json, keys: Mapping[str, str]) -> Json:
    return npc | {
        "sheets": {name: files_of(name).rekeyed(sheet, keys) for name, sheet in npc["sheets"].items()}
    }


def is_playable(npc: PackedNpc, games: Container[str]) -> bool:
    return not npc.sheets or any(name in games for name in npc.sheets)


def things(world: World, pack: Pack, remembered: Container[str]) -> Iterator[Thing]:
    """Matches NPCs only with NPCs. An archived one counts only if an earlier copy of the pack had that name."""
    games = world.campaign.games
    brought = [npc for npc in pack.file.characters if is_playable(npc, games)]
    wanted = dict(zip(ids("character", (npc.name for npc in brought)), brought, strict=True))
    own = list(rows(world.campaign.pk).order_by("archived", "pk").only("key", "name", "archived"))
    held = {
        name: row
        for name, row in zip(ids("character", (row.name for row in own)), own, strict=True)
        if name in wanted and (not row.archived or name in remembered)
    }
    ours = packed(world, [row.key for row in held.values()], secrets=True)
    our_spells = world.spells(key for npc in ours.values() for key in spell_keys(npc))
    our_names = {key: folded(entry.name) for key, entry in our_spells.items()}
    their_names = {key: folded(text.name) for key, text in pack.texts.items()}
    for name, npc in wanted.items():
        sheets = {
            game: _as_new(world.member, game, sheet)
            for game, sheet in pack.sheets[npc.key].items()
            if game in games
        }
        theirs = npc.model_dump(mode="json") | {"sheets": sheets}
        if "gm_notes" not in npc.model_fields_set:
            del theirs["gm_notes"]
        thing = Thing(name, npc.name, npc, _compared(rekeyed(theirs, their_names)), worded=_worded)
        if row := held.get(name):
            thing.row, thing.archived = row, row.archived
            thing.ours = _compared(rekeyed(ours[row.key], our_names))
        yield thing


def write(play: Play, pack: Pack, npcs: Sequence[Thing], spells: Mapping[str, str]) -> dict[str, str]:
    """Writes the NPCs, and returns the campaign's key for each of the pack's. `spells` does that for its spells.

    New ones are stored at once and left out of the snapshots, because an undo deletes them.
    """
    keys = {thing.item.key: thing.row.key for thing in npcs if thing.row}
    new = [thing for thing in npcs if thing.row is None]
    made = Character.objects.bulk_create(Character(campaign=play.campaign, name=each.name) for each in new)
    written = [thing.item for thing in npcs if thing.is_written]
    named = {key for npc in written for key in spell_keys(dict(npc)) if key in spells}
    play.named.update(play.spells(spells[key] for key in named))
    for thing, row in zip(new, made, strict=True):
        play.characters[row.key], keys[thing.item.key] = row, row.key
        person = _person(Person(row.name), thing.item, [*ON_ARRIVAL, *PERSONAL])
        PEOPLE.write(play, row.key, Person(row.name), person)
        for store, state in _states(play, pack, thing, spells):
            store.write(play, row.key, None, state)
    updated = [thing for thing in npcs if thing.status == "updated"]
    play.characters.among(thing.row.key for thing in updated)
    stores: list[Store[Any]] = [PEOPLE, PORTRAITS, *(system.store for system in all_systems().values())]
    for store in stores:
        play.states(store, (thing.row.key for thing in updated))  # Loads them all at once.
    for thing in updated:
        key = thing.row.key
        play.named.add(key)
        person = _person(
            play.state(PEOPLE, key), thing.item, [each for each in PERSONAL if each in thing.theirs]
        )
        play.put(PEOPLE, key, replace(person, archived=False))
        if not pack.sheets[thing.item.key].keys().isdisjoint(thing.differing):
            running.leave_play(play, play.characters[key])
        for store, state in _states(play, pack, thing, spells):
            play.put(store, key, state)
    return keys


def _person(person: Person, npc: PackedNpc, fields: Sequence[str]) -> Person:
    given: dict[str, Any] = dict(npc) | {"numbers": tuple(npc.numbers.items()), "tags": tuple(npc.tags)}
    return replace(person, **{name: given[name] for name in fields})


def _states(
    play: Play, pack: Pack, thing: Thing, spells: Mapping[str, str]
) -> Iterator[tuple[Store[Any], Any]]:
    """Yields the NPC's kit, and its portrait and sheets where they differ. A sheet that doesn't keeps its wounds."""
    npc, key = thing.item, thing.row.key if thing.row else ""
    kit = play.state(KITS, key) if key else EMPTY
    saved_rolls = tuple(SavedRoll(**dict(each)) for each in npc.saved_rolls)
    yield KITS, replace(kit, armor=npc.armor, saved_rolls=saved_rolls)
    differing = thing.differing
    if "portrait" in differing:
        yield PORTRAITS, Picture(npc.portrait)
    for name, sheet in pack.sheets[npc.key].items():
        if name in differing:
            files, store = files_of(name), all_systems()[name].store
            data = files.rekeyed(store.json.dump_python(sheet, mode="json"), spells)
            new = files.as_new(play, store.json.validate_python(data))
            old = play.states(store, [key]).get(key) if key else None
            yield store, files.in_place_of(old, new) if old else new


def _as_new(member: Member, system: str, sheet: Any) -> Json:
    """Returns a sheet for a pack. It has a table of its own, so that its ids start from 1."""
    files = files_of(system)
    had = [key for key in files.system.spell_keys(sheet) if files.system.has_spell(sheet, key)]
    sheet = files.system.without_spells(sheet, set(files.system.spell_keys(sheet)) - set(had))
    return files.pack(files.as_new(Play(member, Table(journal.CHANCE)), sheet))


def _compared(npc: Json) -> Json:
    """Returns the fields to compare. What a pack lacks, such as a portrait or the GM's notes, isn't among them."""
    fields = {name: npc[name] for name in (*PERSONAL, "armor", "saved_rolls") if name in npc}
    portrait = {"portrait": digest(npc["portrait"])} if npc["portrait"] else {}
    return {**fields, **portrait, **npc["sheets"]}


def _worded(fields: Json) -> dict[str, object]:
    worded: dict[str, object] = {}
    for name, value in fields.items():
        if name in all_systems():
            worded |= _worded_sheet(name, value) if value else {}
        elif name == "saved_rolls":
            worded[LABELS[name]] = [f"{each['name']} ({SavedRoll(**each).terms})" for each in value]
        elif name == "portrait":
            worded["Portrait"] = f"picture {value[:4]}" if value else ""
        else:
            worded[LABELS.get(name, name.capitalize())] = value
    return worded


def _worded_sheet(name: str, data: Json) -> dict[str, object]:
    files, system = files_of(name), all_systems()[name]
    numbers = system.editable(files.unpack(Table(journal.CHANCE), data))
    fields = system.sheet_body.model_fields
    worded = {fields[each].title or each.capitalize(): value for each, value in numbers.items()}
    return worded | {f"{system.title} spells": [each.title() for each in files.spell_keys(data)]}
