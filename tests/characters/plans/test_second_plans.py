"""A plan on top of other requests and purchases. Sorcery 3 costs 6 + 4 + 4 = 14 GP, and each level after it 4."""

import pytest

from spells.models import Spell
from tests.characters.cosmos.factories import Medium
from tests.characters.plans.factories import boost, codes, gimmick, kept_titles, learn, level, plan, send
from tests.characters.sorcery.factories import Sorcerer, new_spell, pick
from tests.factories import id_of
from tests.html_parsing import filled_in, words_of


def tick(who, *spells, status=200):
    ids = [who.spell(name) for name in spells]
    return who.person.submit(f"{who.url}/plan/spells/sorcery", {"spells": ids}, status)


def send_kept(who):
    return f"/requests/{who.person.post(f'{who.url}/plan/submit')['event']['result']['request']}"


def done(who):
    return [step["done"] for step in who.person.get(f"{who.url}/plan/saved")["steps"]]


def remove(who, step):
    version = filled_in(who.person.page(f"{who.url}/plan"))["version"]
    who.person.submit(f"{who.url}/plan/remove", {"step": step, "version": version})


@pytest.fixture
def two_plans(mika):
    tick(mika, "Minor Blast")
    first = send_kept(mika)
    tick(mika, "Lure")
    assert (kept_titles(mika), done(mika)) == (["Sorcery 3", "Lure"], ["waiting", ""])
    return first, send_kept(mika)


@pytest.mark.slow
@pytest.mark.parametrize("order", [1, -1])
def test_two_plans_reserve_their_level_once_and_are_approved_in_either_order(group, mika, two_plans, order):
    assert mika.sheet["gp_reserved"] == 14
    for request in two_plans[::order]:
        group.gm.post(f"{request}/approve")
        group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"), 201)
    assert pick(mika.sheet, "level", "gp_spent", "gp_reserved", "free_picks") == (3, 14, 0, [1, 1, 2, 2])


@pytest.mark.slow
def test_the_level_stays_reserved_for_the_second_plan_when_the_first_is_rejected(group, mika, two_plans):
    group.gm.post(f"{two_plans[0]}/reject")
    assert (mika.sheet["gp_reserved"], done(mika)) == (14, ["waiting", ""])
    group.gm.post(f"{two_plans[1]}/approve")
    assert pick(mika.sheet, "gp_spent", "gp_reserved", "spellbook") == (14, 0, [mika.spell("Lure")])


def test_a_higher_level_costs_only_what_the_waiting_one_leaves(group, mika):
    send(mika, [level(3), gimmick("Wings", 2)])
    tried = plan(mika, [level(4), gimmick("wings", 2)])
    assert (tried["gp"], [step["done"] for step in tried["steps"]]) == (4, ["", "waiting"])
    way = mika.person.post(f"{mika.url}/sorcery/cheapest", {"spells": [mika.spell("Lure")]})
    assert (way["gp"], len(way["steps"])) == (0, 1)


def test_a_plan_that_needs_an_earlier_request_names_it(group):
    rin = Sorcerer(group, group.player, "Rin", 3)
    spell = rin.ask("Lure")
    request = send(rin, [learn(rin.spell("Lure")), boost(rin.spell("Lure"))])
    assert "It may need Lure" in group.gm.post(f"{request}/approve", {}, 422)["message"]
    group.gm.post(f"{spell}/approve")
    group.gm.post(f"{request}/approve")
    assert pick(rin.sheet, "gp_spent", "gp_reserved") == (15, 0)


@pytest.mark.slow
def test_what_is_bought_by_hand_is_done_in_the_kept_plan(group, mika):
    lure = mika.spell("Lure")
    plan(mika, [level(3), learn(lure), boost(lure), gimmick("Wings", 2)], "/saved")
    mika.do("buy-level", level=4)
    assert (done(mika), codes(mika.person.get(f"{mika.url}/plan/saved"))) == (
        ["done", "", "", ""],
        [None] * 4,
    )
    assert "within reach" in mika.person.page(mika.url)
    mika.knows("Lure").do("buy-metamagic", "Lure", kind="range-boost")
    mika.do("buy-gimmick", name="Wings", gp=2)
    assert done(mika) == ["done"] * 4
    assert mika.person.post(f"{mika.url}/plan/submit", status=422)["code"] == "empty-plan"


def test_a_later_plan_never_reserves_gp_that_an_earlier_one_still_holds(mika):
    send(mika, [level(3)])
    mika.do("buy-level", level=3)
    assert plan(mika, [gimmick("Tank", 3)], "/submit", 422)["code"] == "not-enough-gp"


def test_a_cosmos_spell_that_is_known_studied_or_asked_for_counts_as_done(group):
    mika = Medium(group, "Damage 1")
    known, studied, asked = (group.spell(name) for name in ("Damage 1", "Force Shield 1", "Sense Force 1"))
    mika.do("learn", spell=studied)
    mika.do("learn", group.player, spell=asked)
    steps = [learn(spell, "cosmos") for spell in (known, studied, asked)]
    tried = group.player.post(f"{mika.url}/plan", {"steps": steps})
    assert [step["done"] for step in tried["steps"]] == ["done", "done", "waiting"]


@pytest.mark.slow
def test_a_step_that_is_added_again_goes_before_those_that_need_it(group, mika):
    leap = mika.spell("Anime Leap")
    plan(mika, [level(3), learn(leap), boost(leap, "affect-others"), boost(leap, "area-boost")], "/saved")
    titles = kept_titles(mika)
    remove(mika, 2)
    tick(mika, "Anime Leap")
    assert kept_titles(mika) == titles
    remove(mika, 3)
    key = Spell.objects.get(pk=leap).key
    mika.person.submit(f"{mika.url}/plan/metamagic", {"choice": f"affect-others 1 {key}"})
    assert (kept_titles(mika), codes(mika.person.get(f"{mika.url}/plan/saved"))) == (titles, [None] * 4)


@pytest.mark.slow
def test_a_plan_that_is_rejected_beside_a_newer_one_can_be_read_and_taken_back(group, mika):
    request = send(mika, [level(3), learn(mika.spell("Lure"))])
    plan(mika, [level(1), gimmick("Wings", 2)], "/saved")
    group.gm.post(f"{request}/reject", {"note": "Not yet"})
    for page in (mika.url, f"{mika.url}/plan"):
        assert "Note: “Not yet” Sorcery 3 Lure" in words_of(mika.person.page(page))
    assert "sent-steps" not in group.other.page(mika.url)
    mika.person.submit(f"{mika.url}/plan/take-back", {"plan": id_of(request)})
    assert kept_titles(mika) == ["Sorcery 3", "Wings", "Lure"]
    assert "Add its steps" not in mika.person.page(f"{mika.url}/plan")


@pytest.mark.parametrize("note", ["", "No wings"])
def test_the_sheet_says_which_step_was_struck_until_that_is_read(group, mika, note):
    request = send(mika, [level(1), gimmick("Wings", 2)])
    group.gm.post(f"{request}/approve", {"strike": [2], "note": note})
    sheet = mika.person.page(mika.url)
    assert ("<del>Wings</del>" in sheet, "Note: “No wings”" in sheet) == (True, bool(note))
    mika.person.post(f"{request}/read")
    assert "<del>Wings</del>" not in mika.person.page(mika.url)


@pytest.mark.slow
def test_archiving_withdraws_what_waits_and_undoing_that_brings_it_back(group, mika, two_plans):
    gp = f"/requests/{mika.person.post(f'{mika.url}/requests', {'kind': 'gp'})['id']}"
    group.gm.patch(mika.url, {"archived": True})
    assert [group.gm.get(each)["status"] for each in (*two_plans, gp)] == ["withdrawn"] * 3
    assert mika.sheet["gp_reserved"] == 0
    group.gm.post(f"/events/{group.events(group.gm)[-1]['id']}/undo")
    assert (group.gm.get(gp)["status"], mika.sheet["gp_reserved"]) == ("pending", 14)


def test_without_a_spellbook_the_list_says_which_spells_need_no_step(group):
    group.options(sorcery_spellbook=False)
    rin = Sorcerer(group, group.player, "Rin", 3)
    new_spell(group, "Big", gp=5)
    page = words_of(rin.person.page(f"{rin.url}/plan/spells/sorcery"))
    assert ("Lure You can cast it already." in page, "Big You can cast" in page) == (True, False)
    assert "has no spellbook, so Lure adds no step" in tick(rin, "Lure", status=422)
    tick(rin, "Big")
    assert kept_titles(rin) == ["Sorcery 5"]
    assert "Big It comes with Sorcery 5" in words_of(rin.person.page(f"{rin.url}/plan/spells/sorcery"))


def test_area_boost_is_offered_for_a_caster_only_spell_once_affect_others_is_planned(mika):
    leap = mika.spell("Anime Leap")
    plan(mika, [level(3), learn(leap)], "/saved")
    offered = mika.person.page(f"{mika.url}/plan/metamagic")
    assert "Affect Others for Anime Leap" in offered
    assert "Area Boost" not in offered
    plan(mika, [level(3), learn(leap), boost(leap, "affect-others")], "/saved")
    assert "Area Boost 1 for Anime Leap" in mika.person.page(f"{mika.url}/plan/metamagic")


def test_the_sheet_says_that_a_plan_was_rejected_until_it_is_changed(group, mika):
    group.gm.post(f"{send(mika, [level(3), learn(mika.spell('Lure'))])}/reject")
    page = mika.person.page(mika.url)
    assert "The GM rejected the plan." in page
    assert "within reach" not in page
    plan(mika, [level(2)], "/saved")
    assert "The plan is within reach." in mika.person.page(mika.url)
