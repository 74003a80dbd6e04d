"""Game nights in the API."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from ninja import Query

from campaign.membership import access as campaign_access
from campaign.models import Event, Member
from campaign.web.answers import Answer, Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router
from characters.engine import history, journal
from characters.engine.history.answers import Event as EventAnswer
from characters.sheets import access
from characters.sheets.printing import secrecy
from characters.sheets.printing.api import CharacterPrinting
from gamenight.nights import actions, models, printing, queries
from gamenight.nights.schemas import NightBody, NightPatch
from spells.printing import downloads
from spells.printing.api import PDF
from spells.printing.downloads import PrintCheck, Printing

router = Router(tags=["Game nights"])


class NightFilters(Page):
    q: str = ""


class Night(Answer):
    id: int
    number: int
    title: str
    recap: str
    """Markdown. A player gets "" until it is published."""
    published: bool
    started: datetime
    ended: datetime | None
    version: int | None
    """For GMs alone."""


class ChangedNight(Night):
    """The night's own fields, with the event that logs the change beside them."""

    night: Night
    event: EventAnswer


def show(member: Member, night: models.Night) -> Night:
    return Night.of(night, recap=night.recap_for(member), version=night.version if member.is_gm else None)


def _changed(member: Member, event: Event) -> ChangedNight:
    night = show(member, queries.nights(member).get(key=event.result["night"]))
    return ChangedNight.of(night, night=night, event=history.shown(member, [event])[0])


@router.get("/campaigns/{id:campaign_id}/nights", response=Listing[Night])
def list_nights(request: HttpRequest, campaign_id: int, filters: Query[NightFilters]) -> Json:
    member = campaign_access.member(request, campaign_id)
    return listing(
        queries.nights(member, filters.q), filters, lambda rows: [show(member, row) for row in rows]
    )


@router.post("/campaigns/{id:campaign_id}/nights/start", response=ChangedNight)
def start_night(request: HttpRequest, campaign_id: int, body: NightBody) -> ChangedNight:
    member = campaign_access.gm(request, campaign_id)
    return _changed(member, journal.perform(member, actions.start, body))


@router.post("/campaigns/{id:campaign_id}/nights/end", response=ChangedNight)
def end_night(request: HttpRequest, campaign_id: int, body: NightBody) -> ChangedNight:
    """Ends the night, and drafts its recap unless one is given."""
    member = campaign_access.gm(request, campaign_id)
    return _changed(member, journal.perform(member, actions.end, body))


@router.get("/nights/{id:night_id}", response=Night, url_name="night")
def get_night(request: HttpRequest, night_id: int) -> Night:
    return show(*queries.find(request, night_id))


@router.patch("/nights/{id:night_id}", url_name="night", response=ChangedNight)
def change_night(request: HttpRequest, night_id: int, body: NightPatch) -> ChangedNight:
    member, night = queries.find(request, night_id)
    return _changed(member, actions.edit(member, night.key, body))


@router.get("/nights/{id:night_id}/recap.pdf", response=PrintCheck, openapi_extra=PDF)
def recap_pdf(request: HttpRequest, night_id: int, asked: Query[Printing]) -> HttpResponse:
    member, night = queries.find(request, night_id)
    return downloads.pdf(request, member, printing.recap(member, night), asked)


@router.get("/characters/{id:character_id}/pocket.pdf", response=PrintCheck, openapi_extra=PDF)
def pocket_pdf(request: HttpRequest, character_id: int, asked: Query[CharacterPrinting]) -> HttpResponse:
    """The sheet, its spells and the last recap, on pages the size of a phone's screen whatever the `paper`."""
    world, character = access.character(request, character_id)
    world = secrecy.as_printed(world, character, secrets=asked.secrets)
    return downloads.pdf(request, world.member, printing.pocket(world, character), asked)
