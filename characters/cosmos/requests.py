"""What a medium asks the GM for: leave to learn a spell, a level of MAGIC, and days of downtime."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from characters.cosmos import reading
from characters.cosmos.schemas import METHODS, LearningTerms
from characters.cosmos.schools import outsiders, people
from characters.cosmos.store import spell_keys
from characters.engine.play import Play
from characters.engine.shared_stores import RequestState
from characters.engine.systems import AmountKind, LearningKind, RequestKind
from characters.engine.world import World
from rulebook import words
from rulebook.cosmos import awakening, downtime, learning
from rulebook.cosmos.sheet import Record, Sheet, levels
from rulebook.refusal import Refusal, first
from spells.entries import Entry

TERMS = TypeAdapter(learning.Terms)


def _sheet(world: World, asked: RequestState) -> Sheet:
    return reading.medium(world, asked.character or "").sheet


def _master(world: World, terms: learning.Terms) -> str:
    level = f"Instructor-{terms.instructor}"
    if terms.teacher and people.is_offered(world, teacher := world.characters[terms.teacher]):
        return f", with {teacher.name} ({level})"
    return f", with {level}" if terms.instructor else ""


def _usual_days(world: World, sheet: Sheet, spell: str) -> int:
    """Returns the days that come with a spell's approval. `sheet` already has what was approved."""
    if spell in sheet.known or world.campaign.downtime:
        return 0
    return learning.days_lacking(world.options(reading.SYSTEM), sheet)


def _days_in_words(world: World, sheet: Sheet, spell: str, terms: learning.Terms) -> str:
    if terms.method == "known" or terms.note is not None:
        return ""
    if days := _usual_days(world, sheet.with_record(Record(spell, "studying", terms.method)), spell):
        return f"{words.count(days, 'day')} of downtime"
    return "No days, as a downtime is open" if world.campaign.downtime else "No days, as they have enough"


class Learning(LearningKind):
    terms = LearningTerms

    def facts(self, world: World, asked: RequestState) -> Sequence[tuple[str, str]]:
        sheet, terms = _sheet(world, asked), TERMS.validate_python(asked.terms)
        key = asked.spell or ""
        spell = world.spells([key])[key].rules
        known = levels(sheet.known, reading.book(world, sheet))
        how = METHODS[terms.method] + _master(world, terms)
        return [
            ("How", how if terms.note is None else "Written up from the notebook"),
            *outsiders.facts(world, world.characters[asked.character or ""], sheet, world.spells([key])[key]),
            ("Writes up", next((note.text for note in sheet.notebook if note.id == terms.note), "")),
            ("Has", f"{awakening.rank(sheet.magic)}, and {known} of {sheet.known_limit} levels known"),
            ("Grants", _days_in_words(world, sheet, key, terms)),
            ("Would forget", words.listed(map(world.spell_name, terms.forget))),
            ("Lacks", words.listed(map(str, sheet.lacks(spell)))),
            ("Above MAGIC", learning.weaker_only(sheet, spell, terms.method) if terms.note is None else ""),
        ]

    def asked_again(self, world: World, asked: RequestState) -> dict[str, Any]:
        terms = TERMS.validate_python(asked.terms)
        forget = [world.spell_id(key) for key in terms.forget if key in _sheet(world, asked).known]
        teachers = (each.character for each in people.teachers(world))
        return {
            "method": terms.method,
            "teacher": next((each.pk for each in teachers if each.key == terms.teacher), None),
            "instructor": terms.instructor,
            "forget": forget,
            "notebook": terms.note,
        }

    def shown_terms(self, asked: RequestState) -> Mapping[str, Any]:
        terms = TERMS.validate_python(asked.terms)
        if terms.note is not None:
            return {}
        return {"method": terms.method, "edu_save": True, "study_days": None}

    def spells(self, world: World, asked: RequestState) -> Iterable[str]:
        return [*super().spells(world, asked), *spell_keys(_sheet(world, asked))]

    def teach(self, play: Play, asked: RequestState, entry: Entry, terms: Any) -> None:
        who = reading.actor(play)
        wanted = replace(TERMS.validate_python(asked.terms), edu_save=terms.edu_save)
        wanted = replace(wanted, method="known" if terms.already_known else terms.method or wanted.method)
        options, book = play.options(reading.SYSTEM), reading.book(play, who.sheet)
        sheet = learning.approve(play.table, options, who, book, entry.rules, wanted)
        days = _usual_days(play, sheet, entry.key) if terms.study_days is None else terms.study_days
        if days:
            sheet = downtime.grant(play.table, who.having(sheet), days)
        reading.keep(play, sheet)


class Magic(AmountKind):
    """A request for a level of MAGIC. It keeps the level to reach, so asking twice can't give two."""

    def settle(self, play: Play, amount: int) -> int:
        """Returns the level to reach. 1 always means one more, as nobody asks for a level that they have."""
        return awakening.next_magic(reading.actor(play).sheet) if amount == 1 else amount

    def title(self, play: Play, amount: int) -> str:
        who = reading.actor(play)
        awakening.require_rise(who, amount)
        if not play.by_gm and (refusal := first(awakening.magic_objections(who, amount))):
            raise refusal
        return awakening.rank(amount) if reading.in_the_open(play) else "more MAGIC"

    def facts(self, world: World, asked: RequestState) -> Sequence[tuple[str, str]]:
        sheet = _sheet(world, asked)
        return [("Has", f"{awakening.rank(sheet.magic)} and INT {sheet.profile.intelligence}")]

    def grant(self, play: Play, asked: RequestState, entry: Entry | None, terms: Any) -> None:
        who, level = reading.actor(play), asked.amount or 0
        awakening.require_rise(who, level)
        reading.keep(play, awakening.award_magic(play.table, who, level))


class Downtime(AmountKind):
    def title(self, play: Play, amount: int) -> str:
        if not amount:
            raise Refusal("no-time", "Ask for at least one day.")
        return f"{words.count(amount, 'day')} of downtime"

    def facts(self, world: World, asked: RequestState) -> Sequence[tuple[str, str]]:
        return [("Has", words.count(_sheet(world, asked).downtime, "day"))]

    def grant(self, play: Play, asked: RequestState, entry: Entry | None, terms: Any) -> None:
        reading.keep(play, downtime.grant(play.table, reading.actor(play), asked.amount or 0))


LEARN, MAGIC, DOWNTIME = "learn", "magic", "downtime"
REQUESTS: dict[str, RequestKind] = {LEARN: Learning(), MAGIC: Magic(), DOWNTIME: Downtime()}
