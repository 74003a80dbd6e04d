"""Reading a campaign's file into all that an import needs, before the database is touched."""

from dataclasses import dataclass, field, fields
from typing import Any

from campaign.web.schemas import Body
from characters.engine import shared_stores
from characters.engine.shared_stores import CLOCK, LISTINGS, PEOPLE, REQUESTS
from characters.engine.systems import all_systems
from characters.files import events, features, reading, states
from characters.files.catalogue import Catalogue
from characters.files.formats import CAMPAIGN_FORMAT, CAMPAIGN_UPGRADES, CampaignFile
from characters.files.games import Known, Path, files_of
from characters.files.lines import Readable
from characters.files.reading import Damaged, Json, at, typed
from characters.files.states import require_distinct
from spells.kinds import SpellText, kind_of


@dataclass(frozen=True)
class Checked:
    file: CampaignFile
    catalogue: Catalogue
    states: dict[str, dict[str, Any]]
    tables: dict[str, Body]
    log: events.Log
    features: dict[str, Body] = field(default_factory=dict)

    @property
    def texts(self) -> dict[str, dict[str, SpellText]]:
        """By the key of the spell, then of the revision. An import doesn't keep these, as they are large."""
        return {
            spell.key: {each.key: kind_of(spell.system).text.read(each.text) for each in spell.revisions}
            for spell in self.file.spells
        }


def check(raw: bytes | Readable, *, any_size: bool = False) -> Checked:
    """Reads and checks a file. `any_size` is for the host, and lifts the limit on how many events can wait."""
    with reading.opened(raw, "campaign", CAMPAIGN_FORMAT, CAMPAIGN_UPGRADES) as parts:
        return _checked(parts, any_size=any_size)


def _checked(parts: Json, *, any_size: bool) -> Checked:
    if (items := parts.pop(reading.LOG, None)) is None:
        raise Damaged("Field required.", reading.LOG)
    with at():
        file = CampaignFile.model_validate(parts)
    parts.clear()
    keys = [CLOCK.kind]
    for name in ("spells", "characters", "requests"):
        rows = getattr(file, name)
        require_distinct((row.key for row in rows), "key", name)
        keys += [row.key for row in rows]
    if len(set(keys)) < len(keys):
        raise Damaged("A key belongs to one spell, character or request, and two share one here.")

    catalogue = Catalogue(file.spells)
    known = Known(file.campaign.serial, file.campaign.systems)
    known.systems = {spell.key: spell.system for spell in file.spells}
    known.revisions = {spell.key: {each.key for each in spell.revisions} for spell in file.spells}
    added = features.read(file.features)
    for (kind, key), path in _read_states(file, added, known).items():
        with at(*path):
            states.check(kind, key, known.states[kind][key], known)
    catalogue.require_distinct_names()
    tables = {}
    for name in all_systems():
        with at("games", name):
            tables[name] = files_of(name).tables_body.model_validate(file.games.get(name, {}))
            files_of(name).check_tables(tables[name], known)
    for name, body in added.items():
        with at("features", name):
            features.all_features()[name].check(body, known)

    log = events.read(items, file.campaign.seq, known, any_size=any_size)
    now = {kind: dict(each) for kind, each in known.states.items()}
    states.check_undoing(log.latest, known)
    return Checked(file, catalogue, now, tables, log, added)


def _read_states(file: CampaignFile, added: dict[str, Body], known: Known) -> dict[tuple[str, str], Path]:
    """Puts each stored state in `known`. Returns its path in the file, by its store's kind and its key."""
    paths = {}

    def add(kind: str, key: str, state: Any, *path: str | int) -> None:
        known.having(kind)[key] = state
        paths[kind, key] = path

    add(CLOCK.kind, CLOCK.kind, shared_stores.Clock(file.campaign.rounds, file.campaign.scene), "campaign")
    for place, spell in enumerate(file.spells):
        add(LISTINGS.kind, spell.key, shared_stores.Listing(spell.submitted, spell.current), "spells", place)
    for place, character in enumerate(file.characters):
        person = {each.name: getattr(character, each.name) for each in fields(shared_stores.Person)}
        person["numbers"] = tuple(character.numbers.items())
        add(PEOPLE.kind, character.key, shared_stores.Person(**person), "characters", place)
        for name, data in character.sheets.items():
            path = ("characters", place, "sheets", name)
            with at(*path):
                add(name, character.key, typed(all_systems()[name].store.json, data), *path)
    for place, request in enumerate(file.requests):
        add(REQUESTS.kind, request.key, shared_stores.RequestState(**dict(request)), "requests", place)
    for name, body in added.items():
        with at("features", name):
            for store, key, state in features.all_features()[name].states(body):
                add(store.kind, key, state, "features", name, key)
    return paths
