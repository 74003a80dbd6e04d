"""A school on paper. The GM may hand it out, so it names nobody whom the players don't know of."""

from dataclasses import replace

from campaign.models import Member
from characters.cosmos.reading import SYSTEM
from characters.cosmos.schools import people
from characters.engine.world import World
from characters.models import Character
from rulebook import words
from spells import colors, entries
from spells.cosmos import schools
from spells.cosmos.models import School
from spells.printing import documents, layout
from spells.printing.printers import printer_of


def of(member: Member, school: School, *, secrets: bool) -> layout.Document:
    world, printer = World(member), printer_of(member.campaign_id, SYSTEM)
    tint = colors.TINTS.get(colors.tint_name(school.color))
    accent = tint.ink if tint else printer.accent
    teachers = [
        (each.character.name, f"{people.INSTRUCTOR}-{each.level}")
        for each in people.teachers(world, school)
        if each.character.visibility != Character.Visibility.HIDDEN
    ]
    members = [
        each.name for each in people.members(world)[school.pk] if each.seen_as == Character.Visibility.OPEN
    ]
    blocks: list[layout.Block] = []
    if school.description:
        blocks.append(layout.Passage("The school", school.description))
    blocks.append(layout.Grid("Teachers", ["Name", "Level"], teachers, [3, 1], least=2))
    blocks.append(layout.Passage("Members", words.listed(members), least=3))
    spells = entries.to_hand_out(member, schools.syllabus(member, school), secrets=secrets)
    book = documents.book(school.name, entries.read(spells[: documents.MOST_SPELLS + 1]))
    parts = [
        replace(each, accent=accent) if isinstance(each, layout.Contents) else each for each in book.parts
    ]
    front = layout.Sheet(
        printer.game, accent, school.name, school.color, blocks, flash=tint.flash if tint else ""
    )
    return layout.Document(school.name, [front, *parts])
