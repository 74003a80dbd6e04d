from dataclasses import fields

from campaign.models import Member
from characters.cosmos.store import SHEETS
from characters.engine.world import World
from rulebook.cosmos.scores import Profile, Skill
from rulebook.cosmos.sheet import Blast, Note, Record, Sheet, Wounds
from rulebook.dice import Dice
from spells import entries
from tests.characters.cosmos.factories import Medium
from tests.characters.sheet_extras import with_extras_changed


def test_every_field_of_a_sheet_comes_back_in_one_query_for_each_table(group, django_assert_num_queries):
    mika = Medium(group)
    world = World(Member.objects.get(user=group.gm.user))
    character = world.character(mika.id)
    first, second = (
        entry.key for entry in world.remember(entries.read(entries.catalogue(world.member, "cosmos")))[:2]
    )
    counts = (
        "for_max",
        "for_now",
        "magic",
        "out_cold",
        "downtime",
        "shared_days",
        "days_studied",
        "school_days",
    )
    full = Sheet(
        Profile(1, 2, 3, 4, 5, 40),
        skills=(Skill("Zero-G", 2), Skill("[1]", 0)),
        species=Dice(4, 6, -1),
        wounds=Wounds(3, 2, 1),
        erased=True,
        rested=0.125,
        mending=2.5,
        records=(
            Record(second, "studying", "school", 2, False, (first,), 3, ("Math",), 12_000),
            Record(first, "ready"),
        ),
        notebook=(Note(9, "A spark", 2),),
        blasts=(Blast(10, 7, 12),),
        origin="alone",
        school="Sparks",
        color="Gold",
        founded="Sparks",
        busy_until=40,
        **{
            name: 11 + place
            for place, name in enumerate((*counts, "uses", "training_for", "training_failures"))
        },
    )
    full = with_extras_changed(full)
    assert [each.name for each in fields(Sheet) if getattr(full, each.name) == each.default] == []
    SHEETS.save(world, character, world.state(SHEETS, character.key), full)
    with django_assert_num_queries(4):
        assert SHEETS.load([character]) == {character.key: full}
