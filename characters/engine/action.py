"""An action is declared once. Its API route, its panel, its quote and its odds all come from that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Any, Literal, NamedTuple, get_type_hints

from pydantic import Field

from campaign.web.schemas import Body, Line, Text
from characters.engine.forms import ActionForm
from characters.engine.play import Play
from characters.engine.world import World
from rulebook import words
from rulebook.odds import Odds
from rulebook.tape import Question, Roll
from spells.entries import Entry

Group = Literal["spells", "health", "rolls", "time", "growth", "notes", "other"]

Rolls = Annotated[
    dict[Line, Annotated[list[Annotated[int, Field(ge=-(10**6), le=10**6)] | Line], Field(max_length=1_000)]],
    Field(max_length=50),
]


class ActionBody(Body):
    """What every action takes."""

    rolls: Rolls = Field(default_factory=dict, description="Real dice or cards, by the name of the roll.")
    by_hand: bool = Field(
        False, title="Use real dice or cards", description="You are asked for each in turn."
    )
    secret: bool = Field(False, title="In secret", description="Only GMs will see this in the log.")
    overrule: Text = Field("", title="Overrule, because…", description="The log shows this reason.")


@dataclass(frozen=True)
class Outcome:
    """What an action did, for the log.

    `summary` is one sentence with no number from a sheet, since players read it even of an NPC known only by name.
    In `result`, a key under the name `character`, `spell` or `request` is shown as that row's id.
    """

    summary: str
    result: Mapping[str, Any] = field(default_factory=dict)
    undoable: bool = True
    for_gm: bool = False
    """Only GMs read the event."""
    private: bool = False
    """Only GMs read it, and the player whose character or deed it is."""


class NothingChanged(Exception):
    """Raised by an edit that changes nothing, and so should leave no event."""


@dataclass(frozen=True)
class Quote:
    """What an action would cost and do: "7 PP", then a few short facts."""

    price: str = ""
    facts: Sequence[str] = ()
    chancy: bool = True
    """False when these choices leave nothing to chance, so that the panel shows no odds."""
    unconfirmed: str = ""
    """What must be ticked before it can go ahead. The price and odds are shown meanwhile."""
    does: Sequence[str] = ()
    """What a spell's parts would do, with these choices."""
    chance_is: str = "to work"
    """What the odds are the chance of."""


class Card(NamedTuple):
    """A card that was turned up. Each of its `marks` is a few words and the class of their tag."""

    code: str
    hit: bool
    marks: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Headline:
    """What came of a roll or a cast: "Critical", then "12 damage". It is shown large, under the dice."""

    text: str
    detail: str = ""
    tone: Literal["works", "fails", "critical", "fumble", "waits"] = "works"
    _: KW_ONLY
    color: str = ""
    """The words for the colour of its flash."""
    large_rolls: int = 1
    """How many of the first rolls decided it."""
    cards: Sequence[Card] = ()
    """These are shown in place of its rolls."""


def plain_headline(result: Mapping[str, Any]) -> Headline | None:
    """Returns the headline of a result that says whether it `works`, or else has a `total`."""
    total = "" if result.get("total") is None else words.figure(result["total"])
    if "works" not in result:
        return Headline(total) if total else None
    detail = f"Rolled {total}" if total else ""
    return Headline("Success", detail) if result["works"] else Headline("Failure", detail, "fails")


@dataclass(frozen=True)
class Action:
    """One thing that a person can do: what it takes (`body`), what it does (`run`), and how its panel looks."""

    name: str
    title: str
    body: type[Body]
    """Only an `ActionBody` takes real dice, secrecy and overruling, and only such a body is kept in the log."""
    run: Callable[..., Outcome]
    """Takes the play, the body, and any keywords that `journal.perform` is given."""
    _: KW_ONLY
    group: Group | tuple[Group, ...]
    """Where the log's filter files it."""
    result: Any = None
    """The type of its outcome's `result`, if it has one: an `Answer` or a dataclass. The API's schema shows it."""
    button: str = ""
    lead: str = ""
    """A sentence at the top of its panel."""
    gm_only: bool = False
    direct: bool = False
    """The GM sets by hand what only the rules otherwise change, and the log marks it."""
    rolls: bool = False
    """Its panel offers real dice, and its result stays in the panel."""
    in_sight: bool = False
    """Bystanders see it happen, so players read its summary even of an NPC whom they know only by name."""
    effort: bool = False
    """The helpless can't do it. Nor can the fallen, if it belongs to no game."""
    while_waiting: bool = False
    """Like an edit, it can be done while the character's last cast waits."""
    blocks_undo: bool = True
    """Whether it must be undone before an earlier action on the same character can be."""
    quote: Callable[[Play, Any], Quote] | None = None
    """Prices it through the functions that `run` calls, and refuses what `run` would."""
    odds: Callable[[Play, Any], Odds] | None = None
    hints: Callable[[Play, Question, Sequence[Roll]], Mapping[Any, str]] | None = None
    """Words for its question's choices, worked out from the rolls so far whenever the question is shown."""
    form: type[ActionForm] = ActionForm
    template: str = "characters/sheets/_action.html"
    headline: Callable[[Mapping[str, Any]], Headline | None] = plain_headline
    """Words a stored `result`, which may be from an older version."""
    heading: Callable[[Mapping[str, Any]], str] | None = None
    """Titles a result that has no spell, from what was asked."""
    flash: Callable[[World, str, Entry], str] | None = None
    """Returns the colour of a spell, as the character with this key casts it."""
    result_template: str = ""
    """What its result offers under the headline."""


def action(
    name: str, title: str, *, group: Group | tuple[Group, ...], **options: Any
) -> Callable[[Callable[..., Outcome]], Action]:
    """Returns a decorator that makes an `Action` of a function. It takes what the function's `body` is typed as."""
    return lambda run: Action(name, title, get_type_hints(run)["body"], run, group=group, **options)
