"""A sent plan reserves its price, and is decided, undone and exported as one request."""

import pytest

from tests.characters.factories import hero
from tests.characters.plans.factories import boost, gimmick, kept_titles, learn, level, plan, send, starter
from tests.characters.sorcery.factories import Sorcerer, new_spell, pick

TITLES = ["Sorcery 3", "Minor Blast", "Lure", "Range Boost for Minor Blast", "Wings"]


def undo(person, answer):
    person.post(f"/events/{answer['event']['id']}/undo")


@pytest.mark.slow
def test_sending_reserves_and_gives_nothing_until_one_undoable_approval(group, mika):
    steps, events = starter(mika), len(group.events(group.gm))
    foreseen = plan(mika, steps)["character"]["sorcery"]
    request = send(mika, steps)
    waiting = mika.sheet
    assert pick(waiting, "level", "gp_reserved", "gp_free") == (0, 18, 12)
    assert pick(waiting, "spellbook", "metamagic", "gimmicks") == ([], [], [])
    assert mika.do("buy-gimmick", name="Tank", gp=13, status=422)["code"] == "not-enough-gp"
    assert [step["title"] for step in group.gm.get(request)["steps"]] == TITLES

    approved = group.gm.post(f"{request}/approve")
    for name in ("level", "gp_spent", "gp_reserved", "gp_free", "spellbook", "metamagic", "free_picks"):
        assert mika.sheet[name] == foreseen[name]
    assert len(group.events(group.gm)) == events + 2
    assert [each["kind"] for each in group.gm.get(f"{group.url}/requests")["items"]] == ["plan"]
    undo(group.gm, approved)
    assert (mika.sheet, group.gm.get(request)["status"]) == (waiting, "pending")


def test_a_reserved_pick_cannot_be_used_twice(group):
    rin = Sorcerer(group, group.player, "Rin", 3)
    request = send(rin, [learn(rin.spell("Minor Blast")), learn(rin.spell("Lure"))])
    assert rin.sheet["free_picks"] == [1, 1, 2, 2]
    assert rin.do("learn", "Lure", status=422)["code"] == "already-asked"
    rin.person.post(f"{request}/withdraw")
    assert rin.sheet["free_picks"] == [1, 1, 2, 2, 3, 3]


@pytest.mark.slow
def test_the_gm_strikes_steps_out_unless_the_rest_then_fails(group, mika):
    request = send(mika, starter(mika))
    waiting = mika.sheet
    for strike, words in (
        ([2], "Step 4, Range Boost"),
        ([1], "Step 2"),
        ([6], "no step 6"),
        ([1, 2, 3, 4, 5], "every"),
    ):
        assert words in group.gm.post(f"{request}/approve", {"strike": strike}, 422)["message"]
    assert mika.sheet == waiting
    event = group.gm.post(f"{request}/approve", {"strike": [4, 2, 2]})["event"]
    assert event["summary"] == "gm approves 3 of the 5 steps of a plan for Mika."
    assert pick(mika.sheet, "gp_spent", "gp_reserved", "spellbook") == (17, 0, [mika.spell("Lure")])
    assert [step["struck"] for step in mika.person.get(request)["steps"]] == [False, True, False, True, False]
    assert "<del>Minor Blast</del>" in mika.person.page(f"{mika.url}/plan")


@pytest.mark.slow
def test_approval_takes_no_more_than_was_reserved_unless_overruled(group):
    rin = Sorcerer(group, group.gm, "Rin", 10, gp_total=99)
    group.gm.post(f"{rin.url}/hand-over", {"owner": group.player.user.pk})
    rin.person, meteor = group.player, new_spell(group, "Big", gp=11)
    request = send(rin, [learn(meteor)])
    group.gm.patch(f"/spells/{meteor}", {"gp": 15})
    assert group.gm.post(f"{request}/approve", {}, 422)["code"] == "price-changed"
    assert (
        group.gm.post(f"{request}/approve", {"overrule": "Agreed"})["event"]["forced"]["reason"] == "Agreed"
    )
    assert rin.sheet["gp_spent"] == 42 + 15


def test_what_is_bought_meanwhile_counts_as_done(group):
    rin = Sorcerer(group, group.player, "Rin", 3).knows("Lure")
    request = send(rin, [boost(rin.spell("Lure")), level(4)])
    rin.do("buy-metamagic", "Lure", kind="range-boost")
    group.gm.post(f"{request}/approve")
    assert pick(rin.sheet, "level", "gp_spent", "gp_reserved") == (4, 19, 0)


@pytest.mark.slow
def test_a_plan_comes_back_when_it_is_undone_or_rejected_but_never_over_a_newer_one(group, mika):
    before = mika.sheet
    plan(mika, starter(mika), "/saved")
    sent = mika.person.post(f"{mika.url}/plan/submit")
    assert kept_titles(mika) == []
    undo(mika.person, sent)
    assert (kept_titles(mika), mika.sheet) == (TITLES, before)

    rejected = group.gm.post(f"{send(mika, starter(mika))}/reject")
    assert (kept_titles(mika), mika.sheet) == (TITLES, before)
    plan(mika, [level(1)], "/saved")
    undo(group.gm, rejected)
    group.gm.post(f"/requests/{rejected['id']}/reject")
    assert kept_titles(mika) == ["Sorcery 1"]


@pytest.mark.slow
def test_a_gms_plan_for_both_games_is_carried_out_at_once(group):
    kit, ward = hero(group, group.player, "Kit"), group.spell("Force Shield 1")
    steps = [gimmick("Wings", 1), learn(ward, "cosmos", method="known")]
    after = group.gm.post(f"{kit}/plan/submit", {"steps": steps})["character"]
    assert ward in after["cosmos"]["known"]
    assert (after["sorcery"]["gimmicks"][0]["name"], after["sorcery"]["gp_reserved"]) == ("Wings", 0)


def test_other_players_learn_nothing_of_a_secret_spell_in_a_plan(group, mika):
    curse = new_spell(group, "Xcurse", gp=1)
    request = send(mika, [level(1), learn(curse)])
    group.gm.patch(f"/spells/{curse}", {"secret": True})
    assert "steps" not in group.other.get(request)
    assert "Xcurse" in str(mika.person.get(request))
    group.gm.post(f"{request}/approve", {"strike": [2]})
    seen = [group.other.get(request), group.events(group.other)[-1], group.other.get(mika.url)]
    assert "Xcurse" not in str(seen)


@pytest.mark.slow
def test_kept_and_sent_plans_travel_in_the_campaigns_file(group, mika):
    plan(mika, starter(mika), "/saved")
    send(mika, starter(mika))
    plan(mika, [level(9), learn(mika.spell("Regeneration"))], "/saved")
    file = group.gm.get(f"{group.url}/export")
    new = f"/campaigns/{group.gm.post('/campaigns/import', file, 201)['id']}"
    assert group.gm.get(f"{new}/export") == file
    [request] = group.gm.get(f"{new}/requests")["items"]
    assert group.gm.post(f"/requests/{request['id']}/approve")["character"]["sorcery"]["gp_spent"] == 18
    copy = group.gm.post(f"{group.url}/characters/import", group.gm.get(f"{mika.url}/export"), 201)
    assert copy["character"]["sorcery"]["gp_reserved"] == 0

    [kept] = file["features"]["plans"]["states"].values()
    for damage in ({"spell": 7}, {"spell": "key", "pay": "gold"}, {}):
        kept["steps"][1]["body"] = damage
        assert "steps[1]" in group.gm.post("/campaigns/import", file, 422)["message"].replace(".1", "[1]")
