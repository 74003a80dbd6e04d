"""Sorcery, as the rest of the app meets it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from campaign.errors import Forbidden
from characters.models import Character
from characters.play import Play
from characters.sorcery import api, bodies, forms, pages, paper, party, shapes, views
from characters.sorcery.actions import ACTIONS, TABLE_ACTIONS
from characters.sorcery.requests import REQUESTS
from characters.sorcery.store import SHEETS
from characters.systems import System
from characters.world import World
from rulebook.sorcery import effects, vitals
from rulebook.sorcery.sheet import Sheet


class Sorcery(System[Sheet]):
    name = "sorcery"
    store = SHEETS
    sheet_body = bodies.SheetBody
    create_form = forms.CreateForm
    edit_form = forms.EditForm
    veteran_body = bodies.Veteran
    veteran_form = paper.VeteranForm
    actions = ACTIONS
    table_actions = TABLE_ACTIONS
    requests = REQUESTS
    urls = views.URLS
    routers = (api.router,)

    def create(self, play: Play, body: bodies.SheetBody) -> Sheet:
        return vitals.create(play.table, play.options(self.name), body.numbers(), by_gm=play.by_gm)

    def edit(self, play: Play, sheet: Sheet, body: bodies.SheetBody) -> Sheet:
        if "gp_total" in body.given() and not play.by_gm:
            raise Forbidden("Only the GM awards GP. Ask them for more.", "gm-only")
        after = vitals.edit(play.table, party.around(play, [play.actor_key]), play.actor_key, body.numbers())
        party.put(play, after)
        return after[play.actor_key]

    def editable(self, sheet: Sheet) -> dict[str, Any]:
        return {name: getattr(sheet, name) for name in self.sheet_body.model_fields}

    def arrive(self, play: Play, body: bodies.Veteran) -> Sheet:
        return paper.arrive(play, body)

    def copy(self, play: Play, sheet: Sheet) -> Sheet:
        settled = [purchase for purchase in sheet.purchases if not purchase.request]
        old = sorted([*(award.id for award in sheet.awards), *(purchase.id for purchase in settled)])
        ids = {each: play.table.serial() for each in old}
        return replace(
            effects.end_scene(sheet),
            awards=tuple(replace(award, id=ids[award.id]) for award in sheet.awards),
            purchases=tuple(replace(purchase, id=ids[purchase.id]) for purchase in settled),
        )

    def spell_keys(self, sheet: Sheet) -> Iterable[str]:
        return list(dict.fromkeys(purchase.spell for purchase in sheet.purchases if purchase.spell))

    def running_spells(self, sheet: Sheet) -> Iterable[str]:
        return [effect.spell for effect in sheet.effects]

    def show(self, world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
        return shapes.sheet(world, sheet)

    def tab(self, world: World, character: Character, sheet: Sheet) -> Mapping[str, Any]:
        return pages.tab(world, character, sheet)

    def glance(self, world: World, character: Character, sheet: Sheet) -> Mapping[str, Any]:
        return pages.glance(world, character, sheet)

    def controls(self, world: World) -> Mapping[str, Any]:
        return pages.controls(world)


SYSTEM = Sorcery()
