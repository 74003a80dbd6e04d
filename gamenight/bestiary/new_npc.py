"""Making an NPC from a name and a few numbers, or from one pasted line."""

from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from campaign.membership import access
from campaign.text import one_line
from campaign.web import responses
from campaign.web.responses import get_or_post
from characters.engine import journal
from characters.engine.npc_forms import NpcSheetForm, take
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from characters.sheets.actions import arrival, sheets
from characters.sheets.combat.forms import KitForm
from characters.sheets.views.creating import WhoForm
from characters.sheets.views.editing import TagsField

LONGEST_LINE = 2_000
EXAMPLES = {"cosmos": "Dock thug 978654 Blade-1, Brawling-2", "sorcery": "Goblin HP 8, PP 4, Minor Blast"}
# What "Save and add another" carries over to the next form.
CARRIED = ("games", "visibility", "tags", "present")


class NpcForm(WhoForm):
    omit: ClassVar[tuple[str, ...]] = ("by_hand", "secret", "overrule", "armor")
    tags = TagsField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["owner"]
        self.fields["visibility"].initial = Character.Visibility.HIDDEN.value
        self.fields["tags"].widget.attrs["placeholder"] = "docks, undead"
        self.fields["tags"].help_text = self.fields["present"].help_text = ""
        self.fields["name"].widget.attrs["autofocus"] = True
        if examples := [f"“{line}”" for game, line in EXAMPLES.items() if game in self.world.campaign.games]:
            self.fields["name"].help_text = f"Or paste a whole line, such as {' or '.join(examples)}."


@get_or_post
def new_npc(request: HttpRequest, campaign_id: int) -> HttpResponse:
    world = World(access.gm(request, campaign_id))
    if (game := request.GET.get("spells_of", "")) in world.campaign.games:
        form = _sheet_form(world, game, request.GET, one_line(request.GET.get("q", "")))
        return responses.page(request, world.member, "gamenight/bestiary/_spells.html", {"form": form})

    data = _with_line_read(world, request.POST) if request.method == "POST" else None
    who = NpcForm(data, world=world, initial=_carried(request.GET))
    kit = KitForm(data, world=world, prefix="kit")
    kit.fields["armor"].widget = forms.NumberInput()
    kit.fields["armor"].help_text = ""
    chosen = data.getlist("games") if data else []
    parts = {
        game: _sheet_form(world, game, data if game in chosen else None) for game in world.campaign.games
    }
    filled = {game: form for game, form in parts.items() if form.is_bound}
    if data and all(form.is_valid() for form in (who, kit, *filled.values())):
        fields = who.body.given() | kit.body.given() | {game: form.body for game, form in filled.items()}
        with who.showing_refusal():
            event = journal.perform(world.member, arrival.arrive, sheets.veteran_body().read(fields))
            if "another" not in data:
                return responses.go(request, reverse("sheet", args=[sheets.made_by(event)]))
            carried = urlencode({name: data.getlist(name) for name in CARRIED}, doseq=True)
            return responses.go(request, f"{request.path}?{carried}", f"{who.body.name} is saved.")
    context: dict[str, Any] = {"section": "screen", "who": who, "kit": kit, "parts": parts}
    context["unfolded"] = any(form.errors.keys() - set(form.first) for form in filled.values())
    return responses.form_page(request, world.member, "gamenight/bestiary/new_npc.html", context, who.status)


def _sheet_form(world: World, game: str, data: QueryDict | None, search: str = "") -> NpcSheetForm:
    system = all_systems()[game]
    return system.npc_form(data, body_type=system.veteran_body, world=world, prefix=game, search=search)


def _with_line_read(world: World, posted: QueryDict) -> QueryDict:
    """Returns what was posted with any line in the name's box shared out among the fields, which then check it."""
    data, line = posted.copy(), one_line(posted.get("name", ""))
    if len(line) > LONGEST_LINE:
        return data
    armor, line = take(r"armou?r[ :]{1,2}([0-9]+)", line)
    for game in world.campaign.games:
        fields = all_systems()[game].npc_form.read_line(line)
        if fields is None:
            continue
        data["name"] = fields.pop("name")
        for name, value in fields.items():
            if value:
                data[f"{game}-{name}"] = value
        if armor:
            data["kit-armor"] = armor
        if game not in data.getlist("games"):
            data.setlist("games", [game])
        break
    return data


def _carried(query: QueryDict) -> dict[str, Any]:
    if "visibility" not in query:
        return {}
    return {name: query.get(name) for name in CARRIED} | {"games": query.getlist("games")}
