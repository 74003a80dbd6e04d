"""What a review shows and offers, and a spell that is returned and sent again."""

import re
from dataclasses import dataclass

import pytest

from characters.approvals import grants
from characters.engine.stores import Store
from spells.kinds import kind_of
from tests.characters.approvals.factories import approved, draft, pending
from tests.characters.cosmos.factories import Medium
from tests.characters.plans.factories import learn, level, send
from tests.characters.sorcery.factories import Sorcerer, new_spell, pick
from tests.html_parsing import filled_in, words_of


def review(group, query=""):
    return group.gm.page(f"/requests/{pending(group)[-1]}{query}")


@pytest.fixture
def rin(group):
    """Sorcery 3 for 14 of 30 GP, with two picks of each level."""
    return Sorcerer(group, group.player, "Rin", 3)


def test_the_review_of_a_character_from_paper_shows_all_that_they_bring(group):
    spells = [
        {"name": "Lure", "metamagic": [{"kind": "range-boost"}]},
        {"name": "Doom", "gp": 1, "pp": 0, "damage": "20d6", "reach": "others"},
    ]
    sorcery = {
        "gp_total": 400,
        "level": 3,
        "spells": spells,
        "gimmicks": [{"name": "Jet Boots", "gp": 4, "pp": 1}],
    }
    cosmos = {
        "spells": [{"name": "Damage 1", "standing": "invention"}],
        "notebook": ["A spark"],
        "lost_end": 2,
    }
    paper = {"name": "Mika", "gear": "A tank", "armor": 9, "numbers": {"Gold": 5000}}
    group.player.post(
        f"{group.url}/veterans", paper | {"sorcery": sorcery, "cosmos": cosmos, "bridge": {}}, 201
    )
    shown = words_of(review(group))
    for line in (
        "400 GP are earned, where a new character has 30.",
        "Range Boost for Lure: 1 GP",
        "Jet Boots: 4 GP, 1 PP to use",
        "Damage 1: by inventing it",
        "A spark",
        "END 5",
        "Armour 9",
        "Gold 5,000",
        "A tank",
        "New spell: Doom Level",
        "suggested",
    ):
        assert line in shown


def test_a_field_that_no_store_has_worded_is_in_the_review_by_its_name():
    @dataclass(frozen=True)
    class Sheet:
        hp: int = 1
        lucky_coins: int = 0
        curses: tuple[str, ...] = ()
        blessings: int = 3

    class Sheets(Store):
        fetch = write = None

        def readout(self, world, state):
            return {"HP": state.hp}

    found = grants.section(None, "Game", Sheets(), Sheet(5, 7, ("Bald",)))
    assert (found.values, found.lists) == ([("HP", "5"), ("Lucky coins", "7")], [("Curses", ["Bald"])])


def test_a_character_who_is_edited_while_the_review_is_open_must_be_read_again(group):
    made = group.player.post(f"{group.url}/veterans", {"name": "Mika", "sorcery": {}}, 201)["character"]
    form = filled_in(review(group))
    group.player.patch(f"/characters/{made['id']}", {"sorcery": {"pp_max": 99}})
    assert "Maximum PP 99" in words_of(group.gm.submit(f"/requests/{pending(group)[0]}", form, 409))


@pytest.mark.slow
def test_a_review_says_what_approving_changes_and_changes_nothing(group, rin):
    group.player.post(f"{rin.url}/requests", {"kind": "gp", "amount": 5})
    assert "GP earned 30 → 35" in review(group)
    send(rin, [level(4), learn(rin.spell("Lure"))])
    assert "Sorcery Level 3 → 4" in review(group)
    assert "Sorcery Level 3 → 4" not in review(group, "?foresee=1&strike=1")
    Medium(group).do("learn", group.player, spell=group.spell("Damage 1"))
    assert "0 → 20" in review(group)
    assert "0 → 45" in review(group, "?foresee=1&version=&method=invention")
    assert pick(rin.sheet, "level", "gp_total") == (3, 30)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pay", "spent", "picks"), [("gp", 15, [1, 1, 2, 2, 3, 3]), ("pick", 14, [1, 1, 2, 2, 3])]
)
def test_a_level_that_the_reserved_pick_does_not_fit_is_paid_as_the_gm_chooses(group, rin, pay, spent, picks):
    _, spell = draft(group, group.player)
    group.player.post(f"{rin.url}/sorcery/learn", {"spell": spell})
    assert 'name="pay"' not in review(group)
    assert "Pay instead with A free level 3 pick 1 GP" in words_of(review(group, "?foresee=1&level=3"))
    group.gm.submit(f"/requests/{pending(group)[0]}", filled_in(review(group)) | {"level": 3, "pay": pay})
    assert pick(rin.sheet, "gp_spent", "free_picks", "spellbook") == (spent, picks, [spell])
    assert "(paid with" in group.player.page(rin.url)


@pytest.mark.slow
def test_gp_are_taken_in_place_of_a_pick_only_once_the_gm_has_seen_the_offer(group, rin):
    rin.knows("Minor Blast", "Lure")
    _, spell = draft(group, group.player)
    group.player.post(f"{rin.url}/sorcery/learn", {"spell": spell})
    request = f"/requests/{pending(group)[0]}"
    refused = group.gm.submit(request, filled_in(review(group)) | {"level": 3}, 422)
    assert "Pay instead with 1 GP" in words_of(refused)
    approval = group.gm.post(f"{request}/approve", {"level": 3, "pay": "gp"})
    assert pick(rin.sheet, "gp_spent", "free_picks") == (15, [1, 1, 2, 2])
    group.gm.post(f"/events/{approval['event']['id']}/undo")
    assert pick(rin.sheet, "gp_spent", "free_picks") == (14, [1, 1, 2])


def test_approving_the_ticked_names_what_is_refused_and_does_the_rest(group, rin):
    spell = new_spell(group, "Gust", gp=1)
    group.player.post(f"{rin.url}/sorcery/learn", {"spell": spell})
    group.player.post(f"{rin.url}/requests", {"kind": "gp", "amount": 5})
    group.gm.patch(f"/spells/{spell}", {"gp": 9})
    ticked = {"requests": pending(group), "verdict": "approve"}
    assert "Rin’s request for Gust" in group.gm.post(f"{group.url}/requests/decide", ticked, 422)["message"]
    said = group.gm.submit(f"{group.url}/queue", ticked)
    assert "Approved 1 request. Rin’s request for Gust: Needs Sorcery 9." in said
    assert (pending(group), rin.sheet["gp_total"]) == (ticked["requests"][:1], 35)


@pytest.mark.slow
def test_resubmitting_a_returned_spell_renews_the_request_to_learn_it(group, rin):
    spell, spell_id = draft(group, group.player, damage="9d6")
    group.player.post(f"{rin.url}/sorcery/learn", {"spell": spell_id})
    group.player.patch(spell, {"damage": "8d6"})
    returned = group.gm.post(f"/requests/{pending(group)[0]}/reject", {"note": "Too strong"})
    assert (returned["status"], returned["returned"]) == ("rejected", True)
    sheet = group.player.page(rin.url)
    assert (">Returned<" in sheet, ">Rejected<" in sheet, f"{spell}/edit" in sheet) == (True, False, True)

    group.player.patch(spell, {"damage": "1d6", "gp": 1})
    group.player.post(f"{spell}/submit")
    second = words_of(review(group))  # A random key in the markup can have "9d6" in it.
    assert "“Too strong”" in second
    assert ("8d6" in second, "9d6" in second) == (True, False)
    group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"), 201)
    [request] = pending(group)
    group.gm.post(f"/requests/{request}/approve")
    assert pick(rin.sheet, "spellbook", "free_picks") == ([spell_id], [1, 2, 2, 3, 3])
    assert ">Returned<" not in group.player.page(rin.url)


def test_a_returned_spell_that_is_now_out_of_reach_is_submitted_alone(group, rin):
    spell, spell_id = draft(group, group.player)
    group.player.post(f"{rin.url}/sorcery/learn", {"spell": spell_id})
    group.gm.post(f"/requests/{pending(group)[0]}/reject")
    group.player.patch(spell, {"gp": 7})
    assert "Rin can’t ask to learn it" in group.player.post(f"{spell}/submit")["event"]["summary"]
    assert group.gm.get(f"/requests/{pending(group)[0]}")["kind"] == "proposal"


@pytest.mark.slow
def test_the_second_review_of_a_change_has_the_note_and_a_later_one_does_not(group):
    spell, _ = approved(group)
    group.player.patch(spell, {"pp": 0})
    group.gm.post(f"/requests/{pending(group)[0]}/reject", {"note": "Never free"})
    group.player.patch(spell, {"pp": 3})
    assert "“Never free” Changed since then" in words_of(review(group))
    group.gm.post(f"/requests/{pending(group)[0]}/approve")
    group.player.patch(spell, {"pp": 4})
    assert "Never free" not in review(group)


def test_a_catalogues_spell_is_rejected_and_not_returned(group, rin):
    assert not group.gm.post(f"{rin.ask('Lure')}/reject")["returned"]


def test_the_note_on_an_approval_stays_on_the_sheet(group, rin):
    group.gm.post(f"{rin.ask('Lure')}/approve", {"note": "Use it well"})
    assert "Note: “Use it well”" in group.player.page(rin.url)


@pytest.mark.slow
def test_an_inventor_is_told_of_a_weaker_spell_and_writes_it_up_from_the_original(group):
    mika = Medium(group)
    text = {
        "system": "cosmos",
        "name": "Sunlance",
        "effect": "damage",
        "dice": 2,
        "description": "A white ray.",
    }
    spell = group.player.post(f"{group.url}/spells", text, 201)["id"]
    mika.do("learn", group.player, spell=spell, method="invention")
    group.gm.post(f"/requests/{pending(group)[0]}/reject", {"note": "Think again"})
    group.player.post(f"/spells/{spell}/submit")
    assert group.gm.post(f"/requests/{pending(group)[0]}/approve", {"level": 3})["method"] == "invention"
    for page in (mika.url, f"{mika.panel('study')}?spell={spell}"):
        assert "success gives only a weaker spell, of level 1 at most" in group.player.page(page)

    note = mika.do("study", spell=spell, rolls={"study": [6, 6]})["result"]["notebook"]
    group.gm.patch(f"/spells/{spell}", {"name": "Sunspear"})
    editor = re.search(rf'href="([^"]*notebook={note})">Write it up', group.player.page(mika.url))[1]
    form = filled_in(group.player.page(editor.replace("&amp;", "&")))
    assert pick(form, "name", "level", "dice", "description") == (
        ["Lesser Sunspear"],
        ["1"],
        ["2"],
        ["A white ray."],
    )


def test_a_changed_field_that_the_spells_page_does_not_word_is_in_the_review(group, monkeypatch):
    spell, _ = approved(group)
    group.player.patch(spell, {"pp": 7})
    monkeypatch.setattr(type(kind_of("sorcery")), "facts_in", lambda *_: [])
    assert re.search(r"What changed PP\D* 1 7", words_of(review(group)))


@pytest.mark.parametrize(
    ("change", "told"), [({"level": 2}, "(at level 2, not 3)"), ({"name": "Rime"}, "(now called Rime)")]
)
def test_an_approval_with_a_change_and_no_note_stays_on_the_sheet(group, rin, change, told):
    _, spell = draft(group, group.player, gp=3)
    group.player.post(f"{rin.url}/sorcery/learn", {"spell": spell})
    group.gm.post(f"/requests/{pending(group)[0]}/approve", change)
    assert f"Frost Kiss {told} Approved Got it" in words_of(group.player.page(rin.url))


def test_an_approval_as_asked_leaves_the_sheet(group, rin):
    _, spell = draft(group, group.player, gp=3)
    group.player.post(f"{rin.url}/sorcery/learn", {"spell": spell})
    group.gm.post(f"/requests/{pending(group)[0]}/approve", {"level": 3, "name": "Frost Kiss"})
    assert "Got it" not in group.player.page(rin.url)


def test_the_review_of_an_arrival_lists_warnings_first_and_gives_each_fact_once(group):
    new_spell(group, "Zap", gp=1)
    sorcery = {"gp_total": 400, "resolve": 3, "gimmicks": [{"name": "Zap", "gp": 1}]}
    cosmos = {"magic": 0, "skills": {"Pilot": 2}, "lost_end": 2}
    group.player.post(f"{group.url}/veterans", {"name": "Mika", "sorcery": sorcery, "cosmos": cosmos}, 201)
    page = review(group)
    assert "<li>400 GP are earned, where a new character has 30.</li>" in page
    assert page.index("<li>Zap is a spell, and only") < page.index("GP earned")
    shown = words_of(page)
    assert [shown.count(fact) for fact in ("Resolve 3", "Pilot-2", "END")] == [1, 1, 1]
    assert "END 5 of 7 (wounded)" in shown
    assert "MAGIC 0 (awakened)" in shown


def test_writing_up_a_note_is_a_button_outside_its_menu(group):
    paper = {"name": "Mika", "cosmos": {"magic": 1, "notebook": ["A spark"]}}
    made = group.gm.post(f"{group.url}/veterans", paper, 201)["character"]
    page = group.gm.page(f"/characters/{made['id']}")
    assert re.search(r'<a class="btn [^>]*>Write it up</a>\s*<details class="menu">', page)
