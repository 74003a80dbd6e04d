"""The GM adds, changes and removes schools. A change reaches every sheet that names the school."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from campaign.models import Member, new_key
from campaign.web.schemas import Body, Id, Line, Name, Text
from characters.cosmos.models import Medium
from characters.cosmos.reading import SYSTEM
from characters.cosmos.schools.store import SCHOOLS, SchoolState
from characters.cosmos.store import SHEETS
from characters.engine import journal
from characters.engine.action import NothingChanged, Outcome, action
from characters.engine.play import Play
from rulebook import limits
from rulebook.names import identity
from spells.cosmos import schools
from spells.cosmos.models import School


class SchoolBody(Body):
    name: Name
    color: Line = Field("", description="The flash of its spells.")
    description: Text = Field("", description="Every player can read it.")
    teachers: Annotated[list[Id], Field(max_length=limits.TEACHERS)] = Field(
        default_factory=list, description="Players see the Instructor level of each who isn’t hidden."
    )


class SchoolPatch(SchoolBody):
    name: Name = "School"


def _teacher_keys(play: Play, ids: list[int]) -> list[str]:
    return [play.character(pk).key for pk in dict.fromkeys(ids)]


@action("school", "Add a school", group="other", gm_only=True)
def _add(play: Play, body: SchoolBody, key: str) -> Outcome:
    schools.require_free_name(play.campaign.pk, body.name)
    teachers = _teacher_keys(play, body.teachers)
    play.put(SCHOOLS, key, SchoolState(body.name, body.color, "", body.description, teachers))
    return Outcome(f"{play.member.user.name} adds the school {body.name}.")


@action("school", "Edit a school", group="other", gm_only=True)
def _change(play: Play, body: SchoolPatch, school_id: int) -> Outcome:
    old, given = schools.find(play.member, school_id), body.given()
    if "teachers" in given:
        given["teachers"] = _teacher_keys(play, body.teachers)
    if identity(given.get("name", old.name)) != identity(old.name):
        given["former_names"] = [*old.former_names, old.name][-limits.FORMER_NAMES :]
    new = SCHOOLS.edit(play, old.key, given)
    if not any(play.changes()):
        raise NothingChanged
    _update_sheets(play, old, new.name, new.color)
    return Outcome(f"{play.member.user.name} edits the school {new.name}.")


@action("school", "Remove a school", group="other", gm_only=True)
def _remove(play: Play, body: Body, school_id: int) -> Outcome:
    old = schools.find(play.member, school_id)
    play.put(SCHOOLS, old.key, None)
    _update_sheets(play, old, "", old.color)
    return Outcome(f"{play.member.user.name} removes the school {old.name}.")


def _update_sheets(play: Play, old: School, name: str, color: str) -> None:
    if (name, color) == (old.name, old.color):
        return
    mediums = Medium.objects.filter(character__campaign_id=play.campaign.pk).exclude(school="", founded="")
    listed = list(schools.of_campaign(play.campaign.pk))
    for key, sheet in play.states(SHEETS, mediums.values_list("character__key", flat=True)).items():
        if key == old.founder and sheet.founded:
            sheet = replace(sheet, founded=name)
        if schools.named(listed, sheet.school) == old:
            sheet = replace(sheet, school=name, color=color if sheet.color == old.color else sheet.color)
        play.put(SHEETS, key, sheet)


def add(member: Member, body: SchoolBody) -> School:
    key = new_key()
    journal.perform(member, _add, body, system=SYSTEM, key=key)
    return schools.of_campaign(member.campaign_id).get(key=key)


def change(member: Member, school_id: int, body: SchoolPatch) -> School:
    with suppress(NothingChanged):
        journal.perform(member, _change, body, system=SYSTEM, school_id=school_id)
    return schools.find(member, school_id)


def remove(member: Member, school_id: int) -> None:
    journal.perform(member, _remove, system=SYSTEM, school_id=school_id)
