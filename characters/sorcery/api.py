"""The spell browser in the API."""

from django.http import HttpRequest
from ninja import Query, Router

from campaign.web.answers import Listing, answering
from campaign.web.pagination import Json, Page, listing
from characters.sorcery import answers, offers, serializers
from characters.sorcery.views import readable
from spells.models import Spell

router = Router(tags=["Sorcery"])


class Search(Page, offers.Filters):
    pass


@router.get(
    "/characters/{id:character_id}/sorcery/spells",
    url_name="sorcery-spells",
    openapi_extra=answering(Listing[answers.Offer]),
)
def browse_sorcery_spells(request: HttpRequest, character_id: int, search: Query[Search]) -> Json:
    """Each spell with its price for this character, or why they can't learn or cast it."""
    world, _, sheet = readable(request, character_id)

    def show(rows: list[Spell]) -> list[Json]:
        return [serializers.offer(each) for each in offers.offered(world, sheet, rows)]

    return listing(offers.matching(world, sheet, search), search, show)
