"""What a campaign's file and a character's hold. A pack is built from the same parts.

A change to any part of a file, a sheet's dataclasses and an action's body included, needs a new format
number and code that converts the last one, unless it only adds a field that has a default.
"""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NotRequired

from django.conf import settings
from pydantic import AfterValidator, AwareDatetime, Field, StringConstraints, TypeAdapter
from typing_extensions import TypedDict

from campaign.spool import Shelf, Spool
from campaign.web import option_schema
from campaign.web.schemas import Amount, Body, Line, Name, Text
from characters.sheets.actions.sheets import PersonBody
from rulebook import limits
from rulebook.tape import Face, Seen
from transfer.reading import Json

# A campaign's format 2 only adds to format 1, so one schema reads both.
CAMPAIGN_FORMAT, CHARACTER_FORMAT = 3, 2
CAMPAIGN_MB, CHARACTER_MB = 200, 2
MOST_SPELLS = 1_000
"""The most spells that a character's file can hold."""
PERSON = "character"
"""The key in a character's `left_behind` for what belongs to no game."""

SystemName: Any = Literal[tuple(settings.SPELLWRIGHT_SYSTEMS) or ("",)]
_options: Any = option_schema.body_type()

Key = Annotated[str, StringConstraints(pattern=r"^[0-9A-Za-z_-]{1,32}$")]
Count = Annotated[int, Field(ge=0, le=10**9)]
Moment = Annotated[
    AwareDatetime,
    Field(strict=False, ge=datetime(1970, 1, 1, tzinfo=UTC), le=datetime(9000, 1, 1, tzinfo=UTC)),
]


def _spooled(value: Any) -> Any:
    if not isinstance(value, Spool):
        raise ValueError("Input should be a valid list")
    return value


def _shelved(value: Any) -> Any:
    if not isinstance(value, Shelf):
        raise ValueError("Input should be a valid dictionary")
    _KEYS.validate_python(list(value))
    return value


_KEYS = TypeAdapter(list[Key])
# These can be too long for memory, so whatever reads one checks its rows, one at a time.
LongList = Annotated[Any, AfterValidator(_spooled)]
LongDict = Annotated[Any, AfterValidator(_shelved)]


class CampaignPart(Body):
    name: Name
    systems: Annotated[list[SystemName], Field(min_length=1)]
    options: _options
    seq: Annotated[int, Field(ge=0, le=10**15)]
    serial: Count
    rounds: Annotated[int, Field(ge=0, le=10**18)]
    scene: Count


class RevisionPart(Body):
    key: Key
    text: Json


class SpellPart(Body):
    """A spell. Each of `revisions` is a `RevisionPart`, oldest first, and `current` is the key of the approved one."""

    key: Key
    system: SystemName
    origin: Literal["game", "house", "table"]
    written_by: Line
    current: Key | None
    approved_at: Moment | None
    submitted: bool
    secret: bool
    archived: bool
    revisions: LongList


class CharacterPart(PersonBody):
    key: Key
    name: Name
    played_by: Line
    archived: bool
    arriving: bool
    version: Count
    sheets: dict[SystemName, Json]


class RequestPart(Body):
    key: Key
    system: SystemName | Literal[""]
    kind: Line
    title: Text
    asked_by: Name
    character: Key | None
    spell: Key | None
    revision: Key | None
    amount: Amount | None
    reason: Text
    terms: Json
    status: Literal["pending", "approved", "rejected", "withdrawn"]
    note: Text
    unread: bool = False
    returned: bool = False


class CampaignFile(Body):
    """A campaign's file. Its long lists hold a `CharacterPart`, a `RequestPart` or an `EventPart` in each row."""

    campaign: CampaignPart
    drafts_left_behind: dict[Name, Count] = Field(default_factory=dict)
    games: dict[SystemName, Json]
    spells: list[SpellPart]
    characters: LongList
    requests: LongList
    features: dict[str, Json] = Field(default_factory=dict)
    events: LongList


# These are as strict as the `Body` that holds them.
class RollLine(TypedDict):
    name: str
    values: list[Face]
    sides: Annotated[int, Field(ge=0, le=limits.SIDES)]
    by_hand: bool
    seen: Seen


class StepLine(TypedDict):
    text: str
    rule: str
    rolls: list[Count]
    secret: bool
    plain: str


class ChangeLine(TypedDict):
    who: str
    text: str
    secret: bool


class Forced(TypedDict):
    reason: str
    refusals: list[str]


class PlacedItem(TypedDict):
    at: Count
    item: Any


class ChangedItems(TypedDict):
    went: list[PlacedItem]
    came: list[PlacedItem]


class Snapshot(TypedDict):
    kind: str
    key: Key
    subjects: list[Key]
    before: Json | None
    after: Json | None
    items: NotRequired[dict[str, ChangedItems]]


class EventPart(Body):
    """An `Event`. `insider` is whether its character's player may read it. The file leaves defaults out."""

    seq: Annotated[int, Field(ge=1)]
    at: Moment
    who: Name
    kind: Annotated[str, StringConstraints(min_length=1, max_length=40)]
    summary: str
    system: SystemName | Literal[""] = ""
    subject: Key | Literal[""] = ""
    subject_name: Line = ""
    status: Literal["done", "waiting", "cancelled", "undone"] = "done"
    audience: Literal["table", "outline", "gm"] = "table"
    insider: bool = False
    asked: Json = Field(default_factory=dict)
    tape: list[RollLine] = Field(default_factory=list)
    steps: list[StepLine] = Field(default_factory=list)
    result: Json = Field(default_factory=dict)
    changes: list[ChangeLine] = Field(default_factory=list)
    forced: Forced | None = None
    pause: Json | None = None
    snapshots: list[Snapshot] | None = None
    touched: list[Key] = Field(default_factory=list)
    named: list[Key] = Field(default_factory=list)


class Traveller(PersonBody):
    name: Name


class BroughtSpell(Body):
    key: Key
    system: SystemName
    secret: bool = False
    text: Json


class CharacterFile(Body):
    character: Traveller
    sheets: dict[SystemName, Json]
    spells: Annotated[list[BroughtSpell], Field(max_length=MOST_SPELLS)]
    left_behind: dict[SystemName | Literal["character"], Annotated[list[Name], Field(max_length=100)]] = (
        Field(default_factory=dict)
    )
    features: dict[str, Json] = Field(default_factory=dict)
