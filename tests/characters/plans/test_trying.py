"""A plan is tried and kept without changing the sheet."""

from fractions import Fraction

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.characters.plans.factories import boost, codes, gimmick, kept_titles, learn, level, plan, starter
from tests.characters.sorcery.factories import new_spell, pick


def test_a_trial_shows_the_sheet_once_approved_and_only_reads(group, mika):
    steps, before = starter(mika), mika.sheet
    with CaptureQueriesContext(connection) as queries:
        tried = plan(mika, steps)
    assert [each["sql"] for each in queries if not each["sql"].startswith("SELECT")] == []
    assert codes(tried) == [None] * 5
    assert [pick(step, "gp", "pick") for step in tried["steps"]] == [
        (14, None),
        (0, 3),
        (1, None),
        (1, None),
        (2, None),
    ]
    after = tried["character"]["sorcery"]
    assert pick(after, "level", "gp_spent", "gp_reserved", "gp_free") == (3, 18, 0, 12)
    assert after["spellbook"] == [mika.spell("Minor Blast"), mika.spell("Lure")]
    assert mika.sheet == before


def test_steps_that_lack_only_gp_still_show_and_other_refused_steps_do_not(mika):
    blast = mika.spell("Blast Attack")
    steps = [learn(blast), level(8), learn(blast), boost(blast), boost(blast, "duration-boost"), learn(10**9)]
    tried = plan(mika, steps)
    assert codes(tried) == [
        "level-too-low",
        "not-enough-gp",
        None,
        "not-enough-gp",
        "metamagic-misfit",
        "not-found",
    ]
    assert pick(tried, "gp", "gp_short") == (35, 5)
    after = tried["character"]["sorcery"]
    assert pick(after, "level", "gp_total", "gp_free", "spellbook") == (8, 30, -5, [blast])


@pytest.mark.parametrize(
    "steps",
    [
        [{"action": "sorcery/rest"}],
        [{"action": "cosmos/study", "body": {"spell": 1}}],
        [{"action": "sorcery/learn"}],
        [{"action": "sorcery/buy-level", "body": {"level": "3"}}],
        [{"action": "sorcery/buy-level", "body": {"colour": 3}}],
        [{"action": "sorcery/buy-level", "body": {"overrule": "Please"}}],
        [level(1)] * 101,
    ],
)
def test_what_is_no_plan_is_refused_whole(mika, steps):
    for route in ("", "/saved", "/submit"):
        assert plan(mika, steps, route, 422)["message"].startswith("steps")


@pytest.mark.slow
def test_a_longer_plan_takes_no_more_queries(group, mika):
    listed = group.gm.get(f"{group.url}/spells?system=sorcery")["items"]
    steps, counts = [level(10), gimmick("Wings", 1), *(learn(spell["id"]) for spell in listed)], []
    steps += [gimmick(f"Trick {number}", 1) for number in range(20)]
    plan(mika, steps)
    for some in (steps[:3], steps):
        with CaptureQueriesContext(connection) as queries:
            plan(mika, some)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_sheet_says_how_far_off_a_kept_plan_is_and_when_it_is_in_reach(group, mika):
    assert "plan-line" not in mika.person.page(mika.url)
    events = group.events(group.other)
    assert plan(mika, [level(8)], "/saved")["gp_short"] == 4
    assert group.events(group.other) == events
    assert "The plan is 4 GP away." in mika.person.page(mika.url)
    assert "plan-line" not in group.other.page(mika.url)
    assert mika.person.post(f"{mika.url}/plan/submit", {}, 422)["code"] == "not-enough-gp"
    group.gm.post(f"{group.url}/award-gp", {"amount": 4})
    assert "The plan is within reach." in mika.person.page(mika.url)
    mika.person.delete(f"{mika.url}/plan/saved", 204)
    assert kept_titles(mika) == []


@pytest.mark.slow
def test_a_kept_plan_outlives_a_spell_and_never_names_a_secret_one(group, mika):
    gone, veiled = new_spell(group, "Xgone", gp=1), new_spell(group, "Xveiled", gp=1)
    plan(mika, [level(1), learn(gone), learn(veiled), gimmick("Wings", 1)], "/saved")
    group.gm.delete(f"/spells/{gone}")
    group.gm.patch(f"/spells/{veiled}", {"secret": True})
    tried = mika.person.get(f"{mika.url}/plan/saved")
    assert codes(tried) == [None, "not-found", "not-found", None]
    assert tried["steps"][1] == tried["steps"][2]
    assert "Xveiled" not in f"{tried} {mika.person.page(mika.url)} {mika.person.page(f'{mika.url}/plan')}"
    assert plan(mika, [learn(veiled)]) == plan(mika, [learn(gone)])
    for route in ("/saved", "/submit"):
        plan(mika, [learn(veiled)], route, 404)
    mika.person.post(f"{mika.url}/sorcery/cheapest", {"spells": [veiled]}, 404)
    group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"), 201)


def test_a_draft_is_asked_for_by_itself(group, mika):
    draft = group.player.post(f"{group.url}/spells", {"system": "sorcery", "name": "Mine", "gp": 1})["id"]
    assert codes(plan(mika, [level(1), learn(draft)])) == [None, "not-approved"]
    assert plan(mika, [level(1), learn(draft)], "/submit", 422)["code"] == "not-approved"


def test_the_cheapest_way_is_a_plan(group, mika):
    wanted = [*(new_spell(group, name, gp=2) for name in "ABC"), mika.spell("Lure")]
    for rule, gp in (("exact", 15), ("or-lower", 14)):
        group.gm.patch(group.url, {"options": {"sorcery_free_picks": rule}})
        way = mika.person.post(f"{mika.url}/sorcery/cheapest", {"spells": wanted})
        tried = plan(mika, way["steps"])
        assert (way["gp"], tried["gp"], codes(tried)) == (gp, gp, [None] * 5)
        assert sorted(tried["character"]["sorcery"]["spellbook"]) == sorted(wanted)


def average_tries(bonus):
    """Sums the series to where only a natural 2 fails, counting the 36 throws for each try."""
    made = sum(2 < one + two >= 10 - bonus for one in range(1, 7) for two in range(1, 7))
    return Fraction(36, 35) if made == 35 else 1 + Fraction(36 - made, 36) * average_tries(bonus + 1)


def test_a_cosmos_plan_shows_the_magic_skills_room_and_days(group):
    sol = group.character(
        group.player, "Sol", cosmos={"profile": "777277", "magic": 1, "skills": {"Math": 1}}
    )

    def spell(name, level, **skills):
        body = {"system": "cosmos", "name": name, "level": level, "skills": skills}
        return group.gm.post(f"{group.url}/spells", body)["id"]

    one, two, three = spell("One", 1, Math=1, Art=1), spell("Two", 2, Art=2), spell("Three", 2)
    steps = [
        learn(one, "cosmos", instructor=1),
        learn(two, "cosmos", method="invention"),
        learn(three, "cosmos", method="known"),
        learn(one, "cosmos", instructor=1),
        level(1),
    ]
    tried = group.player.post(f"{sol}/plan", {"steps": steps})
    assert codes(tried) == [None, None, "level-above-magic", "already-asked", "no-sheet"]
    # Five levels at INT 2 take MAGIC-3.
    days = 20 * average_tries(3 + 2 + 1) + 45 * average_tries(3 + 1)
    assert tried["cosmos"] == {"magic": 3, "skills": {"Art": 2}, "room": 5, "expected_days": str(days)}
