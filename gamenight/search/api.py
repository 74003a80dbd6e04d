"""The search in the API."""

from django.http import HttpRequest
from ninja import Query
from pydantic import Field

from campaign.membership import access
from campaign.web.answers import Answer, Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router
from campaign.web.schemas import Id
from gamenight.search import finding
from gamenight.search.hits import Kind

router = Router(tags=["Campaigns"])


class Sought(Page):
    q: str = ""
    character: Id | None = Field(None, description="A character whose actions are to come first.")


class SearchHit(Answer):
    kind: Kind
    title: str
    detail: str
    url: str
    """The address of its page."""
    id: int | None
    """The id of a character, a spell or a note."""
    system: str


@router.get("/campaigns/{id:campaign_id}/search", response=Listing[SearchHit], url_name="search")
def search(request: HttpRequest, campaign_id: int, sought: Query[Sought]) -> Json:
    """Finds pages, characters, actions, spells, notes and rules: at most eight of each, with the best first."""
    member = access.member(request, campaign_id)
    return listing(finding.find(request, member, sought.q, sought.character), sought)
