"""Listing spells, and changing several. They join the router of `spells.api`, since an address can have only one."""

from django.http import HttpRequest
from ninja import Query
from pydantic import Field

from campaign.membership import access
from campaign.web.answers import Answer
from campaign.web.pagination import Json, Page, listing
from campaign.web.schemas import Body, Id
from characters.catalogue.browsing import Shelf, SpellFilters
from characters.engine.world import World
from spells import answers, entries, shelving
from spells.api import router, system_meant


class Search(Page, SpellFilters):
    pass


class SpellsChange(Body):
    spells: list[Id] = Field(min_length=1)
    secret: bool | None = None
    archived: bool | None = None


class SpellsChanged(Answer):
    changed: int
    """How many of them weren't so already."""


@router.get("/campaigns/{id:campaign_id}/spells", response=answers.SpellList, url_name="spells")
def list_spells(request: HttpRequest, campaign_id: int, search: Query[Search]) -> Json:
    """Lists the catalogue. With several games, `sort` and any filter but `q` and `archived` need `system`."""
    member = access.member(request, campaign_id)
    if search.system or search.is_sifted or search.sort:
        spells = Shelf(World(member), system_meant(member, search.system)).matching(search)
    else:
        spells = entries.catalogue(member, "", search.q, archived=search.archived)
    return listing(spells, search, lambda rows: [answers.show(member, entry) for entry in entries.read(rows)])


@router.post("/campaigns/{id:campaign_id}/spells/change", response=SpellsChanged)
def change_spells(request: HttpRequest, campaign_id: int, body: SpellsChange) -> SpellsChanged:
    """Makes spells secret or known, and archives or restores them: all or none, as one entry in the log."""
    member = access.gm(request, campaign_id)
    return SpellsChanged(
        changed=shelving.change(member, body.spells, secret=body.secret, archived=body.archived)
    )
