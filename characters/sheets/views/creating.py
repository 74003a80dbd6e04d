"""The pages that make a character: new, from paper, or as a copy."""

from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.membership import access as campaign_access
from campaign.web import responses
from campaign.web.responses import get_or_post
from characters.engine import journal
from characters.engine.action import Action, ActionBody
from characters.engine.forms import ManyChips, WorldForm, one_of
from characters.engine.shared_stores import PEOPLE, RequestState
from characters.engine.systems import System, all_systems
from characters.engine.world import World
from characters.models import Character, Request
from characters.sheets import access
from characters.sheets.actions import arrival, sheets


def owner_field(world: World) -> forms.Field:
    members = world.campaign.members.order_by("user__sort_key").values_list("user_id", "user__name")
    return one_of("Played by", [("", "The GM, as an NPC"), *members])


class WhoForm(WorldForm):
    body_type = sheets.NewCharacter
    omit: ClassVar[tuple[str, ...]] = ("by_hand", "secret", "overrule", "gm_notes", "armor", "present")
    gm_only = ("owner", "visibility")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        games = self.world.campaign.games
        self.fields["games"] = forms.MultipleChoiceField(
            choices=list(games.items()),
            widget=ManyChips,
            required=False,
            initial=list(games) if len(games) == 1 else [],
        )
        if self.world.member.is_gm:
            self.fields["owner"] = owner_field(self.world)

    def clean_games(self) -> list[str]:
        if not self.cleaned_data["games"] and not self.world.member.is_gm:
            raise forms.ValidationError("Pick at least one game.")
        return list(self.cleaned_data["games"])


@get_or_post
def new(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _make(request, campaign_id, arrival.create, veteran=False)


@get_or_post
def from_paper(request: HttpRequest, campaign_id: int) -> HttpResponse:
    return _make(request, campaign_id, arrival.arrive, veteran=True)


@require_POST
def duplicate(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.character(request, character_id)
    event = journal.perform(world.member, arrival.duplicate, ActionBody(), actor=character)
    return responses.go(request, reverse("sheet", args=[sheets.made_by(event)]), event.summary)


def correct(request: HttpRequest, character: Character, last: RequestState | None) -> HttpResponse:
    """Serves the form that made a returned character, filled in from the character as they are by now."""
    veteran = not (last and last.terms.get("one_form"))
    returned = Returned.of(character, last)
    return _make(request, character.campaign_id, arrival.correct, veteran=veteran, returned=returned)


@dataclass(frozen=True)
class Returned:
    """A character who is being corrected, and what the GM said."""

    character: Character
    note: str

    @classmethod
    def of(cls, character: Character, last: RequestState | None) -> "Returned":
        return cls(character, last.note if last and last.status == Request.Status.REJECTED else "")

    def who(self, world: World) -> dict[str, Any]:
        person = world.state(PEOPLE, self.character.key)
        return {
            "name": person.name,
            "gear": person.gear,
            "notes": person.notes,
            "games": world.systems_of(self.character),
        }

    def sheet(self, world: World, system: System[Any], *, veteran: bool) -> dict[str, Any]:
        for sheet in world.states(system.store, [self.character.key]).values():
            return (
                system.on_paper(world, sheet) if veteran else system.create_form.typed(system.editable(sheet))
            )
        return {}


def _make(
    request: HttpRequest,
    campaign_id: int,
    action: Action,
    *,
    veteran: bool,
    returned: Returned | None = None,
) -> HttpResponse:
    world = World(campaign_access.member(request, campaign_id))
    initial = returned.who(world) if returned else None
    who = WhoForm(responses.posted(request), world=world, initial=initial)
    chosen = request.POST.getlist("games")

    def sheet_form(system: System[Any], data: Any) -> WorldForm:
        form_type = system.veteran_form if veteran else system.create_form
        body_type = system.veteran_body if veteran else system.sheet_body
        initial = returned.sheet(world, system, veteran=veteran) if returned else None
        return form_type(data, body_type=body_type, world=world, prefix=system.name, initial=initial)

    parts = {
        name: sheet_form(all_systems()[name], request.POST if name in chosen else None)
        for name in world.campaign.games
    }
    filled = {name: form for name, form in parts.items() if form.is_bound}
    if all([who.is_valid(), *(form.is_valid() for form in filled.values())]):
        fields = who.body.given() | {name: form.body for name, form in filled.items()}
        body_type = sheets.veteran_body() if veteran else sheets.new_body()
        about: dict[str, Any] = {}
        if returned:
            untouched = [name for name, form in filled.items() if form.initial and _is_as_drawn(form)]
            about = {"actor": returned.character, "untouched": untouched}
        with who.showing_refusal():
            event = journal.perform(world.member, action, body_type.read(fields), **about)
            return responses.go(request, reverse("sheet", args=[sheets.made_by(event)]))
    title = f"Change {returned.character.name}" if returned else action.title
    context = {"section": "party", "title": title, "who": who, "parts": parts, "veteran": veteran}
    context["returned"] = returned
    return responses.form_page(request, world.member, "characters/sheets/new.html", context, who.status)


def _is_as_drawn(form: WorldForm) -> bool:
    """Returns whether each field holds what it was filled in with, however its browser ends lines."""

    def words_in(value: Any) -> list[list[str]]:
        return [line.split() for line in str(value or "").strip().splitlines()]

    return all(
        words_in(form[name].data) == words_in(form.fields[name].prepare_value(form[name].initial))
        for name in form.changed_data
    )
