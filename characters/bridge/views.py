"""The Bridge Hack's pages that are no action: the pantheon, a trial deal, and finding and saving spells."""

from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from campaign.membership import access as campaign_access
from campaign.models import Event
from campaign.web import responses
from campaign.web.forms import BodyForm
from campaign.web.responses import get_or_post
from characters.bridge import context as contexts
from characters.bridge.forms.sheets import SheetForm, card_or_none
from characters.bridge.saving import Naming, save_ruling
from characters.bridge.schemas import SheetBody
from characters.engine import journal
from characters.engine.world import World
from characters.sheets import access
from rulebook.bridge import cards
from rulebook.bridge.sheet import ATTRIBUTES, deal
from rulebook.refusal import Refusal
from rulebook.table import Table
from spells.bridge import lore
from spells.bridge import views as editors


@require_safe
def pantheon(request: HttpRequest, campaign_id: int) -> HttpResponse:
    world = World(campaign_access.playing(request, campaign_id, "bridge"))
    context = {"title": "The pantheon", "world": world, **contexts.pantheon(world)}
    return responses.page(request, world.member, "characters/bridge/pantheon.html", context)


@require_safe
def hand(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Draws a half-filled form's attributes as cards. `deal` fills the blanks, or deals a full hand afresh."""
    world = World(campaign_access.playing(request, campaign_id, "bridge"))
    prefix = "bridge" if "bridge-str" in request.GET else None
    form = SheetForm(body_type=SheetBody, world=world, prefix=prefix)
    form.initial = {name: request.GET.get(form.add_prefix(name), "") for name in ATTRIBUTES}
    if "deal" not in request.GET:
        return responses.page(request, world.member, "characters/bridge/_hand.html", {"form": form})
    typed = {name: card_or_none(text) for name, text in form.initial.items()}
    chosen = {name: card for name, card in typed.items() if card}
    dealt = deal(Table(journal.CHANCE), chosen if len(chosen) < len(ATTRIBUTES) else {})
    form.initial = {name: cards.shown(card) for name, card in dealt.items()}
    context = {"form": form, "dealt": True}
    return responses.page(request, world.member, "characters/bridge/_attributes.html", context)


@require_safe
def book(request: HttpRequest, character_id: int) -> HttpResponse:
    world, character = access.own_character(request, character_id)
    campaign_access.require_system(world.member, "bridge")
    search = request.GET.get("q", "")
    context = {
        "title": "Saved spells",
        "eyebrow": character.name,
        "system": "bridge",
        "character": character,
        "book": contexts.book(world, character, lore.vocabulary(world.campaign.pk), search),
    }
    return responses.panel(request, world.member, "characters/bridge/_search.html", context)


@get_or_post
def save_spell(request: HttpRequest, event_id: int) -> HttpResponse:
    member, event = access.event(request, event_id)
    campaign_access.require_gm(member, "save a ruling")
    form = BodyForm(responses.posted(request), body_type=Naming)
    form.fields["name"].widget.attrs["data-focus"] = True
    if form.is_valid():
        try:
            entry = save_ruling(member, event, form.body.name)
        except Refusal as refusal:
            form.refuse(refusal)
        else:
            saved = f"{entry.name} is saved{' as a secret spell' if entry.spell.secret else ''}."
            return responses.done(request, saved, reverse("spell", args=[entry.id]))
    lead = "Anyone can then cast it without waiting for you."
    if event.audience == Event.Audience.GM:
        lead = "This cast was secret, so the spell will be too. Players won’t see it until you reveal it."
    context = {
        "form": form,
        "title": "Save this ruling",
        "lead": lead,
        "system": "bridge",
    }
    return responses.panel(request, member, "_form_panel.html", context, responses.status_for(request))


URLS = (
    path("campaigns/<id:campaign_id>/pantheon", pantheon, name="pantheon"),
    path(
        "campaigns/<id:campaign_id>/bridge/deities/<slug:card>",
        editors.DeityEditor.as_view(),
        name="edit-deity",
    ),
    path(
        "campaigns/<id:campaign_id>/bridge/temples/<slug:slug>",
        editors.TempleEditor.as_view(),
        name="edit-temple",
    ),
    path(
        "campaigns/<id:campaign_id>/bridge/vocabulary",
        editors.VocabularyEditor.as_view(),
        name="edit-vocabulary",
    ),
    path("campaigns/<id:campaign_id>/bridge/hand", hand, name="bridge-hand"),
    path("characters/<id:character_id>/bridge/spells", book, name="bridge-spells"),
    path("events/<id:event_id>/save-spell", save_spell, name="save-spell"),
)
