"""Who teaches at a school, and who belongs to it, as far as a member may know."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.errors import NotFound
from characters.cosmos.models import Medium
from characters.cosmos.store import SHEETS
from characters.engine.play import Play
from characters.engine.world import World
from characters.models import Character
from rulebook.refusal import Refusal
from spells.cosmos import schools
from spells.cosmos.models import School

INSTRUCTOR = "Instructor"


@dataclass(frozen=True)
class Teacher:
    """Being a teacher publishes a character's name and Instructor `level`, and nothing else of their sheet."""

    character: Character
    level: int
    schools: tuple[School, ...]

    def __str__(self) -> str:
        return f"{self.character.name} ({INSTRUCTOR}-{self.level})"


def is_offered(world: World, character: Character) -> bool:
    """Whether this member may know of a teacher. One who is only out of the scene still teaches."""
    is_hidden = character.visibility == Character.Visibility.HIDDEN
    return not (character.archived or character.arriving) and (not is_hidden or world.controls(character))


def is_known_to(teacher: Character, student: Character | None) -> bool:
    """Whether the student's player may know of a teacher. The GM knows of all."""
    is_hidden = teacher.visibility == Character.Visibility.HIDDEN
    return not is_hidden or student is None or student.owner_id in (None, teacher.owner_id)


def best(offered: Iterable[Teacher], student: Character | None) -> Teacher | None:
    """Returns the teacher at whom a choice starts, who is never one that is hidden from the student's player."""
    known = (each for each in offered if each.character != student and is_known_to(each.character, student))
    return max(known, key=lambda each: each.level, default=None)


def teachers(world: World, listed: Iterable[School] | None = None) -> list[Teacher]:
    """Returns the teachers of these schools, or of all, in the order that the GM gave them."""
    listed = list(schools.of_campaign(world.campaign.pk) if listed is None else listed)
    everyone = world.characters.among(key for school in listed for key in school.teachers)
    offered = {key: each for key, each in everyone.items() if is_offered(world, each)}
    world.states(SHEETS, offered)  # Loads them all at once.
    found = (
        Teacher(each, _level(world, key), tuple(school for school in listed if key in school.teachers))
        for key, each in offered.items()
    )
    return list(found)


def _level(world: World, key: str) -> int:
    sheet = world.states(SHEETS, [key]).get(key)
    skill = sheet.skill(INSTRUCTOR) if sheet else None
    return skill.level if skill else 0


def chosen_teacher(play: Play, character_id: int) -> Teacher:
    """Returns the teacher whom a request names, with the level that they had when it was made."""

    def find() -> tuple[str, int]:
        offered = [each.character for each in teachers(play) if each.character.pk == character_id]
        character = offered[0] if offered else play.character(character_id)
        if character.key == play.actor_key:
            raise Refusal("own-teacher", f"{character.name} can’t be their own teacher.")
        if not offered:
            advice = "The GM picks the teachers, on each school’s page."
            play.table.enforce([Refusal("not-a-teacher", f"{character.name} teaches at no school. {advice}")])
        return character.key, _level(play, character.key)

    key, level = play.pin(f"teacher:{character_id}", tuple[str, int], find)
    play.mentioned.add(key)
    listed = schools.of_campaign(play.campaign.pk)
    return Teacher(play.characters[key], level, tuple(each for each in listed if key in each.teachers))


def school_to_join(play: Play, teacher_id: int | None, given: int | str | None) -> School | None:
    """Returns the school that an awakening is in: the one given, by id or by name, or else the teacher's."""
    teacher = None if teacher_id is None else chosen_teacher(play, teacher_id)
    if given is None:
        if not (teacher and teacher.schools):
            return None
        sheet = play.states(SHEETS, [teacher.character.key]).get(teacher.character.key)
        return schools.named(list(teacher.schools), sheet.school if sheet else "") or teacher.schools[0]
    listed = list(schools.of_campaign(play.campaign.pk))
    by_id = next((each for each in listed if each.pk == given), None)
    school = schools.named(listed, given) if isinstance(given, str) else by_id
    if school is None:
        raise NotFound("school")
    if teacher and school not in teacher.schools:
        message = f"{teacher.character.name} doesn’t teach at {school.name}."
        play.table.enforce([Refusal("not-a-teacher", message)])
    return school


def members(world: World, listed: list[School]) -> dict[int, list[Character]]:
    """Returns, for each school's id, the characters whose sheets name it and are open to this member."""
    mediums = Medium.objects.filter(character__campaign_id=world.campaign.pk, character__archived=False)
    named = dict(mediums.exclude(school="").order_by("pk").values_list("character__key", "school"))
    found: dict[int, list[Character]] = {school.pk: [] for school in listed}
    for key, character in world.characters.among(named).items():
        school = schools.named(listed, named[key])
        if school and world.knows_of(character) and world.sees_numbers(character):
            found[school.pk].append(character)
    return found


def members_of(world: World, school: School) -> list[Character]:
    return members(world, list(schools.of_campaign(world.campaign.pk)))[school.pk]


def founder(world: World, school: School) -> Character | None:
    character = world.characters.get(school.founder)
    return character if character and world.knows_of(character) else None
