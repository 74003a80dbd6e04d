"""What the GM is told about where a requested spell comes from."""

from typing import Any

from characters.cosmos.schools import people
from characters.engine.world import World
from characters.models import Character
from rulebook.cosmos import labels
from rulebook.cosmos.sheet import Sheet
from rulebook.names import identity
from spells.cosmos import schools
from spells.entries import Entry


def facts(world: World, student: Character, sheet: Sheet, entry: Entry) -> list[tuple[str, str]]:
    """Returns the spell's school and availability, and a sentence if it isn't usually taught to this student."""
    text: Any = entry.text
    listed = people.listed(world)
    its, theirs = (getattr(schools.named(listed, name), "name", name) for name in (text.school, sheet.school))
    is_own = entry.spell.author_id is not None and entry.spell.author_id == student.owner_id
    remark = ""
    if text.availability == "unique" and not is_own:
        remark = f"This spell is unique to its inventor, who isn’t {student.name}."
    elif text.availability in ("limited", "rare") and its and identity(its) != identity(theirs):
        belongs = f"belongs to {theirs}" if theirs else "belongs to no school"
        remark = f"{student.name} {belongs}, and asks for a {text.availability} spell of {its}."
    return [(labels.SCHOOL, its), ("Availability", text.availability.capitalize()), ("Outsider", remark)]
