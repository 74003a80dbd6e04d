"""Reading a campaign's file into all that an import needs, before the database is touched.

Whatever can hold long texts is kept in temporary files, and is in memory a row at a time.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from campaign.spool import Shelf, Spool
from campaign.web.schemas import Body
from characters.engine import shared_stores
from characters.engine.shared_stores import CLOCK, LISTINGS, PEOPLE, REQUESTS
from characters.engine.systems import all_systems
from transfer import events, reading, states, upgrading
from transfer.catalogue import Catalogue
from transfer.features import all_features, named_in
from transfer.formats import CAMPAIGN_FORMAT, CampaignFile, CharacterPart, RequestPart
from transfer.games import Path, files_of
from transfer.parsing import Readable
from transfer.part import FilePart, Known
from transfer.reading import SPOOLED, Damaged, at, read_each, typed
from transfer.states import require_distinct


@dataclass(frozen=True)
class Checked:
    file: CampaignFile
    catalogue: Catalogue
    characters: Spool[CharacterPart]
    requests: Spool[RequestPart]
    states: dict[str, Shelf[Any]]
    log: events.Log
    prepared: dict[FilePart, Any]
    """What each game and feature is to restore."""


def check(raw: bytes | Readable, *, any_size: bool = False) -> Checked:
    """Reads and checks a file. `any_size` is for the host, and lifts the limit on how many events can wait."""
    outline = {
        "spells": [{"revisions": SPOOLED}],
        "features": {name: dict.fromkeys(each.long_fields, SPOOLED) for name, each in all_features().items()},
        **dict.fromkeys(("characters", "requests", "events"), SPOOLED),
    }
    number, parts = reading.document(raw, "campaign", CAMPAIGN_FORMAT, outline)
    with at():
        file = CampaignFile.model_validate(parts)
    parts.clear()
    if number < 3:
        file = upgrading.campaign(file)
    characters = Spool(read_each("characters", file.characters, CharacterPart.model_validate))
    requests = Spool(read_each("requests", file.requests, RequestPart.model_validate))
    _require_distinct_keys(spells=file.spells, characters=characters, requests=requests)

    catalogue = Catalogue(file.spells)
    known = Known(file.campaign.serial, file.campaign.systems)
    known.systems = {spell.key: spell.system for spell in file.spells}
    known.revisions = {key: set(revisions) for key, revisions in catalogue.revision_keys.items()}
    bodies = _bodies(file)
    for (kind, key), path in _read_states(file, characters, requests, bodies, known).items():
        with at(*path):
            states.check(kind, key, known.states[kind][key], known)
    catalogue.require_distinct_names()
    for part, body in bodies.items():
        with at(part.section, part.name):
            part.check(body, known)

    log = events.read(file.events, file.campaign.seq, known, any_size=any_size)
    now = {kind: each.copy() for kind, each in known.states.items()}
    states.check_undoing(log.latest, known)
    prepared = {part: part.prepare(body) for part, body in bodies.items()}
    return Checked(file, catalogue, characters, requests, now, log, prepared)


def _bodies(file: CampaignFile) -> dict[FilePart, Body]:
    """Returns the body of every game's part, and of each feature's that the file has."""
    bodies = {}
    for part in [*map(files_of, all_systems()), *named_in(file.features)]:
        with at(part.section, part.name):
            bodies[part] = part.body.model_validate(getattr(file, part.section).get(part.name, {}))
    return bodies


def _require_distinct_keys(**lists: Iterable[Any]) -> None:
    every_key = [CLOCK.kind]
    for name, rows in lists.items():
        keys = [row.key for row in rows]
        require_distinct(keys, "key", name)
        every_key += keys
    if len(set(every_key)) < len(every_key):
        raise Damaged("A key belongs to one spell, character or request, and two share one here.")


def _read_states(
    file: CampaignFile,
    characters: Iterable[CharacterPart],
    requests: Iterable[RequestPart],
    bodies: dict[FilePart, Body],
    known: Known,
) -> dict[tuple[str, str], Path]:
    """Puts each stored state in `known`. Returns its path in the file, by its store's kind and its key."""
    paths = {}

    def add(kind: str, key: str, state: Any, *path: str | int) -> None:
        known.states[kind][key] = state
        paths[kind, key] = path

    add(CLOCK.kind, CLOCK.kind, shared_stores.Clock(file.campaign.rounds, file.campaign.scene), "campaign")
    for place, spell in enumerate(file.spells):
        add(LISTINGS.kind, spell.key, shared_stores.Listing(spell.submitted, spell.current), "spells", place)
    for place, character in enumerate(characters):
        person = {each.name: getattr(character, each.name) for each in fields(shared_stores.Person)}
        person["numbers"] = tuple(character.numbers.items())
        person["tags"] = tuple(character.tags)
        add(PEOPLE.kind, character.key, shared_stores.Person(**person), "characters", place)
        for name, data in character.sheets.items():
            path = ("characters", place, "sheets", name)
            with at(*path):
                add(name, character.key, typed(all_systems()[name].store.json, data), *path)
    for place, request in enumerate(requests):
        add(REQUESTS.kind, request.key, shared_stores.RequestState(**dict(request)), "requests", place)
    for part, body in bodies.items():
        with at(part.section, part.name):
            for store, key, state in part.states(body):
                add(store.kind, key, state, part.section, part.name, key)
    return paths
