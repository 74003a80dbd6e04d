"""A pack's Cosmos schools. A teacher travels only if the pack has that NPC, and a founder never does."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from campaign.models import Campaign, new_key
from campaign.text import folded
from characters.cosmos.models import Medium
from characters.cosmos.schools.store import SCHOOLS, SchoolState
from characters.engine.play import Play
from rulebook import limits
from rulebook.cosmos import standard
from spells.cosmos import schools
from spells.cosmos.models import School
from transfer.packs.contents import Pack
from transfer.packs.things import Thing
from transfer.reading import Json

GAME = "cosmos"


def packed(school: School, npcs: Mapping[str, Json]) -> Json:
    fields = {name: getattr(school, name) for name in ("name", "color", "description", "former_names")}
    return fields | {"teachers": [npcs[key]["key"] for key in school.teachers if key in npcs]}


def things(campaign: Campaign, pack: Pack, npcs: Sequence[Thing]) -> Iterator[Thing]:
    """Compares teachers only among the pack's NPCs, so those whom the GM added stay."""
    if GAME not in campaign.systems or not pack.file.schools:
        return
    listed = list(schools.of_campaign(campaign.pk))
    names = {folded(school.name) for school in pack.file.schools}
    for school in pack.file.schools:
        teachers = [npc.name for npc in npcs if npc.item.key in school.teachers]
        theirs = {"color": school.color, "description": school.description, "teachers": teachers}
        thing = Thing(f"school:{folded(school.name)}", school.name, school, theirs)
        if school.name in standard.SCHOOLS:
            thing.starting = {"color": standard.SCHOOLS[school.name], "description": "", "teachers": []}
        row = schools.named(listed, school.name)
        # One that the GM has renamed still matches, unless the pack has a school of its new name too.
        if row and folded(row.name) not in names - {folded(school.name)}:
            teachers = [npc.name for npc in npcs if npc.row and npc.row.key in row.teachers]
            thing.row, thing.ours = (
                row,
                {"color": row.color, "description": row.description, "teachers": teachers},
            )
        yield thing


def write(play: Play, written: Sequence[Thing], npcs: Mapping[str, str]) -> None:
    """`npcs` has the campaign's key for each of the pack's."""
    for thing in written:
        school, row = thing.item, thing.row
        teachers = [npcs[key] for key in school.teachers if key in npcs]
        fields = {"color": school.color, "description": school.description}
        if row is None:
            state = SchoolState(school.name, teachers=teachers, former_names=school.former_names, **fields)
            play.put(SCHOOLS, new_key(), state)
            continue
        others = [key for key in row.teachers if key not in npcs.values()]
        former_names = list(dict.fromkeys([*school.former_names, *row.former_names]))
        lists = {
            "teachers": [*others, *teachers][: limits.TEACHERS],
            "former_names": former_names[-limits.FORMER_NAMES :],
        }
        SCHOOLS.edit(play, row.key, fields | lists)


def new_names(things: Iterable[Thing]) -> set[str]:
    """Returns every whole name that the pack's new schools go by."""
    return {name for each in things if each.row is None for name in (each.name, *each.item.former_names)}


def meant(campaign: Campaign, names: Iterable[str], uses: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Returns one user of each of these unlisted schools that has any. A use is a school as written, and its user."""
    unlisted = [School(name=name) for name in names]
    if not unlisted:
        return {}
    listed = [*schools.of_campaign(campaign.pk), *unlisted]
    found = ((schools.named(listed, written), user) for written, user in dict(uses).items())
    return {school.name: user for school, user in found if school is not None and not school.pk}


def members(campaign: Campaign, names: Iterable[str]) -> dict[str, str]:
    """Returns the name of one character who belongs to each of these unlisted schools, where there is one."""
    rows = Medium.objects.filter(character__campaign=campaign).exclude(school="")
    return meant(campaign, names, rows.values_list("school", "character__name"))
