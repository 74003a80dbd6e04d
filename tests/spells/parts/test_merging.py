"""Two people's changes to one spell's parts."""

import pytest

from spells.parts.merging import merge
from tests.characters.approvals.factories import pending
from tests.characters.approvals.test_proposals import review
from tests.html_parsing import words_of
from tests.spells.parts.examples import BURN, CURE, LIFT, MEND, SKILLED, SLEEP, SLOW, write

HOTTER, HOTTEST = {**BURN, "dice": "2d4"}, {**BURN, "dice": "3d4"}
SLOWER, HEAVIER = {**SLOW, "by": -4}, {**LIFT, "amount": 250}


@pytest.mark.parametrize(
    ("base", "one", "other", "both"),
    [
        ([BURN, SLOW], [HOTTER, SLOW], [BURN, SLOWER], [HOTTER, SLOWER]),
        ([BURN, SLOW], [SLOW], [BURN, SLOWER], [SLOWER]),
        ([BURN, SLOW], [SLOW], [BURN], []),
        ([BURN], [MEND, BURN], [HOTTER], [HOTTER, MEND]),
        ([SLOW, SKILLED], [{**SKILLED, "by": -3}], [SKILLED, LIFT], [{**SKILLED, "by": -3}, LIFT]),
        ([BURN, BURN], [BURN, HOTTER], [BURN, BURN, LIFT], [BURN, HOTTER, LIFT]),
        ([BURN], [HOTTER, CURE], [HOTTER, CURE], [HOTTER, CURE]),
    ],
)
def test_changes_to_different_parts_are_all_kept(base, one, other, both):
    for merged in (merge(base, one, other), merge(base, other, one)):
        assert (merged.parts, merged.overruled) == (both, [])


def test_parts_that_each_added_are_all_kept():
    assert merge([], [SLEEP], [CURE]).parts == [SLEEP, CURE]


@pytest.mark.parametrize(("winning", "losing"), [([HOTTER], [HOTTEST]), ([], [HOTTEST]), ([HOTTER], [])])
def test_the_winner_decides_only_the_part_that_both_changed(winning, losing):
    merged = merge([BURN, SLOW], [*winning, SLOW], [*losing, SLOWER])
    assert (merged.parts, merged.overruled) == ([*winning, SLOWER], losing or [None])


@pytest.fixture
def spell(group):
    """The address of a player's spell with three parts, which the GM has approved."""
    address = f"/spells/{write(group, 'sorcery', [BURN, SLOW, LIFT], by=group.player)['id']}"
    group.player.post(f"{address}/submit")
    review(group)
    return address


def review_page(group):
    return words_of(group.gm.page(f"/requests/{pending(group)[0]}"))


@pytest.mark.slow
def test_the_review_shows_the_parts_that_changed(group, spell):
    group.player.patch(spell, {"parts": [BURN, SLOWER, LIFT, CURE]})
    assert "What changed What else it does Lowers DEX by 3 Lowers DEX by 4 Cures Poisoned" in review_page(
        group
    )


@pytest.mark.slow
def test_a_proposal_and_the_gms_edit_of_another_part_both_survive(group, spell):
    group.player.patch(spell, {"parts": [HOTTER, SLOW, LIFT, CURE]})
    group.gm.patch(spell, {"parts": [BURN, SLOWER]})
    [change] = group.gm.get(f"/requests/{pending(group)[0]}")["changes"]
    assert (change["field"], change["conflict"]) == ("parts", False)
    review(group)
    assert group.other.get(spell)["parts"] == [HOTTER, SLOWER, CURE]


@pytest.mark.slow
@pytest.mark.parametrize(("pick", "kept"), [({}, HOTTEST), ({"pick_parts": "proposal"}, HOTTER)])
def test_the_gm_picks_only_for_the_part_that_both_changed(group, spell, pick, kept):
    group.player.patch(spell, {"parts": [HOTTER, SLOWER, LIFT]})
    group.gm.patch(spell, {"parts": [HOTTEST, SLOW, HEAVIER]})
    page = review_page(group)
    assert "What changed What else it does Lowers DEX by 3 Lowers DEX by 4" in page
    assert "Keep yours: Deals 3d4 damage each turn, for each step Take player’s: Deals 2d4 damage" in page
    review(group, **pick)
    assert group.other.get(spell)["parts"] == [kept, SLOWER, HEAVIER]


@pytest.mark.slow
def test_an_author_who_edits_again_starts_from_both_changes(group, spell):
    group.player.patch(spell, {"parts": [HOTTER, SLOW, LIFT]})
    group.gm.patch(spell, {"parts": [BURN, SLOWER, LIFT]})
    assert group.player.patch(spell, {"pp": 2})["unapproved"]["parts"] == [HOTTER, SLOWER, LIFT]
    group.gm.patch(spell, {"parts": [BURN, SLOW, LIFT]})
    review(group)
    assert group.other.get(spell)["parts"] == [HOTTER, SLOW, LIFT]


def test_changes_that_make_more_than_eight_parts_are_not_approved(group, spell):
    group.player.patch(spell, {"parts": [BURN, SLOW, LIFT, *[CURE] * 3]})
    group.gm.patch(spell, {"parts": [BURN, SLOW, LIFT, *[MEND] * 3]})
    assert group.gm.post(f"/requests/{pending(group)[0]}/approve", status=422)["code"] == "does-not-fit"
