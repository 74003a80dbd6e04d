"""The spell browser in the API."""

from django.http import HttpRequest
from ninja import Query, Router

from campaign.web.pagination import Json, Page, listing_of
from characters.sorcery import offers, serializers
from characters.sorcery.views import readable

router = Router(tags=["Sorcery"])


class Search(Page, offers.Filters):
    pass


@router.get("/characters/{id:character_id}/sorcery/spells", url_name="sorcery-spells")
def browse_sorcery_spells(request: HttpRequest, character_id: int, search: Query[Search]) -> Json:
    """Each spell with its price for this character, or why they can't learn or cast it."""
    world, _, sheet = readable(request, character_id)
    found = offers.browse(world, sheet, search)
    return listing_of(found, search, lambda shown: [serializers.offer(each) for each in shown])
