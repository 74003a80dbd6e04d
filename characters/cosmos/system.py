"""Cosmos, as the shared code sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from campaign.models import Member
from characters.cosmos import (
    actions,
    api,
    bodies,
    models,
    pages,
    reading,
    requests,
    shapes,
    sheets,
    store,
    views,
)
from characters.cosmos.forms.sheets import CreateForm, EditForm, VeteranForm
from characters.models import Character
from characters.play import Play
from characters.systems import System
from characters.world import World
from rulebook.cosmos.sheet import Sheet


class Cosmos(System[Sheet]):
    name = reading.SYSTEM
    store = store.SHEETS
    sheet_body = bodies.SheetBody
    create_form = CreateForm
    edit_form = EditForm
    veteran_body = bodies.VeteranBody
    veteran_form = VeteranForm
    table_actions = actions.TABLE_ACTIONS
    actions = actions.ACTIONS
    requests = requests.REQUESTS
    urls = views.URLS
    routers = (api.router,)

    def create(self, play: Play, body: Any) -> Sheet:
        return sheets.create(play, body)

    def edit(self, play: Play, sheet: Sheet, body: Any) -> Sheet:
        return sheets.edit(play, sheet, body)

    def editable(self, sheet: Sheet) -> dict[str, Any]:
        return sheets.editable(sheet)

    def arrive(self, play: Play, body: Any) -> Sheet:
        return sheets.arrive(play, body)

    def copy(self, play: Play, sheet: Sheet) -> Sheet:
        return sheets.copy(play, sheet)

    def spell_keys(self, sheet: Sheet) -> Iterable[str]:
        return store.spell_keys(sheet)

    def running_spells(self, sheet: Sheet) -> Iterable[str]:
        return [effect.spell for effect in sheet.effects]

    def show(self, world: World, character: Character, sheet: Sheet) -> dict[str, Any]:
        return shapes.show(world, sheet)

    def tab(self, world: World, character: Character, sheet: Sheet) -> Mapping[str, Any]:
        return pages.tab(world, character, sheet)

    def glance(self, world: World, character: Character, sheet: Sheet) -> Mapping[str, Any]:
        return pages.glance(world, character, sheet)

    def controls(self, world: World) -> Mapping[str, Any]:
        return pages.controls(world)

    def loose_ends(self, world: World) -> Sequence[Any]:
        return [
            {"caster": who.name, "blast": pages.blast(vars(blast))} for who, blast in reading.blasts(world)
        ]

    def loose_end_rows(self, member: Member) -> QuerySet[Any]:
        return models.Blast.objects.filter(
            medium__character__campaign_id=member.campaign_id, medium__character__archived=False
        )


SYSTEM = Cosmos()
