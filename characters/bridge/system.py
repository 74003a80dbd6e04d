"""The Bridge Hack, as shared code sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from campaign.errors import Forbidden
from characters.bridge import api, pages, views
from characters.bridge.actions import ACTIONS, TABLE_ACTIONS
from characters.bridge.bodies import SheetBody, VeteranBody
from characters.bridge.forms import EditForm, SheetForm, open_decks
from characters.bridge.store import SHEETS
from characters.models import Character
from characters.play import Play
from characters.systems import System
from characters.world import World
from rulebook.bridge import sheet as rules
from rulebook.bridge.deck import SIZE, dealt
from rulebook.bridge.knowledge import sees_piles
from rulebook.bridge.sheet import Sheet


class Bridge(System[Sheet]):
    name = "bridge"
    store = SHEETS
    sheet_body = SheetBody
    create_form = veteran_form = SheetForm
    edit_form = EditForm
    veteran_body = VeteranBody
    actions = ACTIONS
    table_actions = TABLE_ACTIONS
    first_options = ("bridge_spoken_rulings",)
    urls = views.URLS
    routers = (api.router,)

    def create(self, play: Play, body: SheetBody) -> Sheet:
        return _new(play, body, SIZE)

    def edit(self, play: Play, sheet: Sheet, body: SheetBody) -> Sheet:
        given = body.given()
        sheet = rules.with_attributes(sheet, given.pop("attributes", {}))
        if given.pop("real_deck", sheet.deck.real) != sheet.deck.real:
            sheet = rules.with_real_deck(play.table, sheet, _real(play, body))
        return replace(sheet, **given)

    def editable(self, sheet: Sheet) -> dict[str, Any]:
        return {
            "attributes": sheet.named,
            "temple": sheet.temple,
            "patron": sheet.patron,
            "real_deck": sheet.deck.real,
        }

    def arrive(self, play: Play, body: VeteranBody) -> Sheet:
        sheet = _new(play, body, body.draw_count)
        play.table.enforce(rules.oddities(sheet))
        return sheet

    def copy(self, play: Play, sheet: Sheet) -> Sheet:
        return replace(sheet, deck=dealt(play.table, len(sheet.deck.draw), real=sheet.deck.real))

    def spell_keys(self, sheet: Sheet) -> Iterable[str]:
        return ()

    def show(self, world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
        deck = sheet.deck
        piles = {
            "draw_count": len(deck.draw),
            "discard_count": len(deck.discard),
            "exhausted": deck.exhausted,
        }
        open_to_them = sees_piles(world.options(self.name), deck, gm=world.member.is_gm)
        return self.editable(sheet) | piles | ({"discard": list(deck.discard)} if open_to_them else {})

    def tab(self, world: World, character: Character, sheet: Sheet) -> Mapping[str, Any]:
        return pages.tab(world, sheet)

    def glance(self, world: World, character: Character, sheet: Sheet) -> Mapping[str, Any]:
        return pages.glance(sheet)

    def controls(self, world: World) -> Mapping[str, Any]:
        return {"anyone": bool(open_decks(world))}


def _new(play: Play, body: SheetBody, draw_count: int) -> Sheet:
    return rules.create(
        play.table,
        {str(name): card for name, card in body.attributes.items()},
        temple=body.temple,
        patron=body.patron,
        draw_count=draw_count,
        real=_real(play, body),
    )


def _real(play: Play, body: SheetBody) -> bool:
    if body.real_deck and not play.member.may_enter_rolls:
        raise Forbidden("In this campaign the app deals. The GM can allow real cards.", "no-manual-rolls")
    return body.real_deck


SYSTEM = Bridge()
