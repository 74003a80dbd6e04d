"""Bridge Hack sheets in and out of the database."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from characters.bridge.models import ATTRIBUTE_COLUMNS, BridgeSheet, Card
from characters.engine.sheet_rows import SheetStore
from characters.engine.stores import LogLine, Readout
from characters.engine.world import World
from characters.models import Character
from rulebook import sheet_fields, words
from rulebook.bridge import cards, labels
from rulebook.bridge.deck import Deck
from rulebook.bridge.sheet import Sheet, after_undo
from rulebook.table import Table
from spells.bridge import lore


class BridgeStore(SheetStore[Sheet]):
    kind = "bridge"
    state = Sheet
    model = BridgeSheet

    def columns(self, sheet: Sheet) -> dict[str, Any]:
        attributes = dict(zip(ATTRIBUTE_COLUMNS, sheet.attributes, strict=True))
        own = {"temple": sheet.temple, "patron": sheet.patron or "", "real_deck": sheet.deck.real}
        return {**attributes, **own, **sheet_fields.values(Sheet, sheet)}

    def read(self, ids: Sequence[int]) -> dict[int, dict[str, Any]]:
        rows, places = super().read(ids), defaultdict[int, dict[str, int | None]](dict)
        for pk, code, place in Card.objects.filter(sheet_id__in=ids).values_list("sheet_id", "code", "place"):
            places[pk][code] = place
        for pk, row in rows.items():
            row["attributes"] = [row[column] for column in ATTRIBUTE_COLUMNS]
            row["deck"] = _deck(places[pk], row["real_deck"])
            row["patron"] = row["patron"] or None
        return rows

    def save(self, world: World, character: Character, before: Sheet | None, after: Sheet) -> None:
        super().save(world, character, before, after)
        if before is None or before.deck.draw != after.deck.draw:
            _save_draw_pile(character, before.deck.draw if before else None, after.deck.draw)

    def readout(self, world: World, state: Sheet) -> Readout:
        return {
            **{name.upper(): cards.shown(card) for name, card in state.named.items()},
            labels.PATRON: cards.shown(state.patron) if state.patron else "",
            "Real deck": words.yes_or_no(state.deck.real),
            labels.DRAW_PILE: len(state.deck.draw),
            labels.DISCARDS: len(state.deck.discard),
            **sheet_fields.worded(state),
        }

    def inventory(self, world: World, state: Sheet) -> Readout:
        temple = lore.read(world.campaign.pk).temples[state.temple]
        return {**self.readout(world, state), labels.TEMPLE: temple.name}

    def describe(self, world: World, before: Sheet | None, after: Sheet | None) -> Iterator[LogLine]:
        yield from super().describe(world, before, after)
        if before and after and before.temple != after.temple:
            temples = lore.read(world.campaign.pk).temples
            yield LogLine(f"{labels.TEMPLE} {temples[before.temple].name} → {temples[after.temple].name}")

    def rewind(self, state: Sheet, table: Table) -> Sheet:
        return after_undo(table, state)


def _save_draw_pile(character: Character, before: Sequence[str] | None, after: Sequence[str]) -> None:
    """Stores the draw pile's order. If cards have only been drawn from it, the rest keep their places."""
    rows = Card.objects.filter(sheet_id=character.pk)
    if before is not None:
        drawn = set(before) - set(after)
        if [code for code in before if code not in drawn] == list(after):
            rows.filter(code__in=drawn).update(place=None)
            return
        rows.delete()
    # The bottom card is always last of 52, so drawing from the top gives the rows that a fresh save would.
    places = {code: place for place, code in enumerate(after, start=len(cards.DECK) - len(after))}
    Card.objects.bulk_create(
        Card(sheet_id=character.pk, code=code, place=places.get(code)) for code in cards.DECK
    )


def _deck(places: Mapping[str, int | None], real: bool) -> Deck:
    draw = sorted((place, code) for code, place in places.items() if place is not None)
    discard = (code for code, place in places.items() if place is None)
    return Deck(tuple(code for _, code in draw), cards.in_order(discard), real)


SHEETS = BridgeStore()
