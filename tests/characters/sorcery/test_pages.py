import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.sorcery.actions import ACTIONS, CAMPAIGN_ACTIONS
from tests.characters.sorcery.factories import Sorcerer, pick
from tests.html_parsing import filled_in, words_of

PAPER = {"name": "Old Gen", "games": "sorcery", "sorcery-body": "living", "sorcery-level": 3} | {
    f"sorcery-{name}": 20
    for name in ("gp_total", "resolve", "pp_max", "hp", "hp_max", "mecha_strength", "mecha_resolve")
}


def from_paper(group, typed, status=200):
    url = f"{group.url}/characters/from-paper"
    return group.player.submit(url, filled_in(group.player.page(url)) | PAPER | typed, status)


@pytest.mark.slow
def test_the_price_shown_is_the_price_charged(group, mika, rin):
    lure = mika.spell("Lure")
    mika.knows("Lure")
    for action, typed, purse, price in [
        ("buy-level", {"level": 4}, "gp_free", 4),
        ("learn", {"spell": mika.spell("Illusions"), "pay": "gp"}, "gp_free", 1),
        ("buy-gimmick", {"name": "Jet Boots", "gp": 3}, "gp_free", 3),
        ("buy-metamagic", {"spell": lure, "choice": "range-boost 1"}, "gp_free", 1),
        ("buy-metamagic", {"spell": lure, "choice": "area-boost 2"}, "gp_free", 2),
        ("cast", {"spell": lure, "who": rin.id, "names": "Kai, Sol", "range_boost": "on"}, "pp", 8),
    ]:
        quote, before = group.player.submit(f"{mika.panel(action)}?quote=1", typed), mika.sheet[purse]
        group.player.submit(mika.panel(action), typed)
        assert (int(re.search(r'"price">(\d+) .P', quote)[1]), before - mika.sheet[purse]) == (price, price)


def test_metamagic_is_offered_only_where_it_fits(group, mika):
    mika.knows("Anime Leap", "Minor Blast", "Gecko Step")

    def offered(spell):
        panel = group.player.page(f"{mika.panel('buy-metamagic')}?spell={mika.spell(spell)}")
        return set(re.findall(r'name="choice" value="([a-z]+)', panel))

    assert offered("Anime Leap") == {"affect", "area"}
    assert offered("Minor Blast") == {"range", "area"}
    assert offered("Gecko Step") == {"affect", "range", "duration", "area"}


def test_the_gm_forces_an_unknown_spell_from_the_browser(group, mika, rin):
    browser, blast = f"{mika.url}/sorcery/spells", mika.spell("Blast Attack")
    link = f'"{mika.panel("cast")}?spell={blast}"'
    assert [link in each.page(browser) for each in (group.gm, group.player)] == [True, False]
    group.gm.submit(mika.panel("cast"), {"spell": blast, "who": rin.id, "overrule": "From a scroll"})
    assert pick(mika.sheet, "pp", "spellbook") == (17, [])


@pytest.mark.slow
def test_the_browsers_cached_rows_follow_the_sheet_the_spell_and_the_viewer(group, mika):
    browser, lure = f"{mika.url}/sorcery/spells?q=lure", mika.spell("Lure")
    learn, cast = (f'"{mika.panel(action)}?spell={lure}"' for action in ("learn", "cast"))
    assert [learn in each.page(browser) for each in (group.player, group.other)] == [True, False]
    mika.knows("Lure")
    assert cast in group.player.page(browser)
    mika.set(pp=0)
    assert cast not in group.player.page(browser)
    group.gm.patch(f"/spells/{lure}", {"description": "A siren’s song."})
    assert all("siren" in each.page(browser) for each in (group.player, group.other))
    group.gm.patch(f"/spells/{lure}", {"secret": True})
    assert ["siren" in each.page(browser) for each in (group.gm, group.other)] == [True, False]


@pytest.mark.slow
def test_the_cached_list_of_decided_requests_follows_each_change_and_its_viewer(group, mika):
    queue, asked = f"{group.url}/queue", mika.ask("Lure")
    group.gm.post(f"{asked}/reject", {"note": "Not yet"})
    pages = [each.page(queue) for each in (group.gm, group.player, group.other)]
    assert ["Not yet" in page for page in pages] == [True, True, False]
    assert ["Got it" in page for page in pages] == [False, True, False]
    group.player.submit(f"{asked}/read")
    assert "Got it" not in group.player.page(queue)
    group.gm.patch(mika.url, {"name": "Mikako"})
    assert '<p class="eyebrow">Mikako</p>' in group.player.page(queue)


def test_the_browsers_cached_filters_show_what_was_asked(group, mika):
    for typed in ("lure", "leap"):
        assert f'value="{typed}"' in group.player.page(f"{mika.url}/sorcery/spells?q={typed}")


def test_the_quote_says_when_an_untargeted_spell_would_land_on_its_caster(group, mika):
    address = f"{mika.knows('Lure', 'Minor Blast').panel('cast')}?quote=1"
    quotes = [group.player.submit(address, {"spell": mika.spell(name)}) for name in ("Lure", "Minor Blast")]
    assert ["on yourself" in quote for quote in quotes] == [True, False]


def test_the_cast_panel_shows_odds_only_for_a_contest(group, mika, rin):
    address, typed = (
        f"{mika.knows('Lure').panel('cast')}?quote=1",
        {"spell": mika.spell("Lure"), "who": rin.id},
    )
    assert "to work" not in group.player.submit(address, typed)
    assert "46% to work" in words_of(group.player.submit(address, {**typed, "resisting": rin.id}))  # 469/1024
    assert "the GM will give" in group.player.submit(
        address, {**typed, "who": [], "names": "Hydra", "unwilling": 1}
    )


@pytest.mark.slow
@pytest.mark.parametrize("junk", ["", "x", "9" * 30])
def test_no_panel_breaks_on_a_link_that_names_nothing(group, mika, junk):
    typed = dict.fromkeys(
        ("spell", "effect", "gimmick", "purchase", "hits", "characters", "who", "level"), junk
    )
    panels = [mika.panel(action.name) for action in ACTIONS]
    panels += [f"{group.url}/do/sorcery/{action.name}" for action in CAMPAIGN_ACTIONS]
    for address in (*panels, f"{mika.url}/sorcery/spells"):
        assert group.gm.browser.get(address, typed).status_code in (200, 404, 422), address


def test_a_player_edits_their_numbers_but_is_offered_no_gp(group, mika):
    assert [
        'name="gp_total"' in each.page(f"{mika.url}/edit/sorcery") for each in (group.gm, group.player)
    ] == [
        True,
        False,
    ]


@pytest.mark.slow
def test_more_spells_and_characters_take_no_more_queries(group, mika):
    def queries():
        counts = []
        for person, address in (group.player, mika.url), (group.gm, f"{group.url}/screen"):
            person.page(address)
            with CaptureQueriesContext(connection) as made:
                person.page(address)
            counts.append(len(made))
        return counts

    mika.knows("Lure").cast("Lure")
    few = queries()
    mika.knows("Minor Blast", "Gecko Step", "Ink Cloud")
    Sorcerer(group, group.other, "Sol", 2).knows("Natural Armor").cast("Natural Armor")
    assert queries() == few


def test_a_veteran_arrives_with_prices_paid_new_spells_and_warnings(group):
    spells = "anime leap, free, Area Boost 2, Affect Others\nBlast Attack, 2 GP\n\nHop, Skip, level 1, 2 PP"
    typed = {"sorcery-spells": spells, "sorcery-gimmicks": "Jet Boots, 4 GP, 1 PP", "sorcery-level_paid": 12}
    from_paper(group, typed)
    (request,) = group.gm.get(f"{group.url}/requests?status=pending")["items"]
    assert request["warnings"] == [
        "Sorcery 3: 12 GP were paid where the rules charge 14.",
        "Blast Attack: Needs Sorcery 5. The character has 3.",
        "Blast Attack: 2 GP were paid where the rules charge 1.",
        "The purchases come to 22 GP, but only 20 were earned. The rest is awarded.",
    ]
    sheet = group.gm.post(f"/requests/{request['id']}/approve")["character"]["sorcery"]
    assert pick(sheet, "level", "gp_total", "gp_free", "pp", "free_picks") == (3, 22, 0, 20, [1, 2, 3, 3])
    assert sheet["spellbook"] == [group.spell(name) for name in ("Anime Leap", "Blast Attack", "Hop, Skip")]


@pytest.mark.parametrize(
    ("field", "line", "message"),
    [
        ("spells", "Lure, fre", "“fre” isn’t understood. Did you mean “free”?"),
        ("spells", "Lure, 1 GP, 2 GP", "gives both"),
        ("spells", "Lure, 99999 GP", "9,999"),
        ("gimmicks", "Jet Boots, four", "Give the GP paid"),
    ],
)
def test_a_line_from_paper_is_never_misread(group, field, line, message):
    page = from_paper(group, {f"sorcery-{field}": line}, 422)
    assert message in page
    assert line in page
    assert group.gm.get(f"{group.url}/characters")["count"] == 0


def test_a_player_asks_for_gp_from_the_sheet(group, mika):
    address = f"{mika.url}/ask?kind=gp"
    assert address in group.player.page(mika.url)
    assert "Ask for GP" in group.player.page(address)
    group.player.submit(address, {"kind": "gp", "amount": 4, "reason": "The heist"})
    assert "<b>Has:</b> 16 GP free of 30 earned" in group.gm.page(f"{group.url}/queue")


def test_an_effect_is_edited_and_a_gimmick_used_through_their_panels(group, mika):
    gimmick = mika.do("buy-gimmick", name="Jet Boots", gp=1, pp=3)["event"]["result"]["purchase"]
    mika.knows("Gecko Step").cast("Gecko Step")
    group.player.submit(mika.panel("use-gimmick"), {"gimmick": gimmick})
    group.gm.submit(mika.panel("edit-effect"), {"effect": mika.sheet["effects"][0]["id"], "turns": 0})
    assert pick(mika.sheet, "pp", "effects") == (16, [])


@pytest.mark.slow
def test_a_concentrating_caster_sees_the_price_and_odds_before_letting_go(group):
    mika = Sorcerer(group, group.player, "Mika", 5).knows("Illusions", "Blast Attack")
    mika.cast("Illusions")
    typed = {"spell": group.spell("Blast Attack"), "names": "Hydra", "unwilling": "on", "resolve": 0}
    quote = group.player.submit(f"{mika.panel('cast')}?quote=1", typed)
    # Equal scores on 2d8: ties are 344 of 4,096 throws, and the caster wins half the rest.
    assert all(words in quote for words in ("3 PP", "46%", "ends your Illusions", "data-refused"))
    assert "ends your Illusions" in group.player.submit(mika.panel("cast"), typed, 422)
    ticked = group.player.submit(f"{mika.panel('cast')}?quote=1", typed | {"drop_concentration": "on"})
    assert "data-refused" not in ticked


@pytest.mark.slow
def test_a_call_for_real_dice_names_whose_they_are(group):
    mika = Sorcerer(group, group.gm, "Mika", 5).knows("Illusions")
    foes = ({"name": name, "willing": False, "resolve": 1} for name in ("Hydra", "Imp"))
    event, prompts = mika.cast("Illusions", *foes, by_hand=True), []
    while question := event["question"]:
        prompts.append(question["prompt"])
        reply = {"rolls": {question["call"]["name"]: [4, 4]}}
        event = group.gm.post(f"/events/{event['id']}/answer", reply)["event"]
    assert prompts == [
        "Roll 2d8 for Mika, against Hydra.",
        "Roll 2d8 for Hydra, who resists.",
        "Roll 2d8 for Mika, against Imp.",
        "Roll 2d8 for Imp, who resists.",
    ]


def test_the_gm_reads_of_the_character_where_its_player_reads_you(group):
    mika = Sorcerer(group, group.player, "Mika", 3)
    request = mika.ask("Lure", pay="gp")
    group.gm.patch(f"/spells/{group.spell('Lure')}", {"gp": 5})
    assert (
        group.gm.post(f"{request}/approve", status=422)["message"] == "Needs Sorcery 5. The character has 3."
    )
    mika.set(pp=0)
    forced = mika.cast("Minor Blast", by=group.gm, overrule="Drama")["forced"]
    assert forced["refusals"] == [
        "Minor Blast isn’t in the spellbook.",
        "This cast costs 1 PP. The character has 0.",
    ]


def test_a_spell_for_others_asks_for_a_target_before_anything_is_spent(group, mika):
    mika.knows("Minor Blast")
    typed, before = {"spell": mika.spell("Minor Blast")}, mika.sheet["pp"]
    assert "Choose who or what this is aimed at." in group.player.submit(mika.panel("cast"), typed, 422)
    assert mika.sheet["pp"] == before
    group.player.submit(mika.panel("cast"), typed | {"nobody": "on"})
    assert mika.sheet["pp"] == before - 1
