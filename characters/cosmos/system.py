"""Cosmos, as the shared code sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from campaign.models import Member
from characters.cosmos import (
    actions,
    api,
    context,
    models,
    reading,
    requests,
    schemas,
    serializers,
    sheets,
    store,
    views,
)
from characters.cosmos.forms.sheets import CreateForm, EditForm, VeteranForm
from characters.engine.play import Play
from characters.engine.systems import System
from characters.engine.world import World
from characters.models import Character
from rulebook.cosmos.sheet import Sheet


class Cosmos(System[Sheet]):
    name = reading.SYSTEM
    store = store.SHEETS
    sheet_body = schemas.SheetBody
    create_form = CreateForm
    edit_form = EditForm
    veteran_body = schemas.VeteranBody
    veteran_form = VeteranForm
    campaign_actions = actions.CAMPAIGN_ACTIONS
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
        return serializers.show(world, sheet)

    def tab(self, world: World, character: Character, sheet: Sheet) -> Mapping[str, Any]:
        return context.tab(world, character, sheet)

    def glance(self, world: World, character: Character, sheet: Sheet) -> Mapping[str, Any]:
        return context.glance(world, character, sheet)

    def controls(self, world: World) -> Mapping[str, Any]:
        return context.controls(world)

    def loose_ends(self, world: World) -> Sequence[Any]:
        return [
            {"caster": who.name, "blast": context.blast(vars(blast))} for who, blast in reading.blasts(world)
        ]

    def loose_end_rows(self, member: Member) -> QuerySet[Any]:
        return models.Blast.objects.filter(
            medium__character__campaign_id=member.campaign_id, medium__character__archived=False
        )


SYSTEM = Cosmos()
