"""Connects the Bridge Hack’s sheets, actions and pages to the shared code."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Q

from characters.bridge import answers, api, context, sheets, views
from characters.bridge.actions import ACTIONS, CAMPAIGN_ACTIONS
from characters.bridge.forms.choices import open_decks
from characters.bridge.forms.npcs import NpcForm
from characters.bridge.forms.sheets import EditForm, SheetForm
from characters.bridge.lasting import BridgeScores
from characters.bridge.schemas import SheetBody, VeteranBody
from characters.bridge.store import SHEETS
from characters.engine.play import Play
from characters.engine.systems import Gauge, Shortcut, Standing, System
from characters.engine.world import World
from characters.models import Character
from characters.sheets.effects import running
from rulebook import limits
from rulebook.bridge import cards, health, labels, typical
from rulebook.bridge.deck import SIZE, dealt
from rulebook.bridge.sheet import Sheet
from rulebook.bridge.spell import Spell
from rulebook.table import Table


class Bridge(System[Sheet]):
    name = "bridge"
    store = SHEETS
    sheet_body = SheetBody
    create_form = veteran_form = SheetForm
    npc_form = NpcForm
    edit_form = EditForm
    lasting = BridgeScores()
    veteran_body = VeteranBody
    actions = ACTIONS
    campaign_actions = CAMPAIGN_ACTIONS
    first_options = ("bridge_spoken_rulings",)
    highlights = {"dice": Q(result__critical=True)}
    falls = {rf"{labels.DRAW_PILE} \d+ → 0": "exhausted"}
    urls = views.URLS
    sheet_answer = answers.BridgeSheet
    routers = (api.router,)

    create = staticmethod(sheets.create)
    edit = staticmethod(sheets.edit)
    editable = staticmethod(sheets.editable)
    arrive = staticmethod(sheets.arrive)
    copy = staticmethod(sheets.copy)
    tab = staticmethod(context.tab)
    glance = staticmethod(context.glance)

    def on_paper(self, world: World, sheet: Sheet) -> dict[str, Any]:
        return SheetForm.typed(sheets.editable(sheet)) | {"draw_count": len(sheet.deck.draw)}

    def unusual(self, world: World, sheet: Sheet) -> Iterable[str]:
        return typical.unusual(world.options(self.name), sheet)

    def in_brief(self, sheet: Sheet) -> Sequence[tuple[str, str]]:
        hand = (f"{name.upper()}\N{NO-BREAK SPACE}{cards.shown(card)}" for name, card in sheet.named.items())
        return [("Attributes", ", ".join(hand))]

    def scores(self, world: World, sheet: Sheet) -> Mapping[str, int | None]:
        return {name: cards.value(card, world.options(self.name)) for name, card in sheet.named.items()}

    def duration(self, spell: Spell) -> int | None:
        return spell.turns

    def end_fight(self, play: Play) -> None:
        running.end(play, lambda each: each.system == self.name and each.turns is not None)

    def whole(self, table: Table, sheet: Sheet) -> Sheet:
        return replace(sheet, deck=dealt(table, real=sheet.deck.real)) if sheet.deck.discard else sheet

    def fallen_as(self, sheet: Sheet) -> str:
        return "exhausted" if sheet.deck.exhausted else ""

    def standing(self, world: World, character: Character, sheet: Sheet) -> Standing:
        return Standing([Gauge("Deck", len(sheet.deck.draw), SIZE)])

    def shortcuts(self, world: World, character: Character, sheet: Sheet) -> list[Shortcut]:
        return [Shortcut("Cast", "cast"), Shortcut("Check", "check")]

    def controls(self, world: World) -> Mapping[str, Any]:
        return {"anyone": bool(open_decks(world))}

    def take_damage(self, play: Play, character: Character, amount: int, attacker: Character | None) -> str:
        amount = min(amount, limits.AMOUNT)  # Repeats can add up to more.
        after, _ = health.damage(
            play.table, play.options("bridge"), play.sheet(SHEETS, character.key), amount
        )
        play.put(SHEETS, character.key, after)
        return character.name

    def take_healing(self, play: Play, character: Character, amount: int) -> None:
        amount = min(amount, limits.AMOUNT)
        after, _ = health.heal(play.table, play.options("bridge"), play.sheet(SHEETS, character.key), amount)
        play.put(SHEETS, character.key, after)


SYSTEM = Bridge()
