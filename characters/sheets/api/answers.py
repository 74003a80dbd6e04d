"""What the API answers about characters and their actions. Each game adds its own in its `answers.py`."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from campaign import models as campaign_models
from campaign.snapshots import snapshot
from campaign.web.answers import Answer, Exact, Listing, described_as, extended
from characters import models
from characters.engine import history
from characters.engine.history.answers import Change, Event
from characters.engine.kits import KITS
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.sheets.actions.arrival import arrive
from characters.sheets.combat.answers import Blow, Condition, RunningSpell, SavedRoll
from characters.sheets.effects import showing, waiting


class Person(Answer):
    id: int
    name: str
    campaign: int
    owner: int | None
    version: int | None
    """Null when the caller may not see the character's numbers. The fields that aren't required are then left out."""
    systems: list[str]
    visibility: models.Character.Visibility
    archived: bool
    present: bool
    approved: bool
    portrait: str | None
    """Null without a portrait. Otherwise it is a digest, which changes with the picture."""
    notes: str = ""
    gear: str = ""
    numbers: dict[str, int] = Field(default_factory=dict)
    armor: int = 0
    saved_rolls: list[SavedRoll] = Field(default_factory=list)
    conditions: list[Condition] = Field(default_factory=list)
    blows: list[Blow] = Field(default_factory=list)
    affected_by: list[RunningSpell] = Field(default_factory=list)
    modifiers: dict[str, int] = Field(default_factory=dict)
    """What spells add to each stat. The scores and `armor` are the stored ones, without these."""
    gm_notes: str = ""
    """For GMs alone."""
    tags: list[str] = Field(default_factory=list)
    """For GMs alone."""


_SHEETS = {name: system.sheet_answer | None for name, system in all_systems().items()}


class Character(extended("WithSheets", Person, **_SHEETS), Answer):  # type: ignore[misc]
    """Each game's sheet is null unless the character has one that the caller may read."""


class Acted(Answer):
    event: Event
    character: Character | None


class Undone(Acted):
    undo: Event


class UndoPreview(Answer):
    items: list[Event]
    count: int
    changes: list[Change]


class NoResult(Answer):
    """The action has no result, still waits, or its result is secret from the caller."""

    model_config = ConfigDict(extra="forbid")


class Odds(Answer):
    """Chances and averages are exact fractions, such as `13/18`."""

    works: Exact
    outcomes: dict[str, Exact]
    figures: dict[str, Exact]
    note: str


def acted_with(name: str, result: Any) -> Any:
    """Returns the answer of an action with this type of result. A result is sent as it was stored, however old."""
    title = name.title().replace("-", "")
    described = described_as(NoResult if result is None else result | NoResult)
    event = extended(f"{title}Event", Event, result=Annotated[Any, described])
    return extended(f"{title}Acted", Acted, event=event)


Arrival = acted_with("arrival", arrive.result)


def characters(world: World, rows: Sequence[models.Character]) -> list[Character]:
    """Returns these characters as the world's member may see them, in as many queries for one as for many."""
    readable = [row.key for row in rows if world.sees_numbers(row)]
    world.states(PEOPLE, readable)  # This and the lines below load what `_character` reads.
    spell_keys: list[str] = []
    for name in world.campaign.games:
        system = all_systems()[name]
        for sheet in world.states(system.store, readable).values():
            spell_keys += system.spell_keys(sheet)
    world.spells(spell_keys)
    showing.load(world, [row for row in rows if row.key in readable])
    return [_character(world, row) for row in rows]


def _character(world: World, row: models.Character) -> Character:
    nulls = dict.fromkeys(["version", *all_systems()])
    details = _details(world, row) if world.sees_numbers(row) else {}
    return Character.of(
        row,
        campaign=row.campaign_id,
        owner=row.owner_id,
        systems=world.systems_of(row),
        approved=not row.arriving,
        portrait=row.portrait or None,
        **(nulls | details),
    )


def _details(world: World, row: models.Character) -> dict[str, Any]:
    """Returns the fields that only someone who may see the character's numbers gets."""
    person, kit = world.state(PEOPLE, row.key), KITS.of(row)
    bearing = showing.Bearing(world, row)
    blows = [each for each in waiting.blows(world, [row]) if not (each.is_hit or each.blow.at_round_end)]
    details: dict[str, Any] = {
        "version": row.version,
        "notes": person.notes,
        "gear": person.gear,
        "numbers": dict(person.numbers),
        "armor": kit.armor,
        "saved_rolls": kit.saved_rolls,
        "conditions": bearing.conditions,
        "blows": [Blow.of(each.blow, character=each.target.pk) for each in blows],
        "affected_by": [RunningSpell.of(each) for each in bearing.affected_by],
        "modifiers": bearing.modifiers,
    }
    for name in world.systems_of(row):
        system = all_systems()[name]
        sheet = system.as_seen(world, row, world.state(system.store, row.key))
        details[name] = system.sheet_answer.show(world, row, sheet)
    if world.member.is_gm:
        details["gm_notes"] = person.gm_notes
        details["tags"] = list(person.tags)
    return details


@snapshot()
def character(member: campaign_models.Member, character_id: int) -> Character:
    world = World(member)
    return characters(world, [world.character(character_id)])[0]


@snapshot()
def acted(member: campaign_models.Member, event: campaign_models.Event) -> Acted:
    [shown] = history.shown(member, [event])
    return Acted(event=shown, character=character(member, shown.character) if shown.character else None)


def events(member: campaign_models.Member, found: list[campaign_models.Event]) -> Listing[Event]:
    """Returns a list of events that is short enough to need no pages."""
    return Listing[Event](items=history.shown(member, found), count=len(found))
