"""The campaign's schools in the API."""

from django.http import HttpRequest
from ninja import Query, Router, Status

from campaign.membership import access
from campaign.web.answers import Listing, answering
from campaign.web.pagination import Json, Page, listing
from characters.cosmos import answers, school_edits
from characters.cosmos.reading import SYSTEM
from spells.cosmos import schools
from spells.cosmos.models import School

router = Router(tags=["Cosmos"])
ALL, ONE = "/campaigns/{id:campaign_id}/schools", "/campaigns/{id:campaign_id}/schools/{id:school_id}"


def show(school: School) -> Json:
    return {"id": school.pk, "name": school.name, "color": school.color}


@router.get(ALL, url_name="schools", openapi_extra=answering(Listing[answers.School]))
def list_schools(request: HttpRequest, campaign_id: int, page: Query[Page]) -> Json:
    found = schools.of_campaign(access.playing(request, campaign_id, SYSTEM).campaign_id)
    return listing(found, page, lambda rows: [show(school) for school in rows])


@router.post(ALL, response={201: Json}, url_name="schools", openapi_extra=answering(answers.School))
def add_school(request: HttpRequest, campaign_id: int, body: schools.SchoolBody) -> Status[Json]:
    return Status(201, show(schools.add(access.playing(request, campaign_id, SYSTEM), body)))


@router.patch(ONE, url_name="school", openapi_extra=answering(answers.School))
def edit_school(request: HttpRequest, campaign_id: int, school_id: int, body: schools.SchoolPatch) -> Json:
    return show(school_edits.change(access.playing(request, campaign_id, SYSTEM), school_id, body))


@router.delete(ONE, response={204: None}, url_name="school")
def remove_school(request: HttpRequest, campaign_id: int, school_id: int) -> Status[None]:
    school_edits.remove(access.playing(request, campaign_id, SYSTEM), school_id)
    return Status(204, None)
