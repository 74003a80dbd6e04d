"""An event keeps only the items that it changed, so the log grows in line with play."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.errors import Conflict
from campaign.models import Event
from characters.engine import items
from tests.characters.factories import at, hero
from tests.characters.sorcery.factories import new_spell
from tests.factories import id_of
from tests.rolls import HIT

lists = st.lists(st.integers(0, 5), max_size=12)


@given(before=lists, after=lists)
def test_any_change_to_a_list_is_undone(before, after):
    went, came = items.differing(before, after)
    undone = items.undone(after, [(n, before[n]) for n in went], [(n, after[n]) for n in came])
    assert undone == tuple(before)


def test_what_stays_is_left_out_even_when_it_moves():
    assert items.differing("abcdefg", "bcXefgh") == ([0, 3], [2, 6])


def test_an_item_is_known_by_its_value():
    assert items.undone("cab", [], [(2, "c")]) == ("a", "b")
    with pytest.raises(Conflict, match="changed since"):
        items.undone("abd", [], [(2, "c")])


def award(group, mika):
    return lambda: group.gm.post(f"{group.url}/award-gp", {"amount": 2, "characters": [id_of(mika)]})


def hit(group, mika):
    zap, rin = new_spell(group, "Zap", reach="others", damage="2d6", pp=0), hero(group, group.other, "Rin")
    group.gm.post(f"{mika}/sorcery/learn", {"spell": zap})
    return lambda: group.gm.post(f"{mika}/sorcery/cast", {"spell": zap, "targets": [at(rin)]})


def shield(group, mika):
    spell = group.spell("Force Shield 1")
    group.gm.post(f"{mika}/cosmos/learn", {"spell": spell, "method": "known"})
    cast = {"spell": spell, "rolls": HIT, "overrule": "Again"}
    return lambda: group.gm.post(f"{mika}/cosmos/cast", cast)


@pytest.mark.slow
@pytest.mark.parametrize(("prepare", "name"), [(award, "awards"), (hit, "blows"), (shield, "running")])
def test_the_sixth_of_a_kind_keeps_one_item_and_undoes(group, prepare, name):
    mika = hero(group, group.player)
    act = prepare(group, mika)
    for _ in range(5):
        act()
    before = group.gm.get(mika)
    event = Event.objects.get(pk=act()["event"]["id"])
    [changed] = [part["items"][name] for part in event.snapshots if name in part.get("items", ())]
    assert (changed["went"], len(changed["came"]), event.format) == ([], 1, 3)
    assert changed["came"][0]["at"] >= 5
    assert json.dumps(event.snapshots).count(f'"{name}":') == 1
    group.gm.post(f"/events/{event.pk}/undo")
    assert group.gm.get(mika) | {"version": 0} == before | {"version": 0}
