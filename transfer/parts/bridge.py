"""A deck in a character's file, which gives away no card, and the pantheon in a campaign's."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from django.db.models import Model
from pydantic import BaseModel, Field

from campaign.models import Campaign
from campaign.web.schemas import Body, Line, Name, Text
from characters.engine.play import Play
from characters.engine.world import World
from rulebook.bridge import deck
from rulebook.bridge import sheet as rules
from rulebook.bridge.sheet import Sheet
from rulebook.bridge.vocabulary import MOST_NEEDED
from rulebook.refusal import Refusal
from rulebook.table import Table
from spells.bridge import starting
from spells.bridge.models import Deity, Temple, Word
from transfer.games import GameFiles
from transfer.part import Known
from transfer.reading import Damaged, Json, at


class Piles(Body):
    draw_count: Annotated[int, Field(ge=0, le=deck.SIZE)]
    real: bool = False


class Ruled(BaseModel):
    """What saving a cast's ruling reads."""

    verb: str
    noun: str
    far: bool
    needed: int
    description: str


class DeityPart(Body):
    card: Line
    title: Name
    kind: Literal["god", "titan", "kwemara"]
    major: bool
    boon: Text


class TemplePart(Body):
    slug: Line
    name: Name
    suit: Literal["C", "D", "H", "S"]
    boon: Text


class WordPart(Body):
    slug: Line
    name: Name
    suggests: Annotated[int, Field(ge=0, le=MOST_NEEDED)]


class Lore(Body):
    """Empty for a campaign that has never played the game."""

    deities: list[DeityPart] = Field(default_factory=list)
    temples: list[TemplePart] = Field(default_factory=list)
    words: list[WordPart] = Field(default_factory=list)


class LoreList(NamedTuple):
    """One of `Lore`'s lists. Every campaign has the same rows, told apart by `column`."""

    model: type[Model]
    part: type[Body]
    column: str

    @property
    def first(self) -> dict[str, Json]:
        """The rows of a new campaign, by `column`."""
        return {row[self.column]: row for row in starting.LORE[self.model]}

    def held(self, campaign: Campaign) -> dict[str, Json]:
        rows = self.model._default_manager.filter(campaign=campaign).order_by("pk")
        return {row[self.column]: row for row in rows.values(*self.part.model_fields)}


LISTS = {
    "deities": LoreList(Deity, DeityPart, "card"),
    "temples": LoreList(Temple, TemplePart, "slug"),
    "words": LoreList(Word, WordPart, "slug"),
}


class BridgeFiles(GameFiles[Sheet]):
    name = "bridge"
    models = (Deity, Temple, Word)
    body = Lore
    staying = {"deck": "which cards were discarded (as many are dealt afresh)"}
    results = {"cast": Ruled}

    def oddities(self, play: Play, sheet: Sheet) -> Iterator[Refusal]:
        yield from rules.oddities(sheet)
        if sheet.deck.real and not play.member.may_enter_rolls:
            message = "They play with a real deck, and in this campaign the app deals."
            yield Refusal("no-manual-rolls", message)

    def pack(self, sheet: Sheet) -> Json:
        return super().pack(sheet) | {"deck": {"draw_count": len(sheet.deck.draw), "real": sheet.deck.real}}

    def left_behind(self, sheet: Sheet, packed: Json) -> list[str]:
        """Adds a deck with discards, of which only the number travels."""
        discards = ["deck"] if sheet.deck.discard and not sheet.deck.real else []
        return [*super().left_behind(sheet, packed), *discards]

    def unpack(self, table: Table, data: Json) -> Sheet:
        with at("deck"):
            piles = Piles.model_validate(data.get("deck"))
        dealt = deck.dealt(table, piles.draw_count, real=piles.real)
        return super().unpack(table, data | {"deck": vars(dealt)})

    def dump(self, world: World) -> Json:
        lore = {name: list(listed.held(world.campaign).values()) for name, listed in LISTS.items()}
        return lore if lore["deities"] else {}

    def check(self, body: Lore, known: Known) -> None:
        if body == Lore() and self.name not in known.games and not known.states[self.name]:
            return
        for name, listed in LISTS.items():
            if sorted(getattr(row, listed.column) for row in getattr(body, name)) != sorted(listed.first):
                reason = (
                    f"There should be {len(listed.first)}, one for each {listed.column} that the game has."
                )
                raise Damaged(reason, name)

    def restore(self, world: World, body: Lore) -> None:
        for name, listed in LISTS.items():
            rows = [listed.model(campaign=world.campaign, **dict(row)) for row in getattr(body, name)]
            listed.model._default_manager.bulk_create(rows)


FILES = BridgeFiles()
