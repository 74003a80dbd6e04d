"""A Bridge Hack sheet in the API."""

from typing import Any

from characters.bridge import sheets
from characters.engine.world import World
from rulebook.bridge.knowledge import sees_piles
from rulebook.bridge.sheet import Sheet


def show(world: World, sheet: Sheet) -> dict[str, Any]:
    deck = sheet.deck
    piles = {"draw_count": len(deck.draw), "discard_count": len(deck.discard), "exhausted": deck.exhausted}
    shown = sheets.editable(sheet) | piles
    if sees_piles(world.options("bridge"), deck, gm=world.member.is_gm):
        shown["discard"] = list(deck.discard)
    return shown
