"""Appraising, trying and advising, through the API and the pages."""

import html
import re
from fractions import Fraction

import pytest

from tests.characters.approvals.factories import pending
from tests.characters.cosmos.factories import Medium
from tests.factories import id_of
from tests.html_parsing import filled_in, words_of
from tests.rolls import HIT

DOOM = {
    "system": "cosmos",
    "name": "Doom",
    "effect": "damage",
    "dice": 4,
    "resisted": False,
    "range_base": 100,
}


def draft(group, **fields):
    return f"/spells/{group.player.post(f'{group.url}/spells', DOOM | fields)['id']}"


def codes(appraisal):
    return {warning["code"] for warning in appraisal["warnings"]}


def test_a_spell_far_beyond_its_level_is_appraised_and_not_refused(group):
    mika, spell = Medium(group, "Damage 1"), draft(group)
    found = group.player.post(f"{spell}/appraise", {"character": mika.id})
    assert (found["suggested_level"], found["nearest"]) == (4, group.spell("Damage 1"))
    assert codes(found) == {"level-too-low", "unresisted", "no-fumble", "long-range"}
    # MAGIC-1 needs 9. With FOR 9 any shortfall can be paid, so only a natural 2 that is confirmed fails.
    works = 1 - Fraction(1, 36) * Fraction(26, 36)
    assert (found["outright"], found["works"], found["learn"]["chance"]) == ("5/18", str(works), "5/18")
    assert found["average_damage"] == str(14 * works)
    assert "level-too-low" not in codes(group.player.post(f"{spell}/appraise", {"level": 4}))
    asked = group.player.post(f"{spell}/submit")["event"]["result"]["request"]
    group.gm.post(f"/requests/{asked}/approve")


@pytest.mark.slow
def test_an_appraisal_gives_away_no_secret(group):
    spell = draft(group)
    group.player.post(f"{spell}/submit")
    secret = group.gm.post(f"{group.url}/spells", DOOM | {"name": "Xdoom", "secret": True})["id"]
    group.other.post(f"{group.url}/spells", DOOM | {"name": "Xdraft"})
    assert group.gm.post(f"{spell}/appraise")["nearest"] == secret
    assert group.player.post(f"{spell}/appraise")["nearest"] == group.spell("Damage 1")
    for visibility, status in (("name-only", 403), ("hidden", 404)):
        npc = Medium(group, name=f"X{visibility}", visibility=visibility)
        for route in ("appraise", "try"):
            group.player.post(f"{spell}/{route}", {"character": npc.id}, status)
        page = group.player.page(f"{spell}/appraisal?caster={npc.id}")
        assert not re.search("Xdoom|Xdraft|Xname|Xhidden", page)
    group.other.post(f"{spell}/appraise", status=404)


def test_a_medium_who_is_drained_or_too_weak_is_still_appraised(group):
    mika = Medium(group, for_now=0)
    found = group.player.post(f"{draft(group)}/appraise", {"character": mika.id})
    assert (found["outright"], found["notes"]) == ("5/18", ["These figures are for Mika once rested."])
    costly = draft(group, name="Costly", unity=10)
    assert group.player.post(f"{costly}/appraise", {"character": mika.id})["works"] == "0"
    assert "can’t pay its unity" in group.player.page(f"{costly}/appraisal")


@pytest.mark.slow
def test_a_sorcery_spell_is_compared_with_the_approved_ones(group):
    made = group.gm.post("/campaigns", {"name": "Bare", "systems": ["sorcery"], "house_spells": False})
    spells, blast = f"/campaigns/{made['id']}/spells", {"reach": "others", "range_m": 10, "pp": 3}
    ids = [
        group.gm.post(spells, {"name": f"Bolt {gp}", "gp": gp, "damage": f"{gp}d6", **blast})["id"]
        for gp in (1, 7, 8, 9)
    ]
    spell = f"/spells/{group.gm.post(spells, {'name': 'Nuke', 'gp': 1, 'damage': '8d6', **blast})['id']}"
    caster = group.gm.post(f"/campaigns/{made['id']}/characters", {"name": "Rin", "sorcery": {"resolve": 2}})
    found = group.gm.post(f"{spell}/appraise", {"character": caster["id"]})
    assert (found["suggested_level"], found["nearest"], found["average_damage"]) == (8, ids[2], "28")
    assert codes(found) == {"level-too-low", "high-damage"}
    assert "no level guide" in found["basis"]
    assert found["differences"] == [{"label": "GP cost", "own": "1", "nearest": "8"}]
    assert "Against an unwilling target" in group.gm.page(f"{spell}/appraisal")


def test_the_review_is_appraised_at_the_level_typed(group):
    Medium(group, magic=4)
    review = f"/requests/{group.player.post(f'{draft(group)}/submit')['event']['result']['request']}"
    page = group.gm.page(review)
    assert re.search(r'<footer>(?!.*<footer>).*name="level".*value="approve"', page, re.DOTALL)
    # MAGIC-4 needs 6 on the dice at level 1, and 9 at level 4.
    assert "It is level 1, and the guide suggests level 4." in page
    assert "Outright 72%" in words_of(page)
    raised = words_of(group.gm.page(f"{review}/appraisal?level=4"))
    assert ("It is level" in raised, "Outright 28%" in raised) == (False, True)
    assert "It is level 1" in group.gm.page(f"{review}/appraisal?level=0")


@pytest.mark.slow
def test_a_try_shows_its_working_and_changes_nothing(group):
    mika, spell = Medium(group), draft(group)
    caster = id_of(group.character(group.player, "Rin", sorcery={}))
    before = group.events(group.gm), group.gm.get(f"{group.url}/characters")
    body = {"character": mika.id, "shield": 1, "power": 1, "rolls": HIT | {"damage": [1, 2, 3, 4]}}
    tried = group.player.post(f"{spell}/try", body)
    assert (tried["result"]["damage"], tried["result"]["overcame"]) == (10, True)
    assert "Damage: 1 + 2 + 3 + 4 = 10." in tried["working"]
    assert group.player.post(f"{spell}/try", body | {"power": 9}, 422)["code"] == "not-enough-for"
    group.player.post(f"{spell}/try", {"resolve": 1}, 422)
    blast = f"/spells/{group.spell('Minor Blast')}/try"
    assert group.player.post(blast, {"character": caster, "resolve": None})["result"]["damage"] > 0
    for page in (f"{spell}/try", blast):
        assert "Cast again" in group.player.submit(page, filled_in(group.player.page(page)))
    assert (group.events(group.gm), group.gm.get(f"{group.url}/characters")) == before


def test_what_is_typed_in_the_editor_is_appraised_and_tried_unsaved(group):
    editor = f"{group.url}/spells/cosmos"
    typed = filled_in(group.player.page(f"{editor}/new")) | {
        "effect": "heal",
        "dice": "3D",
        "name": "<b>Balm",
    }
    assert "Level 3 suggested" in group.player.submit(f"{editor}/appraisal", typed)
    assert "Level 3 suggested" in group.player.browser.post(f"{editor}/appraisal", typed).content.decode()
    assert "Level:" in group.player.submit(f"{editor}/appraisal", typed | {"level": "0"})
    panel = group.player.submit(f"{editor}/try", typed)
    tried = group.player.submit(f"{editor}/try", filled_in(panel))
    assert "&lt;b&gt;Balm for 1 FOR" in tried
    group.player.submit(f"{editor}/try", {"draft": "["}, 422)
    assert group.player.get(f"{group.url}/spells?q=balm&system=cosmos")["count"] == 0


def shielded(group, **more):
    rin = Medium(group, "Force Shield 1", name="Rin", owner=group.other, **more)
    rin.cast("Force Shield 1", HIT, power=2)
    return rin


@pytest.mark.slow
def test_the_best_way_agrees_with_the_odds_and_can_be_sent(group):
    mika, rin = Medium(group, "Damage 1"), shielded(group)
    body = {"spell": mika.spells["Damage 1"], "target": rin.target, "range": 1}
    options = mika.do("advise", by=group.player, **body)["options"]
    assert options[0]["cast"] == body | {"power": 3, "shortfall": "pay"}
    assert sorted(option["force"] for option in options) == list(range(2, 10))
    for option in options:
        odds = group.player.post(f"{mika.url}/cosmos/cast/odds", option["cast"])
        assert (option["works"], option["average_cost"]) == (odds["works"], odds["figures"]["cost"])
    assert mika.do("cast", by=group.player, **options[0]["cast"])["status"] == "done"


def test_the_best_way_knows_nothing_of_a_secret_sheet(group):
    mika, rin = Medium(group, "Damage 1"), shielded(group, visibility="name-only")
    body = {"spell": mika.spells["Damage 1"], "target": rin.target}
    assert mika.do("advise", by=group.player, **body)["options"] == []
    assert mika.do("advise", by=group.gm, **body)["options"][0]["cast"]["power"] == 3


@pytest.mark.slow
def test_without_scripts_the_best_way_links_back_to_the_panel(group):
    mika, rin = Medium(group, "Damage 1"), shielded(group)
    typed = filled_in(group.player.page(f"{mika.panel('cast')}?spell={mika.spells['Damage 1']}"))
    assert "Choose who or what" in group.player.submit(f"{mika.url}/cosmos/best-way", typed)
    page = group.player.browser.post(f"{mika.url}/cosmos/best-way", typed | {"aim": rin.id}).content.decode()
    best, *runners_up = re.findall(r'href="([^"]+)"\s+data-suggestion', page)
    again = filled_in(group.player.page(html.unescape(best)))
    assert (again["power"], again["aim"], len(runners_up)) == (["3"], [str(rin.id)], 2)


def test_a_copy_of_an_approved_spell_is_appraised_at_that_spells_level(group):
    for name, system in (("Minor Blast", "sorcery"), ("Cinder Dart", "cosmos")):
        editor, original = f"{group.url}/spells/{system}", group.spell(name)
        typed = filled_in(group.player.page(f"{editor}/new?copy={original}"))
        page = group.player.submit(f"{editor}/appraisal", typed)
        assert f'href="/spells/{original}"' in page
        assert ("<mark>" in page, "What is unusual" in page) == (False, False)


def contested(group, authors, gms):
    """Returns the review of a change to an approved spell that the GM has changed too."""
    spell = draft(group, dice=1)
    group.gm.post(f"/requests/{group.player.post(f'{spell}/submit')['event']['result']['request']}/approve")
    group.player.patch(spell, authors)
    group.gm.patch(spell, gms)
    return f"/requests/{pending(group)[0]}"


@pytest.mark.slow
def test_the_review_is_appraised_with_the_sides_that_are_picked(group):
    review = contested(group, {"level": 2, "dice": 5}, {"level": 3, "dice": 4})
    for picks, level, dice in (("", 3, 4), ("pick_level=proposal", 2, 4), ("pick_dice=proposal", 3, 5)):
        remark = f"It is level {level}, and the guide suggests level {dice}."
        assert remark in group.gm.page(f"{review}/appraisal?{picks}")


@pytest.mark.slow
def test_changes_that_do_not_fit_together_are_named_in_place_of_the_appraisal(group):
    review = contested(group, {"effect": "shield", "dice": 2}, {"dice": "2d6+1"})
    assert "only a number of six-sided dice" in group.gm.page(review)
    assert "Beside the nearest" in group.gm.page(f"{review}/appraisal?pick_dice=proposal")


def test_a_sorcery_spell_that_can_harm_only_its_caster_is_remarked_on(group):
    made = group.player.post(f"{group.url}/spells", {"system": "sorcery", "name": "Zap", "damage": "1d6"})
    spell = f"/spells/{made['id']}"
    assert "harms-caster" in codes(group.player.post(f"{spell}/appraise"))
    group.player.patch(spell, {"reach": "others"})
    assert "harms-caster" not in codes(group.player.post(f"{spell}/appraise"))


@pytest.mark.slow
def test_the_note_on_a_returned_spell_heads_its_page_and_its_editor_until_it_is_sent_again(group):
    spell = draft(group)
    group.player.post(f"{spell}/submit")
    group.gm.post(f"/requests/{pending(group)[0]}/reject", {"note": "Make it <b>1D."})
    returned = "The GM returned it: “Make it &lt;b&gt;1D.”"
    for page in (spell, f"{spell}/edit"):
        assert returned in group.player.page(page)
    group.player.post(f"{spell}/submit")
    for page in (spell, f"{spell}/edit"):
        assert returned not in group.player.page(page)


def test_the_author_is_told_when_the_gm_approves_at_another_level(group):
    for name, level, told in (("Doom", 4, " It is level 4, not 1."), ("Gloom", 1, "")):
        group.player.post(f"{draft(group, name=name, level=1)}/submit")
        group.gm.post(f"/requests/{pending(group)[0]}/approve", {"level": level})
        assert group.events(group.player)[-1]["summary"].endswith(f"{name} for player.{told}")
