"""Reading a campaign's file into all that an import needs, before the database is touched."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from campaign.text import folded
from campaign.web.schemas import Body
from characters.engine.shared_stores import (
    CLOCK,
    LISTINGS,
    PEOPLE,
    REQUESTS,
    Clock,
    Listing,
    Person,
    RequestState,
)
from characters.engine.systems import all_systems
from characters.files import events, reading, states
from characters.files.formats import CAMPAIGN_FORMAT, CAMPAIGN_UPGRADES, CampaignFile, CharacterPart
from characters.files.games import Known, files_of
from characters.files.reading import Damaged, at, typed
from characters.files.states import require_distinct
from spells.kinds import SpellText, kind_of


@dataclass(frozen=True)
class Checked:
    file: CampaignFile
    texts: dict[str, dict[str, SpellText]]
    """By the key of the spell, then of the revision."""
    states: dict[str, dict[str, Any]]
    tables: dict[str, Body]
    log: events.Log


def check(raw: bytes) -> Checked:
    parts = reading.document(raw, "campaign", CAMPAIGN_FORMAT, CAMPAIGN_UPGRADES)
    if (items := parts.pop(reading.LOG, None)) is None:
        raise Damaged("Field required.", reading.LOG)
    with at():
        file = CampaignFile.model_validate(parts)
    keys = [CLOCK.kind]
    for name in ("spells", "characters", "requests"):
        rows = getattr(file, name)
        require_distinct((row.key for row in rows), "key", name)
        keys += [row.key for row in rows]
    if len(set(keys)) < len(keys):
        raise Damaged("A key belongs to one spell, character or request, and two share one here.")

    known, texts, tables = Known(file.campaign.serial, file.campaign.systems), _texts(file), {}
    known.systems = {spell.key: spell.system for spell in file.spells}
    known.revisions = {key: set(revisions) for key, revisions in texts.items()}
    found = list(_states(file))
    for _, kind, key, state in found:
        known.having(kind)[key] = state
    for path, kind, key, state in found:
        with at(*path):
            states.check(kind, key, state, known)
    names = (
        (spell.system, folded(texts[spell.key][spell.current].name))
        if spell.current and not spell.archived
        else None
        for spell in file.spells
    )
    require_distinct(names, "name", "spells")
    for name in all_systems():
        with at("games", name):
            tables[name] = files_of(name).tables_body.model_validate(file.games.get(name, {}))
            files_of(name).check_tables(tables[name], known)

    log = events.read(items, file.campaign.seq, known)
    now = {kind: dict(each) for kind, each in known.states.items()}
    states.check_undoing(log.latest, known)
    return Checked(file, texts, now, tables, log)


def _texts(file: CampaignFile) -> dict[str, dict[str, SpellText]]:
    texts: dict[str, dict[str, SpellText]] = {spell.key: {} for spell in file.spells}
    for place, spell in enumerate(file.spells):
        require_distinct((revision.key for revision in spell.revisions), "key", "spells", place, "revisions")
        if (spell.current is None) != (spell.approved_at is None):
            raise Damaged(
                "A spell has this if it has a current revision, and only then.",
                "spells",
                place,
                "approved_at",
            )
        for number, revision in enumerate(spell.revisions):
            with at("spells", place, "revisions", number, "text"):
                texts[spell.key][revision.key] = kind_of(spell.system).text.model_validate(revision.text)
    return texts


def _states(file: CampaignFile) -> Iterator[tuple[tuple[str | int, ...], str, str, Any]]:
    """Each state that a store keeps, with its path, its store's kind and its key."""
    yield ("campaign",), CLOCK.kind, CLOCK.kind, Clock(file.campaign.rounds, file.campaign.scene)
    for place, spell in enumerate(file.spells):
        yield ("spells", place), LISTINGS.kind, spell.key, Listing(spell.submitted, spell.current)
    for place, character in enumerate(file.characters):
        yield ("characters", place), PEOPLE.kind, character.key, _person(character)
        for name, data in character.sheets.items():
            path = ("characters", place, "sheets", name)
            with at(*path):
                sheet = typed(all_systems()[name].store.json, data)
            yield path, name, character.key, sheet
    for place, request in enumerate(file.requests):
        yield ("requests", place), REQUESTS.kind, request.key, RequestState(**dict(request))


def _person(part: CharacterPart) -> Person:
    given = {each.name: getattr(part, each.name) for each in fields(Person)}
    return Person(**given | {"numbers": tuple(part.numbers.items())})
