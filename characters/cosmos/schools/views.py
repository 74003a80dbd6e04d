"""The schools' pages."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.membership import access
from campaign.web import responses
from campaign.web.editors import PanelEditor, Values
from campaign.web.forms import BodyForm
from characters.cosmos.models import Medium
from characters.cosmos.reading import SYSTEM
from characters.cosmos.schools import actions, api, people
from characters.cosmos.store import SHEETS
from characters.engine.faces import Named
from characters.engine.forms import some_of
from characters.engine.world import World
from characters.models import Request
from rulebook.cosmos.sheet import Sheet
from spells import entries
from spells.cosmos import schools
from spells.printing.views import Choice, download, offer

TEACHERS_HELP = "Players see the name and Instructor level of each who isn’t hidden."
NOBODY_YET = "Make a character with a Cosmos sheet, and give them the skill Instructor."
SPELLS_A_PAGE = 100


@require_safe
def index(request: HttpRequest, campaign_id: int) -> HttpResponse:
    member = access.playing(request, campaign_id, SYSTEM)
    world = World(member)
    teachers, members = people.teachers(world), people.members(world)
    tiles = [
        {
            "school": school,
            "teachers": [each for each in teachers if school in each.schools],
            "members": members[school.pk],
        }
        for school in people.listed(world)
    ]
    context = {"title": "Schools", "tiles": tiles}
    return responses.page(request, member, "characters/cosmos/schools/schools.html", context)


@require_safe
def page(request: HttpRequest, campaign_id: int, school_id: int) -> HttpResponse:
    member = access.playing(request, campaign_id, SYSTEM)
    world, school = World(member), schools.find(member, school_id)
    students = [each for each in world.player_characters(SYSTEM) if world.may_act(each)]
    wanted = responses.number(request.GET.get("student", ""))
    student = next((each for each in students if each.pk == wanted), next(iter(students), None))
    sheet = world.state(SHEETS, student.key) if student else Sheet()
    asked = Request.objects.filter(character=student, status=Request.Status.PENDING)
    teachers = people.teachers(world, school)
    spells = Paginator(schools.syllabus(member, school), SPELLS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "title": school.name,
        "school": school,
        "founder": people.founder(world, school),
        "teachers": teachers,
        "best": people.best(teachers, student),
        "members": people.members(world)[school.pk],
        "students": students,
        "student": student,
        "magic": sheet.magic,
        "world": world,
        "asked": set(asked.values_list("spell", flat=True)),
        "page": spells,
        "syllabus": [(entry, sheet.record(entry.key).standing) for entry in entries.read(spells)],
    }
    return responses.page(request, member, "characters/cosmos/schools/school.html", context)


@require_safe
def print_book(request: HttpRequest, campaign_id: int, school_id: int) -> HttpResponse:
    member = access.playing(request, campaign_id, SYSTEM)
    school = schools.find(member, school_id)
    url = reverse("school-pdf", args=[campaign_id, school_id])
    context = {
        "eyebrow": school.name,
        "system": SYSTEM,
        "choices": [Choice("Book", "PDF with its teachers, its members and its syllabus", url)],
        "secret_spells": member.is_gm and schools.syllabus(member, school).filter(secret=True).count(),
    }
    return offer(request, member, context)


class SchoolEditor(PanelEditor):
    system, body_type, template = SYSTEM, actions.SchoolBody, "characters/cosmos/schools/_edit.html"

    def __init__(self, request: HttpRequest, campaign_id: int, school_id: int | None = None) -> None:
        super().__init__(request, access.playing(request, campaign_id, SYSTEM))
        self.school = None if school_id is None else schools.find(self.member, school_id)
        self.world = World(self.member)
        self.title = "School" if self.school else "New school"
        access.require_gm(self.member, "change the list of schools")

    def stored(self) -> Values:
        if self.school is None:
            return {}
        self.school = schools.find(self.member, self.school.pk)
        teachers = [each.pk for each in self.world.characters.among(self.school.teachers).values()]
        written = {name: getattr(self.school, name) for name in ("name", "color", "description")}
        return written | {"teachers": sorted(teachers)}

    def form(self, data: Any, values: Values) -> BodyForm:
        form = super().form(data, values)
        in_play = Q(archived=False, arriving=False, pk__in=Medium.objects.values("pk"))
        offered = self.world.characters.where(in_play | Q(pk__in=values.get("teachers", [])))
        choices = [(each.pk, Named.of(each)) for each in offered]
        form.fields["teachers"] = some_of(
            "Teachers", choices, help_text=TEACHERS_HELP if choices else NOBODY_YET
        )
        return form

    def save(self, changed: Values) -> HttpResponse:
        if self.school:
            saved = actions.change(self.member, self.school.pk, actions.SchoolPatch.read(changed))
        else:
            saved = actions.add(self.member, actions.SchoolBody.read(changed))
        back = reverse("school", args=[self.member.campaign_id, saved.pk])
        return responses.done(self.request, f"{saved.name} is saved.{self.remark}", back)

    def show(self, context: dict[str, Any], status: int) -> HttpResponse:
        return super().show(context | {"school": self.school}, status)


@require_POST
def remove(request: HttpRequest, campaign_id: int, school_id: int) -> HttpResponse:
    actions.remove(access.playing(request, campaign_id, SYSTEM), school_id)
    return responses.done(request, "The school is off the list.", reverse("schools", args=[campaign_id]))


URLS = (
    path("campaigns/<id:campaign_id>/schools", index, name="schools"),
    path("campaigns/<id:campaign_id>/schools/new", SchoolEditor.as_view(), name="new-school"),
    path("campaigns/<id:campaign_id>/schools/<id:school_id>", page, name="school"),
    path(
        "campaigns/<id:campaign_id>/schools/<id:school_id>/edit", SchoolEditor.as_view(), name="edit-school"
    ),
    path("campaigns/<id:campaign_id>/schools/<id:school_id>/print", print_book, name="print-school"),
    path(
        "campaigns/<id:campaign_id>/schools/<id:school_id>/book.pdf",
        download(api.school_book, api.BookPrinting),
        name="school-pdf",
    ),
    path("campaigns/<id:campaign_id>/schools/<id:school_id>/remove", remove, name="remove-school"),
)
