"""Sheets are cached when a transaction commits, so these tests use real commits."""

import pytest
from django.core.cache import cache

from campaign.models import Member
from characters.engine import journal
from characters.engine.systems import find_action
from characters.engine.world import World
from characters.sorcery.store import SHEETS
from tests.characters.factories import blast, damage, hero
from tests.factories import Group, id_of
from tests.rolls import HIT


@pytest.fixture
def group(transactional_db):
    return Group()


@pytest.mark.slow
def test_a_cached_sheet_is_what_the_database_holds_after_each_change(group):
    mika = hero(group, group.player)
    changes = [
        lambda: blast(group, group.gm, mika),
        lambda: damage(group, group.gm, mika, rolls=HIT),
        lambda: group.gm.post(f"{mika}/bridge/damage", {"amount": 3}),
        lambda: group.gm.post(f"/events/{group.events(group.gm)[-1]['id']}/undo"),
        lambda: group.gm.post(f"{group.url}/award-gp", {"amount": 2}),
        lambda: group.gm.patch(mika, {"sorcery": {"hp": 4}}),
    ]
    for change in changes:
        before = group.gm.get(mika)
        change()
        cached = group.gm.get(mika)
        cache.clear()
        assert cached == group.gm.get(mika) != before


def test_a_sheet_that_was_read_is_not_loaded_again(group, django_assert_num_queries):
    mika = hero(group, group.player)
    group.gm.get(mika)
    world = World(Member.objects.get(user=group.gm.user))
    key = world.character(id_of(mika)).key
    with django_assert_num_queries(0):
        assert world.state(SHEETS, key).hp == 20


@pytest.mark.slow
def test_an_action_leaves_its_sheet_in_the_cache(group, django_assert_num_queries):
    mika = hero(group, group.player)
    group.player.submit(f"{mika}/do/sorcery/damage", {"amount": 3})
    world = World(Member.objects.get(user=group.gm.user))
    key = world.character(id_of(mika)).key
    with django_assert_num_queries(0):
        assert world.state(SHEETS, key).hp == 20 - 3


@pytest.mark.slow
def test_an_action_reads_again_what_has_changed_since_its_request_loaded_it(group):
    mika = hero(group, group.player)
    gm, action = Member.objects.get(user=group.gm.user), find_action("sorcery", "damage")
    world = World(gm)
    character = world.character(id_of(mika))
    assert world.state(SHEETS, character.key).hp == 20
    for amount in (3, 4):
        journal.perform(
            gm, action, action.body(amount=amount), system="sorcery", actor=character, loaded=world
        )
    assert group.gm.get(mika)["sorcery"]["hp"] == 20 - 3 - 4
    assert world.state(SHEETS, character.key).hp == 20


@pytest.mark.slow
def test_a_dry_run_builds_on_its_own_steps_and_leaves_no_trace(group):
    mika = hero(group, group.player)
    gm, action = Member.objects.get(user=group.gm.user), find_action("sorcery", "damage")
    character = World(gm).character(id_of(mika))
    before, seq = group.events(group.gm), gm.campaign.seq
    with journal.dry_run(gm):
        for amount in (3, 4):
            journal.perform(gm, action, action.body(amount=amount), system="sorcery", actor=character)
        assert World(gm).state(SHEETS, character.key).hp == 20 - 3 - 4
    assert (group.events(group.gm), gm.campaign.seq) == (before, seq)
    # The character now reaches the versions that the dry run used, with other numbers.
    left = [
        group.gm.post(f"{mika}/sorcery/damage", {"amount": 1})["character"]["sorcery"]["hp"] for _ in range(2)
    ]
    assert left == [19, 18]
