"""Downtimes in the API."""

from decimal import Decimal
from fractions import Fraction
from typing import Any, Self

from django.http import HttpRequest
from ninja import Query

from campaign.membership import access as campaign_access
from campaign.models import Event
from campaign.web.answers import Answer, Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router
from campaign.web.schemas import Id
from characters.engine import history, journal
from characters.engine.history.answers import Event as EventAnswer
from characters.engine.world import World
from characters.sheets import access
from gamenight.downtime import actions, lining_up, models, outlook, queries
from gamenight.downtime import steps as downtime_steps
from gamenight.downtime.schemas import LineUp, OpenDowntime, ResolveDowntime
from gamenight.downtime.steps import DowntimeAction, Step
from gamenight.downtime.store import DOWNTIMES, LINE_UPS, Account, Status, Try

router = Router(tags=["Downtime"])


class Downtime(Answer):
    id: int
    days: int
    status: Status
    characters: list[int]


class ChangedDowntime(Downtime):
    event: EventAnswer


class AnyStep(Answer):
    action: DowntimeAction
    body: dict[str, Any]
    """What that action's own route takes. A spell or a teacher that is gone, or secret from the caller, is null."""
    repeat: bool
    title: str

    @classmethod
    def show(cls, world: World, step: Step, **fields: Any) -> Self:
        body, title = downtime_steps.as_given(world, step), downtime_steps.title(world, step)
        return cls.of(step, body=body, title=title, **fields)


class LinedUpStep(AnyStep):
    chance: str | None
    """That it runs and works in time, as an exact fraction. Null if there are too many ways to count."""
    start: int | None
    """How many days most likely pass before it starts."""
    tries: list[str]
    """The chance of each try that fits from then on, if those before it fail."""
    waiting: bool
    """Its spell waits for the GM. The chances suppose that it is approved."""
    passed_over: str
    """Why it can't run, or ""."""


class TakenStep(AnyStep):
    works: bool
    tries: list[Try]
    passed_over: str


class CharacterDowntime(Answer):
    downtime: Downtime | None
    """The open one if the character is in it, or else the last that was resolved with them."""
    days_unconscious: int
    steps: list[LinedUpStep]
    account: list[TakenStep]
    """What came of each step, once it is resolved."""


def _show(world: World, row: models.Downtime) -> Downtime:
    known = [each.pk for each in world.characters.among(row.characters).values() if world.knows_of(each)]
    return Downtime.of(row, characters=known)


def _changed(world: World, event: Event) -> ChangedDowntime:
    downtime = _show(world, queries.downtimes(world).get(key=event.result["downtime"]))
    return ChangedDowntime.of(downtime, event=history.shown(world.member, [event])[0])


def _exact(chance: Fraction) -> str:
    """Writes a fraction as `str` does, which refuses the thousands of digits that hundreds of tries can need."""
    over = "" if chance.denominator == 1 else f"/{Decimal(chance.denominator)}"
    return f"{Decimal(chance.numerator)}{over}"


def _lined_up(world: World, each: outlook.Foreseen) -> LinedUpStep:
    prospect = each.prospect
    return LinedUpStep.show(
        world,
        each.step,
        chance=None if prospect.chance is None else _exact(prospect.chance),
        start=prospect.start if prospect.tries else None,
        tries=[_exact(chance) for chance in prospect.tries],
        waiting=each.waiting,
        passed_over=each.passed_over,
    )


@router.get("/campaigns/{id:campaign_id}/downtimes", response=Listing[Downtime], url_name="downtimes")
def list_downtimes(request: HttpRequest, campaign_id: int, page: Query[Page]) -> Json:
    world = World(campaign_access.member(request, campaign_id))
    return listing(queries.downtimes(world), page, lambda rows: [_show(world, row) for row in rows])


@router.post("/campaigns/{id:campaign_id}/downtimes", response={201: ChangedDowntime}, url_name="downtimes")
def open_downtime(request: HttpRequest, campaign_id: int, body: OpenDowntime) -> ChangedDowntime:
    member = campaign_access.gm(request, campaign_id)
    return _changed(World(member), journal.perform(member, actions.open_downtime, body))


@router.get("/downtimes/{id:downtime_id}", response=Downtime, url_name="downtime")
def get_downtime(request: HttpRequest, downtime_id: int) -> Downtime:
    return _show(*queries.find(request, downtime_id))


@router.patch("/downtimes/{id:downtime_id}", response=ChangedDowntime, url_name="downtime")
def change_downtime(request: HttpRequest, downtime_id: int, body: OpenDowntime) -> ChangedDowntime:
    """Changes the days of an open downtime, or who is in it."""
    world, row = queries.find(request, downtime_id)
    return _changed(world, journal.perform(world.member, actions.change, body, key=row.key))


@router.post("/downtimes/{id:downtime_id}/resolve", response=ChangedDowntime)
def resolve_downtime(request: HttpRequest, downtime_id: int, body: ResolveDowntime) -> ChangedDowntime:
    """Moves the clock, rests everyone in it and rolls their steps, as one event."""
    world, row = queries.find(request, downtime_id)
    return _changed(world, journal.perform(world.member, actions.resolve, body, key=row.key))


@router.post("/downtimes/{id:downtime_id}/cancel", response=ChangedDowntime)
def cancel_downtime(request: HttpRequest, downtime_id: int, body: ResolveDowntime) -> ChangedDowntime:
    world, row = queries.find(request, downtime_id)
    return _changed(world, journal.perform(world.member, actions.cancel, body, key=row.key))


@router.get("/characters/{id:character_id}/downtime", response=CharacterDowntime, url_name="line-up")
def get_steps(request: HttpRequest, character_id: int, downtime: Id | None = None) -> CharacterDowntime:
    """Shows the steps that are lined up, or the account once they are resolved. `downtime` picks an earlier one."""
    world, character = access.own_character(request, character_id)
    row = queries.latest(world, character)
    if downtime is not None:
        row = queries.downtimes(world).filter(pk=downtime).first()
    if row is None or character.key not in row.characters:
        return CharacterDowntime(downtime=None, days_unconscious=0, steps=[], account=[])
    shown = _show(world, row)
    if row.status == row.Status.OPEN:
        ahead = outlook.of(world, character, world.state(LINE_UPS, character.key).steps, row.days)
        steps = [_lined_up(world, each) for each in ahead.steps]
        return CharacterDowntime.of(ahead, downtime=shown, steps=steps, account=[])
    account = queries.account(world, world.state(DOWNTIMES, row.key), character) or Account(character.key)
    taken = [
        TakenStep.show(world, each.step, works=each.works, tries=each.tries, passed_over=each.passed_over)
        for each in account.steps
    ]
    return CharacterDowntime.of(account, downtime=shown, steps=[], account=taken)


@router.post("/characters/{id:character_id}/downtime", response=CharacterDowntime, url_name="line-up")
def line_up_steps(request: HttpRequest, character_id: int, body: LineUp) -> CharacterDowntime:
    """Lines up these steps in place of any others, even if some would be passed over."""
    world, character = access.own_character(request, character_id)
    lining_up.edit(world.member, character, lambda play, kept: downtime_steps.read(play, body.steps, kept))
    return get_steps(request, character_id)
