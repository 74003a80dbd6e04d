"""The house spells, which are a pack that comes with Spellwright. These are their pages and routes."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from pydantic import Field

from campaign import log
from campaign.membership import access
from campaign.models import Member
from campaign.text import folded
from campaign.web import responses
from campaign.web.answers import Answer
from campaign.web.responses import get_or_post
from campaign.web.routing import Router
from characters.workshop.spells_api import Game
from rulebook import words
from spells import entries, updates, writing
from spells.api import require_system
from spells.kinds import SpellText
from spells.models import Spell
from spells.parts import wording
from transfer.packs import contents
from transfer.packs.importing import Choices, Import

router = Router(tags=["Spells"])


class Updating(Game):
    preview: bool = Field(False, description="Only say what is on offer.")


class Updated(Answer):
    updated: list[str]
    """The names of the spells that gain parts."""
    added: list[str]


class Added(Answer):
    added: int


def add(member: Member, system: str) -> int:
    """Lists each house spell whose name is free, and returns how many. An archived one comes back as it was."""
    with log.locked(member) as campaign:
        missing = writing.missing_house_spells(campaign.pk, system)
        approved = entries.of_campaign(campaign.pk).filter(system=system, current__isnull=False)
        archived = entries.read(approved.filter(archived=True, origin=Spell.Origin.HOUSE).order_by("pk"))
        as_it_was = {folded(entry.name): entry.text for entry in archived}
        texts = [as_it_was.get(folded(text.name), text) for text in missing]
        _import(member, system, texts, f"adds {words.count(len(texts), 'house spell')}")
        return len(texts)


def update(member: Member, system: str) -> updates.Update:
    """Takes the update that is on offer, and returns it."""
    with log.locked(member) as campaign:
        offer = updates.offered(campaign.pk, system)
        changed = [text for _, text in offer.changed]
        added = f", and adds {words.count(len(offer.new), 'house spell')}" if offer.new else ""
        deed = f"updates {words.listed(text.name for text in changed)}{added}"
        _import(member, system, [*changed, *offer.new], deed)
        return offer


def _import(member: Member, system: str, texts: Sequence[SpellText], deed: str) -> None:
    spells = [
        {"key": f"spell-{place}", "system": system, "text": text.model_dump(mode="json")}
        for place, text in enumerate(texts)
    ]
    pack = contents.check({"name": "House spells", "spells": spells})
    Import(member, pack, Choices(conflicts="take"), Spell.Origin.HOUSE).carry_out(deed)


@router.post("/campaigns/{id:campaign_id}/spells/add-house", response=Added)
def add_house_spells(request: HttpRequest, campaign_id: int, body: Game) -> Added:
    """Adds each of a game's house spells whose name no spell in the catalogue has."""
    member = access.gm(request, campaign_id)
    return Added(added=add(member, require_system(member, body.system)))


@router.post("/campaigns/{id:campaign_id}/spells/update-starting", response=Updated)
def update_starting_spells(request: HttpRequest, campaign_id: int, body: Updating) -> Updated:
    """Gives an older campaign's unedited starting spells their parts, and adds the house spells that are new."""
    member = access.gm(request, campaign_id)
    system = require_system(member, body.system)
    offer = updates.offered(campaign_id, system) if body.preview else update(member, system)
    return Updated(updated=[text.name for _, text in offer.changed], added=[text.name for text in offer.new])


@get_or_post
def add_panel(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    member = access.gm(request, campaign_id)
    access.require_system(member, system)
    if request.method == "GET":
        names = [text.name for text in writing.missing_house_spells(campaign_id, system)]
        lead = f"This adds {words.listed(names)}." if names else "The catalogue has them all."
        context = {"title": "Add the house spells?", "lead": lead, "button": "Add"}
        return responses.panel(request, member, "_form_panel.html", context)
    return _to_catalogue(request, member, system, f"Added {words.count(add(member, system), 'house spell')}.")


@get_or_post
def update_panel(request: HttpRequest, campaign_id: int, system: str) -> HttpResponse:
    member = access.gm(request, campaign_id)
    access.require_system(member, system)
    if request.method == "GET":
        offer = updates.offered(campaign_id, system)
        gains = [(text.name, "; ".join(wording.lines(text.parts, system))) for _, text in offer.changed]
        context = {
            "title": "Update the starting spells?",
            "system": system,
            "gains": gains,
            "new": words.listed(text.name for text in offer.new),
            "button": "Update",
        }
        return responses.panel(request, member, "spells/_update.html", context)
    offer = update(member, system)
    added = f", and added {len(offer.new)}" if offer.new else ""
    return _to_catalogue(
        request, member, system, f"Updated {words.count(len(offer.changed), 'spell')}{added}."
    )


def _to_catalogue(request: HttpRequest, member: Member, system: str, text: str) -> HttpResponse:
    return responses.go(request, f"{reverse('catalogue', args=[member.campaign_id])}?system={system}", text)
