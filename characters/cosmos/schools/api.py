"""The campaign's schools in the API."""

from django.http import HttpRequest, HttpResponse
from ninja import Field, Query

from campaign.membership import access
from campaign.models import Member
from campaign.web.answers import Answer, Listing
from campaign.web.pagination import Json, Page, listing
from campaign.web.routing import Router
from characters.cosmos.reading import SYSTEM
from characters.cosmos.schools import actions, book, people
from characters.engine.world import World
from spells.cosmos import models, schools
from spells.printing import downloads
from spells.printing.api import PDF

router = Router(tags=["Cosmos"])
ALL, ONE = "/campaigns/{id:campaign_id}/schools", "/campaigns/{id:campaign_id}/schools/{id:school_id}"


class School(Answer):
    id: int
    name: str
    color: str


class Instructor(Answer):
    character: int
    name: str
    level: int


class SchoolInFull(School):
    description: str
    teachers: list[int]
    instructors: list[Instructor]
    """The same teachers, with the name and Instructor level of each."""
    members: list[int]
    spells: list[int]
    """Its own approved spells, and the common ones."""


class BookPrinting(downloads.Printing):
    secrets: bool = Field(False, description="For the GM: also the secret spells.")


def _in_full(member: Member, school: models.School) -> SchoolInFull:
    world = World(member)
    teachers = people.teachers(world, school)
    return SchoolInFull.of(
        school,
        teachers=[each.character.pk for each in teachers],
        instructors=[
            Instructor(character=each.character.pk, name=each.character.name, level=each.level)
            for each in teachers
        ],
        members=[each.pk for each in people.members(world)[school.pk]],
        spells=list(schools.syllabus(member, school).values_list("pk", flat=True)),
    )


@router.get(ALL, response=Listing[School], url_name="schools")
def list_schools(request: HttpRequest, campaign_id: int, page: Query[Page]) -> Json:
    found = schools.of_campaign(access.playing(request, campaign_id, SYSTEM).campaign_id)
    return listing(found, page)


@router.post(ALL, response={201: SchoolInFull}, url_name="schools")
def add_school(request: HttpRequest, campaign_id: int, body: actions.SchoolBody) -> SchoolInFull:
    member = access.playing(request, campaign_id, SYSTEM)
    return _in_full(member, actions.add(member, body))


@router.get(ONE, response=SchoolInFull, url_name="school")
def get_school(request: HttpRequest, campaign_id: int, school_id: int) -> SchoolInFull:
    member = access.playing(request, campaign_id, SYSTEM)
    return _in_full(member, schools.find(member, school_id))


@router.patch(ONE, response=SchoolInFull, url_name="school")
def edit_school(
    request: HttpRequest, campaign_id: int, school_id: int, body: actions.SchoolPatch
) -> SchoolInFull:
    member = access.playing(request, campaign_id, SYSTEM)
    return _in_full(member, actions.change(member, school_id, body))


@router.delete(ONE, response={204: None}, url_name="school")
def remove_school(request: HttpRequest, campaign_id: int, school_id: int) -> None:
    actions.remove(access.playing(request, campaign_id, SYSTEM), school_id)


@router.get(f"{ONE}/book.pdf", response=downloads.PrintCheck, openapi_extra=PDF)
def school_book(
    request: HttpRequest, campaign_id: int, school_id: int, asked: Query[BookPrinting]
) -> HttpResponse:
    """A school's description, teachers and members, and then its syllabus."""
    member = access.playing(request, campaign_id, SYSTEM)
    document = book.of(member, schools.find(member, school_id), secrets=asked.secrets)
    return downloads.pdf(request, member, document, asked)
