"""The panels that edit a character. Each sends only the fields that were changed in it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from campaign import errors
from campaign.membership import access as campaign_access
from campaign.models.accounts import digest
from campaign.web import responses
from campaign.web.forms import Stepper
from campaign.web.responses import get_or_post, number
from campaign.web.schemas import Body
from characters import access
from characters.actions import ownership, sheets
from characters.engine import journal
from characters.engine.forms import WorldForm
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from characters.views.acting import outcome
from characters.views.creating import owner_field
from rulebook import limits
from rulebook.refusal import Refusal

SPARE_ROWS = 2
STALE = (
    "This sheet changed while you had it open. Your edits are kept below, beside its new values: save again."
)


class PersonForm(WorldForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.world.member.is_gm:
            del self.fields["visibility"], self.fields["gm_notes"]


class NumbersForm(WorldForm):
    """A row for each named number, and some to spare. Clearing a name removes its number."""

    omit = tuple(sheets.PersonBody.model_fields)
    layout = "characters/_paired_fields.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rows = sum(name.startswith("name") for name in self.data or self.initial)
        if not self.is_bound:
            rows += SPARE_ROWS
        self.rows = range(min(rows, 100))
        for row in self.rows:
            self.fields[f"name{row}"] = forms.CharField(label="Name", max_length=limits.NAME, required=False)
            self.fields[f"value{row}"] = forms.IntegerField(
                label="Value", min_value=0, max_value=limits.AMOUNT, initial=0, widget=Stepper
            )

    @classmethod
    def typed(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        initial: dict[str, Any] = {}
        for row, (name, value) in enumerate(data["numbers"].items()):
            initial |= {f"name{row}": name, f"value{row}": value}
        return initial

    def body_data(self) -> dict[str, Any]:
        numbers = {}
        for row in self.rows:
            name = self.cleaned_data[f"name{row}"]
            if name in numbers:
                raise forms.ValidationError("Two numbers have the same name.")
            if name:
                numbers[name] = self.cleaned_data[f"value{row}"]
        return {"numbers": numbers}


@dataclass(frozen=True)
class Editor:
    """A panel that edits `current`, the JSON of a `body_type`. `patch` wraps its changes as a character's patch."""

    world: World
    character: Character
    title: str
    form_type: type[WorldForm]
    body_type: type[Body]
    current: Mapping[str, Any]
    patch: Callable[[dict[str, Any]], dict[str, Any]] = dict
    system: str = ""

    def respond(self, request: HttpRequest) -> HttpResponse:
        member, form = self.world.member, self._form(responses.posted(request), self.current)
        opened = {"version": self.character.version, "seen": " ".join(_hashes(self.current).values())}
        context: dict[str, Any] = {name: request.POST.get(name, value) for name, value in opened.items()}
        status = responses.status_for(request)
        if form.is_valid():
            typed = form.body.model_dump(mode="json", exclude_unset=True)
            seen = str(context["seen"]).split()
            changes = {name: typed[name] for name, hashed in _hashes(typed).items() if hashed not in seen}
            try:
                return outcome(request, member, self._save(request, changes, number(str(context["version"]))))
            except Refusal as refusal:
                status = errors.status_of(refusal)
                context |= {"refusal": refusal, "forceable": refusal.forceable}
                if refusal.code == "stale":
                    form = self._form(None, {**self.current, **changes})
                    context |= {**opened, "refusal": Refusal("stale", STALE)}
        context |= {"form": form, "title": self.title, "eyebrow": self.character.name, "system": self.system}
        return responses.panel(request, member, "characters/_edit.html", context, status)

    def _form(self, data: Any, values: Mapping[str, Any]) -> WorldForm:
        initial = self.form_type.typed(values) if values else {}
        return self.form_type(
            data, body_type=self.body_type, world=self.world, character=self.character, initial=initial
        )

    def _save(self, request: HttpRequest, changes: dict[str, Any], version: int | None) -> Any:
        patch = {**self.patch(changes), "version": version, "overrule": request.POST.get("overrule", "")}
        action = sheets.editing()
        return journal.perform(self.world.member, action, action.body.read(patch), actor=self.character)


def _hashes(values: Mapping[str, Any]) -> dict[str, str]:
    """Returns a hash of each field, which tells later if it was changed without putting its value in the page."""
    return {name: digest(json.dumps([name, value]))[:12] for name, value in values.items()}


@get_or_post
def person(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    state = asdict(world.state(PEOPLE, character.key))
    withheld = () if world.member.is_gm else sheets.GM_FIELDS
    current = {name: state[name] for name in sheets.PersonBody.model_fields if name not in withheld}
    editor = Editor(world, character, "Name, gear and notes", PersonForm, sheets.PersonBody, current)
    return editor.respond(request)


@get_or_post
def numbers(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    current = {"numbers": dict(world.state(PEOPLE, character.key).numbers)}
    editor = Editor(world, character, "Your own numbers", NumbersForm, sheets.PersonBody, current)
    return editor.respond(request)


@get_or_post
def sheet(request: HttpRequest, character_id: int, system: str) -> HttpResponse:
    """Edits a system's sheet, or adds one."""
    world, character = access.own_character(request, character_id)
    campaign_access.require_system(world.member, system)
    game = all_systems()[system]
    if system in character.systems:
        title, form = "Edit the sheet", game.edit_form
        current = game.editable(world.state(game.store, character.key))
    else:
        title, form = f"Add {game.title}", game.create_form
        current = {}
    editor = Editor(
        world, character, title, form, game.sheet_body, current, lambda changes: {system: changes}, system
    )
    return editor.respond(request)


@require_POST
def archive(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.character(request, character_id)
    body = sheets.editing().body.read({"archived": "restore" not in request.POST})
    event = journal.perform(world.member, sheets.editing(), body, actor=character)
    return outcome(request, world.member, event)


@get_or_post
def hand_over(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.character(request, character_id)
    campaign_access.require_gm(world.member, "hand a character over")
    form = forms.Form(responses.posted(request), initial={"owner": character.owner_id})
    form.fields["owner"] = owner = owner_field(world)
    if character.played_by:
        owner.help_text = format_html("Before the import, {} played them.", character.played_by)
    if form.is_valid():
        ownership.hand_over(world.member, character_id, form.cleaned_data["owner"])
        back = reverse("sheet", args=[character_id])
        return responses.done(request, f"{character.name} has been handed over.", back)
    context = {"form": form, "title": "Hand over", "eyebrow": character.name, "button": "Hand over"}
    return responses.panel(request, world.member, "_form_panel.html", context, responses.status_for(request))
