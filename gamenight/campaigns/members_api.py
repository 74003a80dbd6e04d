"""A campaign's members. Each goes by the id of their account, as a character's `owner` does."""

from django.http import HttpRequest
from ninja import Query

from campaign.api import answers
from campaign.membership import access, members
from campaign.models import Member
from campaign.web.answers import Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router
from characters.sheets.actions.ownership import remove

router = Router(tags=["People"])


@router.get("/campaigns/{id:campaign_id}/members", response=Listing[answers.Member], url_name="members")
def list_members(request: HttpRequest, campaign_id: int, page: Query[Page]) -> Json:
    return listing(members.of(access.member(request, campaign_id)), page)


@router.patch(
    "/campaigns/{id:campaign_id}/members/{id:account_id}", response=answers.Member, url_name="member"
)
def change_role(request: HttpRequest, campaign_id: int, account_id: int, body: members.RoleChange) -> Member:
    return members.set_role(access.member(request, campaign_id), account_id, body.role)


@router.delete("/campaigns/{id:campaign_id}/members/{id:account_id}", response={204: None}, url_name="member")
def remove_member(request: HttpRequest, campaign_id: int, account_id: int) -> None:
    """Removes a member, or with the caller's own id leaves the campaign. Their characters go to the GM."""
    remove(access.member(request, campaign_id), account_id)
