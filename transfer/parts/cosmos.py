"""What a Cosmos sheet from a file must hold to, and the schools in a campaign's file."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Literal

from pydantic import Field

from campaign import name_keys
from campaign.models import new_key
from campaign.web.schemas import Body, Line, Name, Text
from characters.cosmos.requests import LEARN, TERMS
from characters.cosmos.schools.store import SCHOOLS, SchoolState, SchoolStore
from characters.engine.play import Play
from characters.engine.shared_stores import RequestState
from characters.engine.world import World
from rulebook import limits, names, words
from rulebook.cosmos import career
from rulebook.cosmos.party import Character
from rulebook.cosmos.scores import checked_skills
from rulebook.cosmos.sheet import Sheet
from rulebook.dice import Dice
from rulebook.refusal import Refusal
from spells.cosmos import schools
from spells.cosmos.models import School
from transfer.formats import Count, Key
from transfer.games import GameFiles
from transfer.part import Known
from transfer.reading import Damaged, Json, at, typed
from transfer.states import require_distinct


class SchoolPart(Body):
    key: Key = Field(default_factory=new_key)
    name: Name
    color: Line
    founder: Key | Literal[""]
    description: Text = ""
    teachers: list[Key] = Field(default_factory=list, max_length=limits.TEACHERS)
    former_names: list[Name] = Field(default_factory=list, max_length=limits.FORMER_NAMES)
    version: Count = 0


class Schools(Body):
    schools: list[SchoolPart] = Field(default_factory=list)


def _check_school(key: str, school: SchoolState, known: Known) -> None:
    SchoolPart.model_validate(asdict(school))
    if school.founder:
        known.require("character", school.founder, "founder")
    require_distinct(school.teachers, "key", "teachers")
    for teacher in school.teachers:
        known.require("character", teacher, "teachers")


def _check_learning(asked: RequestState, known: Known) -> None:
    with at("terms"):
        terms = typed(TERMS, asked.terms)
        if not 0 <= terms.instructor <= limits.AMOUNT:
            raise Damaged(f"{terms.instructor} is out of range.", "instructor")
        if terms.teacher:
            known.require("character", terms.teacher, "teacher")
        for key in terms.forget:
            known.require_spell(key, asked.system, "forget")


class CosmosFiles(GameFiles[Sheet]):
    name = "cosmos"
    spell_fields = frozenset({"spell", "forget"})
    signed_fields = frozenset({"species.bonus"})
    # Files of format 1 also name "incoming" and "effects".
    staying = {
        "busy_until": "a fight’s timing",
        "incoming": "damage that had yet to land",
        "effects": "running spells",
        "blasts": "an explosion that waited",
        "records": "secret spells",
    }
    models = (School,)
    body = Schools
    state_checks = {SCHOOLS.kind: _check_school}
    request_checks = {LEARN: _check_learning}

    def faults(self, sheet: Sheet, known: Known) -> Iterator[str]:
        Dice.parse(str(sheet.species))
        checked_skills(sheet.skills)
        if any(lost > getattr(sheet.profile, name) for name, lost in vars(sheet.wounds).items()):
            yield "A wound is larger than its characteristic."
        if len({record.spell for record in sheet.records}) < len(sheet.records):
            yield "A spell has two records."

    def oddities(self, play: Play, sheet: Sheet) -> Iterator[Refusal]:
        book = {key: entry.rules for key, entry in play.spells(sheet.known).items()}
        return career.broken_limits(Character(play.actor_key, play.actor.name, sheet), book)

    def travelling(self, play: Play, sheet: Sheet) -> Sheet:
        """Keeps the days and the founded school, which a duplicate doesn't get."""
        copied = super().travelling(play, sheet)
        return replace(copied, downtime=sheet.downtime, shared_days=sheet.shared_days, founded=sheet.founded)

    def as_new(self, play: Play, sheet: Sheet) -> Sheet:
        return replace(super().as_new(play, sheet), uses=0)

    def in_place_of(self, old: Sheet, new: Sheet) -> Sheet:
        return replace(new, founded=old.founded, downtime=old.downtime, shared_days=old.shared_days)

    def settled(self, play: Play, sheet: Sheet) -> Sheet:
        if sheet.downtime and not play.by_gm:
            days = words.count(sheet.downtime, "day")
            play.table.enforce([Refusal("downtime", f"{play.actor.name} brings {days} of downtime.")])
        try:
            if sheet.founded:
                schools.require_free_name(play.campaign.pk, sheet.founded)
        except Refusal as taken:
            message = (
                f"This campaign already has {sheet.founded}, so {play.actor.name} isn’t its founder here."
            )
            play.table.enforce([Refusal(taken.code, message)])
            return replace(sheet, founded="")
        return sheet

    def dump(self, world: World) -> Json:
        return {
            "schools": list(School.objects.filter(campaign=world.campaign).values(*SchoolPart.model_fields))
        }

    def states(self, body: Schools) -> Iterator[tuple[SchoolStore, str, SchoolState]]:
        for school in body.schools:
            yield SCHOOLS, school.key, SchoolState(**school.model_dump(exclude={"key"}))

    def check(self, body: Schools, known: Known) -> None:
        require_distinct((names.spelling(school.name) for school in body.schools), "name", "schools")
        require_distinct((school.key for school in body.schools), "key", "schools")

    def restore(self, world: World, body: Schools) -> None:
        """Stores the file's schools, in place of those that were made when their founders' sheets were saved."""
        School.objects.filter(campaign=world.campaign).delete()
        keys = name_keys.keys_for([school.name for school in body.schools])
        School.objects.bulk_create(
            School(campaign=world.campaign, name_key=key, **dict(school))
            for school, key in zip(body.schools, keys, strict=True)
        )


FILES = CosmosFiles()
