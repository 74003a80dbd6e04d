"""The panel of any action: its form, its running quote, and its result."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse

from campaign import errors
from campaign.membership import access as campaign_access
from campaign.models import Event, Member
from campaign.web import responses
from campaign.web.responses import get_or_post
from characters.engine import fighting, journal, previews
from characters.engine.action import Action
from characters.engine.forms import ActionForm
from characters.engine.history import VisibleEvent
from characters.engine.systems import find_action
from characters.engine.world import World
from characters.models import Character
from characters.sheets import access
from rulebook.refusal import Refusal


@get_or_post
def act(request: HttpRequest, character_id: int, system: str, name: str) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    if system not in world.systems_of(character):
        raise errors.NotFound("sheet")
    return ActionPanel(request, world, find_action(system, name), system, character).respond()


@get_or_post
def act_on_campaign(request: HttpRequest, campaign_id: int, system: str, name: str) -> HttpResponse:
    member = campaign_access.playing(request, campaign_id, system)
    return ActionPanel(request, World(member), find_action(system, name, of_campaign=True), system).respond()


@get_or_post
def shared_on_campaign(request: HttpRequest, campaign_id: int, action: Action) -> HttpResponse:
    return ActionPanel(request, World(campaign_access.member(request, campaign_id)), action).respond()


@get_or_post
def shared(request: HttpRequest, character_id: int, action: Action) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    return ActionPanel(request, world, action, character=character).respond()


@dataclass(frozen=True)
class ActionPanel:
    request: HttpRequest
    world: World
    action: Action
    system: str = ""
    character: Character | None = None
    back: str = ""
    """The page to go to afterwards without scripts, if not the event's own."""

    def respond(self) -> HttpResponse:
        member, request, action = self.world.member, self.request, self.action
        if action.gm_only:
            campaign_access.require_gm(member)
        asks_price = request.method == "POST" and "quote" in request.GET
        form = self.form(responses.posted(request), drawn=not asks_price)
        if asks_price:
            return responses.page(
                request, member, "characters/sheets/_quote.html", {"preview": self._preview(form)}
            )
        refusal = None
        if form.is_valid():
            form.require_choices()
        if form.is_valid():
            try:
                event = journal.perform(
                    member, action, form.body, system=self.system, actor=self.character, loaded=self.world
                )
            except Refusal as error:
                refusal = error
            else:
                if self.back:
                    return done(request, member, event, self.back)
                return outcome(request, member, event, in_panel=action.rolls, before=self.world)
        status = errors.status_of(refusal) if refusal else responses.status_for(request)
        return responses.panel(request, member, action.template, self._context(form, refusal), status)

    def form(self, data: Any, *, drawn: bool) -> ActionForm:
        return self.action.form(
            data,
            body_type=self.action.body,
            world=self.world,
            character=self.character,
            initial=self.request.GET.dict(),
            drawn=drawn,
        )

    def _context(self, form: ActionForm, refusal: Refusal | None) -> dict[str, Any]:
        quoted = bool(self.action.quote or self.action.odds)
        out_of_turn = self._is_out_of_turn()  # First, so that a preview finds the fight loaded.
        preview = None
        if quoted:
            preview = self._preview(form if form.is_bound else self.form(_initial_data(form), drawn=False))
        elif self.action.effort and not form.is_bound:
            member = self.world.member
            refusal = previews.preview(
                member, self.action, journal.PLAIN, self.system, self.character
            ).refusal
        previewed_refusal = preview.refusal if preview else None
        shown = refusal or previewed_refusal
        return {
            "action": self.action,
            "form": form,
            "system": self.system,
            "character": self.character,
            "title": form.heading() or self.action.title,
            "eyebrow": self.character.name if self.character else "",
            "quoted": quoted,
            "out_of_turn": out_of_turn,
            "preview": preview,
            "refusal": None if previewed_refusal else refusal,
            "forceable": bool(shown and shown.forceable),
        }

    def _is_out_of_turn(self) -> bool:
        """Returns whether this is something that a fighter would do on their turn, and it isn't."""
        takes_a_turn = not (self.action.while_waiting or self.action.direct)
        return (
            takes_a_turn
            and self.character is not None
            and fighting.is_out_of_turn(self.world, self.character)
        )

    def _preview(self, form: ActionForm) -> previews.Preview:
        if not form.is_valid():
            return previews.Preview(remark=" ".join(map(str, form.non_field_errors())))
        loaded = self.world if self.request.method == "GET" else None
        return previews.preview(
            self.world.member, self.action, form.body, self.system, self.character, loaded
        )


def outcome(
    request: HttpRequest,
    member: Member,
    event: Event,
    *,
    in_panel: bool = False,
    remark: str = "",
    before: World | None = None,
) -> HttpResponse:
    """Answers after an action: in the panel if it rolled or waits, and otherwise with a toast that offers undo.

    What was loaded `before` the action spares looking its spell up again, if nothing else has happened since.
    """
    world = before if before and before.seq + 1 == event.seq else None
    seen, address = VisibleEvent(member, event, world), reverse("event", args=[event.pk])
    if not responses.has_panel(request):
        return responses.go(request, address, remark.strip())
    # Applying damage can mill cards, which the log shows. A panel for them would stand between the GM and Next.
    rolled = seen.rolls and event.kind != "apply-blows"
    if in_panel or seen.pause or rolled:
        return responses.changed(
            responses.panel(request, member, "characters/sheets/_event.html", {"seen": seen})
        )
    return _toast(request, seen, address, remark)


def done(request: HttpRequest, member: Member, event: Event, back: str) -> HttpResponse:
    """Answers with a toast even if the action rolled, or without scripts goes `back`. Only a question is shown."""
    seen = VisibleEvent(member, event)
    return outcome(request, member, event) if seen.pause else _toast(request, seen, back)


def _toast(request: HttpRequest, seen: VisibleEvent, back: str, remark: str = "") -> HttpResponse:
    """Closes the panel, and shows the event's summary in a toast that offers undo."""
    undo = reverse("undo", args=[seen.event.pk]) if seen.may_undo else ""
    context = {"undo": undo, "gm_can_undo": seen.only_gm_may_undo}
    return responses.done(request, seen.event.summary + remark, back, context)


def _initial_data(form: ActionForm) -> QueryDict:
    """Returns what an untouched form would send."""
    data = QueryDict(mutable=True)
    for field in form:
        value = field.value()
        if value is not None and value is not False:
            values = value if isinstance(value, list | tuple) else [value]
            data.setlist(field.html_name, [str(each) for each in values])
    return data
