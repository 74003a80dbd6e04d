"""Who teaches at a school, and who belongs to it, as far as a member may know."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from campaign.errors import or_404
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
    schools: list[School]

    def __str__(self) -> str:
        return f"{self.character.name} ({INSTRUCTOR}-{self.level})"


class AllSchools:
    """A campaign's schools, which a world reads once."""

    kind = "all-schools"

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, list[School]]:
        return {key: list(schools.of_campaign(world.campaign.pk)) for key in keys}


ALL_SCHOOLS = AllSchools()


def listed(world: World) -> list[School]:
    return world.state(ALL_SCHOOLS, "all")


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


def teachers(world: World, school: School | None = None) -> list[Teacher]:
    """Returns the teachers of this school, or of all, in the order that the GM gave them."""
    among = [school] if school else listed(world)
    everyone = world.characters.among(key for each in among for key in each.teachers)
    offered = {key: each for key, each in everyone.items() if is_offered(world, each)}
    world.states(SHEETS, offered)  # Loads them all at once.
    return [
        Teacher(teacher, _level(world, key), [each for each in among if key in each.teachers])
        for key, teacher in offered.items()
    ]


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
    return Teacher(play.characters[key], level, [each for each in listed(play) if key in each.teachers])


def school_to_join(play: Play, teacher_id: int | None, given: int | str | None) -> School | None:
    """Returns the school that an awakening is in: the one given, by id or by name, or else the teacher's."""
    teacher = None if teacher_id is None else chosen_teacher(play, teacher_id)
    if given is None:
        if not (teacher and teacher.schools):
            return None
        sheet = play.states(SHEETS, [teacher.character.key]).get(teacher.character.key)
        return schools.named(teacher.schools, sheet.school if sheet else "") or teacher.schools[0]
    by_id = next((each for each in listed(play) if each.pk == given), None)
    school = or_404(schools.named(listed(play), given) if isinstance(given, str) else by_id, "school")
    if teacher and school not in teacher.schools:
        message = f"{teacher.character.name} doesn’t teach at {school.name}."
        play.table.enforce([Refusal("not-a-teacher", message)])
    return school


def members(world: World) -> dict[int, list[Character]]:
    """Returns, for each school's id, the characters whose sheets name it and are open to this member."""
    mediums = Medium.objects.filter(character__campaign_id=world.campaign.pk, character__archived=False)
    named = dict(mediums.exclude(school="").order_by("pk").values_list("character__key", "school"))
    found: dict[int, list[Character]] = {school.pk: [] for school in listed(world)}
    for key, character in world.characters.among(named).items():
        school = schools.named(listed(world), named[key])
        if school and world.knows_of(character) and world.sees_numbers(character):
            found[school.pk].append(character)
    return found


def founder(world: World, school: School) -> Character | None:
    character = world.characters.get(school.founder)
    return character if character and world.knows_of(character) else None
