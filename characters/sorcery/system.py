"""Sorcery, as the rest of the app meets it."""

from collections.abc import Iterable, Mapping
from typing import Any

from characters.engine.play import Play
from characters.engine.systems import System
from characters.engine.world import World
from characters.models import Character
from characters.sorcery import api, context, schemas, serializers, sheets, views
from characters.sorcery.actions import ACTIONS, CAMPAIGN_ACTIONS
from characters.sorcery.forms.sheets import CreateForm, EditForm, VeteranForm
from characters.sorcery.requests import REQUESTS
from characters.sorcery.store import SHEETS
from rulebook.sorcery.sheet import Sheet


class Sorcery(System[Sheet]):
    name = "sorcery"
    store = SHEETS
    sheet_body = schemas.SheetBody
    create_form = CreateForm
    edit_form = EditForm
    veteran_body = schemas.Veteran
    veteran_form = VeteranForm
    actions = ACTIONS
    campaign_actions = CAMPAIGN_ACTIONS
    requests = REQUESTS
    urls = views.URLS
    routers = (api.router,)

    def create(self, play: Play, body: schemas.SheetBody) -> Sheet:
        return sheets.create(play, body)

    def edit(self, play: Play, sheet: Sheet, body: schemas.SheetBody) -> Sheet:
        return sheets.edit(play, sheet, body)

    def editable(self, sheet: Sheet) -> dict[str, Any]:
        return sheets.editable(sheet)

    def arrive(self, play: Play, body: schemas.Veteran) -> Sheet:
        return sheets.arrive(play, body)

    def copy(self, play: Play, sheet: Sheet) -> Sheet:
        return sheets.copy(play, sheet)

    def spell_keys(self, sheet: Sheet) -> Iterable[str]:
        return list(dict.fromkeys(purchase.spell for purchase in sheet.purchases if purchase.spell))

    def running_spells(self, sheet: Sheet) -> Iterable[str]:
        return [effect.spell for effect in sheet.effects]

    def show(self, world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
        return serializers.show(world, sheet)

    def tab(self, world: World, character: Character, sheet: Sheet) -> Mapping[str, Any]:
        return context.tab(world, character, sheet)

    def glance(self, world: World, character: Character, sheet: Sheet) -> Mapping[str, Any]:
        return context.glance(world, character, sheet)

    def controls(self, world: World) -> Mapping[str, Any]:
        return context.controls(world)


SYSTEM = Sorcery()
