"""A deck in a character's file, which gives away no card, and the pantheon in a campaign's."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from django.db.models import Model
from pydantic import BaseModel, Field

from campaign.models import Campaign
from campaign.web.schemas import Body, Line, Name, Text
from characters.engine.play import Play
from characters.files.games import GameFiles, Known
from characters.files.reading import Damaged, Json, at
from rulebook.bridge import deck
from rulebook.bridge import sheet as rules
from rulebook.bridge.cards import DECK
from rulebook.bridge.sheet import Sheet
from rulebook.bridge.temple import TEMPLES
from rulebook.bridge.vocabulary import MOST_NEEDED, NOUNS, VERBS
from rulebook.refusal import Refusal
from rulebook.table import Table
from spells.bridge.models import Deity, Temple, Word
from spells.bridge.starting import FAR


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


# Each list's table, its rows' shape, and the column that has each of some values once.
LISTS: dict[str, tuple[type[Model], type[Body], str, list[str]]] = {
    "deities": (Deity, DeityPart, "card", list(DECK)),
    "temples": (Temple, TemplePart, "slug", list(TEMPLES)),
    "words": (Word, WordPart, "slug", [*(word.key for word in (*VERBS, *NOUNS)), FAR]),
}


class BridgeFiles(GameFiles[Sheet]):
    name = "bridge"
    tables = (Deity, Temple, Word)
    tables_body = Lore
    results = {"cast": Ruled}

    def oddities(self, play: Play, sheet: Sheet) -> Iterator[Refusal]:
        yield from rules.oddities(sheet)
        if sheet.deck.real and not play.member.may_enter_rolls:
            yield Refusal(
                "no-manual-rolls", "They play with a real deck, and in this campaign the app deals."
            )

    def pack(self, sheet: Sheet) -> Json:
        return super().pack(sheet) | {"deck": {"draw_count": len(sheet.deck.draw), "real": sheet.deck.real}}

    def unpack(self, table: Table, data: Json) -> Sheet:
        with at("deck"):
            piles = Piles.model_validate(data.get("deck"))
        return super().unpack(
            table, data | {"deck": vars(deck.dealt(table, piles.draw_count, real=piles.real))}
        )

    def dump(self, campaign: Campaign) -> Json:
        lore: dict[str, list[Any]] = {
            name: list(
                model._default_manager.filter(campaign=campaign).order_by("pk").values(*part.model_fields)
            )
            for name, (model, part, _, _) in LISTS.items()
        }
        return lore if lore["deities"] else {}

    def check_tables(self, body: Lore, known: Known) -> None:
        if body == Lore() and self.name not in known.games and not known.having(self.name):
            return
        for name, (_, _, column, values) in LISTS.items():
            if sorted(getattr(row, column) for row in getattr(body, name)) != sorted(values):
                raise Damaged(
                    f"There should be {len(values)}, one for each {column} that the game has.", name
                )

    def restore(self, campaign: Campaign, body: Lore) -> None:
        for name, (model, _, _, _) in LISTS.items():
            model._default_manager.bulk_create(
                model(campaign=campaign, **dict(row)) for row in getattr(body, name)
            )


FILES = BridgeFiles()
