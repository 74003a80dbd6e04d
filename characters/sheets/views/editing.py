"""The panels that edit a character."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from campaign.membership import access as campaign_access
from campaign.models import Event
from campaign.web import responses
from campaign.web.editors import PanelEditor, Values
from campaign.web.forms import Stepper
from campaign.web.responses import get_or_post
from characters.approvals import raises, requests
from characters.engine import journal
from characters.engine.forms import WorldForm
from characters.engine.shared_stores import PEOPLE
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.sheets import access
from characters.sheets.actions import ownership, sheets
from characters.sheets.views.acting import outcome
from characters.sheets.views.creating import owner_field
from rulebook import limits, words

SPARE_ROWS = 2


class TagsField(forms.CharField):
    """A list of tags, typed with commas between."""

    def __init__(self) -> None:
        super().__init__(required=False, help_text="With commas between, such as “docks, undead”.")

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        return [tag.strip() for tag in (super().to_python(value) or "").split(",") if tag.strip()]


class PersonForm(WorldForm):
    omit = ("present",)
    gm_only = ("visibility", "gm_notes", "tags")
    tags = TagsField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not (self.character and self.character.is_npc):
            self.drop("tags")


class NumbersForm(WorldForm):
    """A row for each named number, and some to spare. Clearing a name removes its number."""

    omit = tuple(sheets.PersonBody.model_fields)
    layout_class = "fields tight"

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


class CharacterEditor(PanelEditor):
    """The panel that edits one part of a character."""

    form_type: type[WorldForm]
    template = "characters/sheets/_edit.html"

    def __init__(self, request: HttpRequest, character_id: int) -> None:
        self.world, self.character = access.own_character(request, character_id)
        super().__init__(request, self.world.member)

    @abstractmethod
    def read(self) -> Values:
        """Returns this part of `self.character`."""

    def patch(self, changed: Values) -> Values:
        """Returns the character's patch that makes these changes."""
        return changed

    def stored(self) -> Values:
        self.world = World(self.member)
        self.character = self.world.character(self.character.pk)
        return self.read()

    def form(self, data: Any, values: Values) -> WorldForm:
        initial = self.form_type.typed(values) if values else {}
        return self.form_type(
            data, body_type=self.body_type, world=self.world, character=self.character, initial=initial
        )

    def save(self, changed: Values) -> HttpResponse:
        return outcome(self.request, self.member, self.edit(changed), remark=self.remark)

    def edit(self, changed: Values) -> Event:
        body = sheets.patch_body().read(
            self.patch(changed) | {"overrule": self.request.POST.get("overrule", "")}
        )
        return journal.perform(self.member, sheets.edit, body, actor=self.character)

    def show(self, context: dict[str, Any], status: int) -> HttpResponse:
        return super().show(context | {"eyebrow": self.character.name}, status)


class PersonEditor(CharacterEditor):
    title, form_type, body_type = "Name, gear and notes", PersonForm, sheets.PersonBody

    def read(self) -> Values:
        person = self.world.state(PEOPLE, self.character.key)
        values: Values = {"name": person.name, "gear": person.gear, "notes": person.notes}
        if self.member.is_gm:
            values |= {"visibility": person.visibility, "gm_notes": person.gm_notes}
        if self.member.is_gm and self.character.is_npc:
            values["tags"] = list(person.tags)
        return values

    def has_more_readers(self, base: Values, stored: Values) -> bool:
        return stored.get("visibility") == "open" and base["visibility"] != "open"


class NumbersEditor(CharacterEditor):
    title, form_type, body_type = "Your own numbers", NumbersForm, sheets.PersonBody

    def read(self) -> Values:
        return {"numbers": dict(self.world.state(PEOPLE, self.character.key).numbers)}


class SheetEditor(CharacterEditor):
    """Edits a game's sheet, or adds one."""

    def __init__(self, request: HttpRequest, character_id: int, system: str) -> None:
        super().__init__(request, character_id)
        campaign_access.require_system(self.member, system)
        self.system, self.game = system, all_systems()[system]
        self.body_type = self.game.sheet_body
        self.is_new = system not in self.character.systems
        self.title = f"Add {self.game.title}" if self.is_new else "Edit the sheet"
        self.form_type = self.game.create_form if self.is_new else self.game.edit_form

    def read(self) -> Values:
        if self.system not in self.character.systems:
            return {}
        return self.game.editable(self.world.state(self.game.store, self.character.key))

    def patch(self, changed: Values) -> Values:
        return {self.system: changed}

    def respond(self) -> HttpResponse:
        """With `again`, the id of a rejected raise, it opens with the scores that were asked for."""
        again = responses.number(self.request.GET.get("again"))
        if again is None or self.request.method == "POST":
            return super().respond()
        stored = self.stored()
        return self.reopen(stored, stored | raises.as_patch(self.character, self.game, again, stored))

    def save(self, changed: Values) -> HttpResponse:
        """Applies all but the raises that the player has to ask for, and sends those to the GM as one request."""
        found = (
            raises.in_patch(self.world, self.game, self.character, changed) if self.asks_for_raises else []
        )
        if not found:
            return super().save(changed)
        fields, lasting = self.read(), self.game.lasting
        rest = lasting.without(fields, changed, found)
        if replaced := lasting.replaced(fields, changed, found):
            labels = words.listed(map(lasting.label, replaced))
            self.remark += f" The sheet keeps {labels} until you remove that by itself."
        new = raises.not_yet_asked(self.character, self.game, found)
        if not new:
            self.remark += " The raise is already waiting for the GM."
            return super().save(rest)
        if rest:
            self.edit(rest)
            self.remark = f" The rest is saved.{self.remark}"
        wanted = lasting.patch(fields | rest, {each.score: each.after for each in new})
        body = requests.ask_body().read({"kind": raises.RAISE, self.system: wanted})
        event = journal.perform(self.member, requests.ask, body, actor=self.character)
        return outcome(self.request, self.member, event, remark=self.remark)

    @property
    def asks_for_raises(self) -> bool:
        return self.system in self.character.systems and raises.are_needed(self.world, self.character)

    def show(self, context: dict[str, Any], status: int) -> HttpResponse:
        if self.asks_for_raises:
            context["lead"] = (
                f"Saving asks the GM for {self.game.lasting.in_words}. Everything else changes at once."
            )
            for asked in raises.waiting(self.character, self.game):
                context["lead"] += f" You have asked for {asked.title}."
        return super().show(context, status)


@require_POST
def archive(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.character(request, character_id)
    body = sheets.patch_body().read({"archived": "restore" not in request.POST})
    event = journal.perform(world.member, sheets.edit, body, actor=character)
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
