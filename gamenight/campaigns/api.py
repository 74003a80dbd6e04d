"""Creating, listing and changing campaigns in the API."""

from django.http import HttpRequest
from ninja import Query

from campaign.api import answers
from campaign.membership import access
from campaign.models import Member
from campaign.web.answers import Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router
from characters.sheets import counting
from gamenight.campaigns import campaigns

router = Router(tags=["Campaigns"])


def show(member: Member) -> answers.Campaign:
    return answers.Campaign.seen_by(member, waiting=counting.count(member))


@router.post("/campaigns", response={201: answers.Campaign}, url_name="campaigns")
def create_campaign(request: HttpRequest, body: campaigns.NewCampaign) -> answers.Campaign:
    return show(campaigns.create(access.account(request), body))


@router.get("/campaigns", response=Listing[answers.Campaign], url_name="campaigns")
def list_campaigns(request: HttpRequest, page: Query[Page]) -> Json:
    memberships = access.account(request).seats.select_related("campaign").order_by("campaign_id")
    return listing(memberships, page, lambda rows: [show(member) for member in rows])


@router.get("/campaigns/{id:campaign_id}", response=answers.Campaign, url_name="campaign")
def get_campaign(request: HttpRequest, campaign_id: int) -> answers.Campaign:
    return show(access.member(request, campaign_id))


@router.patch("/campaigns/{id:campaign_id}", response=answers.Campaign, url_name="campaign")
def change_campaign(
    request: HttpRequest, campaign_id: int, body: campaigns.CampaignPatch
) -> answers.Campaign:
    member = access.member(request, campaign_id)
    campaigns.change(member, body)
    return show(member)
