"""The house spells, and adding them to a campaign that lacks them."""

import pytest

from rulebook.cosmos import house
from rulebook.cosmos.effect_kinds import KINDS
from tests.characters.cosmos.factories import Medium

SPELLS = [written.spell for written in house.SPELLS]


def names(group, campaign):
    return {each["name"] for each in group.gm.get(f"{campaign}/spells?system=cosmos")["items"]}


def test_they_cover_every_effect_and_five_levels():
    assert {spell.effect for spell in SPELLS} == set(KINDS)
    assert {spell.level for spell in SPELLS} == {1, 2, 3, 4, 5}


@pytest.mark.slow
def test_they_follow_the_option_and_can_be_added_later(group):
    made = group.gm.post("/campaigns", {"name": "Bare", "systems": ["bridge"], "house_spells": False})
    bare = f"/campaigns/{made['id']}"
    group.gm.patch(bare, {"systems": ["cosmos"]})
    assert len(names(group, bare)) == 6
    own = group.gm.post(f"{bare}/spells", {"system": "cosmos", "name": "red ruin", "level": 2})
    assert "Add the house spells" in group.gm.page(f"{bare}/spells")
    assert group.gm.post(f"{bare}/spells/add-house", {"system": "cosmos"}) == {"added": len(SPELLS) - 1}
    assert group.gm.post(f"{bare}/spells/add-house", {"system": "cosmos"}) == {"added": 0}
    assert len(names(group, bare)) == 6 + len(SPELLS)
    assert group.gm.get(f"/spells/{own['id']}")["level"] == 2
    page = group.gm.page(f"{bare}/spells")
    assert (page.count(">House<"), "Add the house spells" in page) == (len(SPELLS) - 1, False)


def test_one_that_was_archived_comes_back_and_gets_no_twin(group):
    known = Medium(group, "Knit Flesh").spells["Knit Flesh"]
    group.gm.post(f"{group.url}/spells/remove-house", {"system": "cosmos"})
    assert "Knit Flesh" in group.gm.page(f"{group.url}/spells/cosmos/add-house")
    group.gm.browser.post(f"{group.url}/spells/cosmos/add-house")
    assert len(names(group, group.url)) == 6 + len(SPELLS)
    assert group.spell("Knit Flesh") == known
