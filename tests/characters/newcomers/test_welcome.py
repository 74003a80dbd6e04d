"""What the GM hears of a new character, and the option that makes one wait."""

from itertools import product

import pytest

from rulebook.cosmos import typical
from tests.html_parsing import filled_in, words_of


@pytest.mark.parametrize(
    ("sheet", "pointed_out"),
    [
        ({"sorcery": {"pp_max": 99}}, ["Maximum PP is 99, where 8 to 15 is typical."]),
        ({"cosmos": {"profile": "F7777D"}}, ["Two dice can’t roll STR 15 or SOC 13."]),
        ({"cosmos": {"profile": "CCCCCC"}}, ["The six scores add up to 72, where 42 is typical."]),
        ({"cosmos": {"for_max": 18}}, ["FOR is 18, where 10 is typical."]),
        ({"cosmos": {"skills": {"Math": 6, "Art": 1}}}, ["Few start with a skill above 3: Math-6."]),
        (
            {
                "bridge": {
                    "attributes": {
                        "str": "KS",
                        "dex": "10S",
                        "con": "KH",
                        "int": "10H",
                        "wis": "KD",
                        "cha": "9D",
                    }
                }
            },
            ["The six cards add up to 68, which few deals reach."],
        ),
        ({"sorcery": {}, "cosmos": {}}, []),
    ],
)
def test_an_unusual_new_character_shows_on_the_screen_until_the_gm_has_seen_it(group, sheet, pointed_out):
    mika = group.character(group.player, **sheet)
    group.character(group.gm, "Ogre", sorcery={"hp_max": 200})
    [newcomer] = group.gm.get(f"{group.url}/newcomers")["items"]
    assert (newcomer["name"], newcomer["unusual"]) == ("Mika", pointed_out)
    screen = group.gm.page(f"{group.url}/screen")
    assert all(line in screen for line in pointed_out)
    assert ("New characters" in screen) == bool(pointed_out)
    group.gm.submit(f"{mika}/seen")
    assert "New characters" not in group.gm.page(f"{group.url}/screen")


def test_the_dice_pass_a_high_force_about_one_time_in_twenty():
    assert sum(sum(dice) > typical.HIGH_FOR for dice in product(range(1, 7), repeat=3)) == 10


@pytest.mark.slow
def test_characters_wait_only_if_the_gm_chooses(group):
    mika = group.character(group.player, sorcery={})
    assert group.player.get(mika)["approved"]
    group.options(approve_characters=True)
    rin = group.character(group.player, "Rin", sorcery={"pp_max": 99})
    assert group.player.post(f"{rin}/sorcery/buy-level", status=422)["code"] == "not-approved"
    assert "Maximum PP is 99" in group.gm.page(f"{group.url}/screen")
    [asked] = group.gm.get(f"{group.url}/requests?status=pending")["items"]
    group.gm.post(f"/requests/{asked['id']}/approve")
    group.player.post(f"{rin}/sorcery/buy-level")
    assert [each["name"] for each in group.gm.get(f"{group.url}/newcomers")["items"]] == ["Mika"]

    assert not group.player.post(f"{mika}/duplicate")["approved"]
    form = filled_in(group.player.page(f"{group.url}/characters/new")) | {"name": "Kit", "games": "bridge"}
    sheet = group.player.browser.post(f"{group.url}/characters/new", form)["Location"]
    assert not group.player.get(sheet)["approved"]
    assert group.gm.post(f"{group.url}/characters", {"name": "Ogre"})["approved"]


def test_setting_up_a_campaign_leaves_these_options_as_they_start(group):
    party = group.gm.browser.post("/campaigns/new", {"name": "New", "systems": "cosmos"})["Location"]
    options = group.gm.get(party)["options"]
    assert (options["approve_characters"], options["ready_made_characters"]) == (False, True)


def pending(group):
    return group.gm.get(f"{group.url}/requests?status=pending")["items"]


def test_the_review_of_a_character_gives_their_numbers(group):
    group.options(approve_characters=True)
    sorcery, cosmos = (
        {"pp_max": 12, "hp_max": 21, "resolve": 3},
        {"profile": "89A777", "skills": {"Pilot": 1}},
    )
    group.character(group.player, sorcery=sorcery, cosmos=cosmos, bridge={"attributes": {"str": "9C"}})
    review = words_of(group.gm.page(f"/requests/{pending(group)[0]['id']}"))
    for line in ("Maximum PP 12", "Maximum HP 21 Resolve 3", "STR 8 DEX 9 END 10", "Pilot-1", "STR 9♣"):
        assert line in review
    assert "Sorcery Level" not in review


@pytest.mark.slow
def test_a_rejected_character_can_be_changed_and_sent_again_with_its_warnings(group):
    paper = {"name": "Mika", "sorcery": {"pp_max": 99, "level": 1, "spells": [{"name": "Blast Attack"}]}}
    brought = group.player.post(f"{group.url}/veterans", paper, 201)
    mika, [warning] = f"/characters/{brought['character']['id']}", brought["event"]["result"]["warnings"]
    assert group.player.post(f"{mika}/ask-again", status=422)["code"] == "not-turned-away"
    group.gm.post(f"/requests/{pending(group)[0]['id']}/reject", {"note": "Too much PP"})
    start = f"{group.url}/characters/start"
    assert ["didn’t approve Mika" in each.page(start) for each in (group.player, group.other)] == [
        True,
        False,
    ]
    sheet = group.player.page(mika)
    assert "The GM says: “Too much PP”" in sheet
    assert "Bring back" not in sheet

    group.player.patch(mika, {"sorcery": {"pp_max": 12}})
    group.player.submit(f"{mika}/ask-again")
    assert "didn’t approve" not in group.player.page(start)
    assert group.player.post(f"{mika}/sorcery/rest", status=422)["code"] == "not-approved"
    group.gm.post("/campaigns/import", group.gm.get(f"{group.url}/export"), 201)
    [asked] = pending(group)
    review = group.gm.page(f"/requests/{asked['id']}")
    assert ("Maximum PP 12" in words_of(review), warning in review) == (True, True)
    group.gm.post(f"/requests/{asked['id']}/approve")
    group.player.post(f"{mika}/sorcery/rest")


def test_asking_again_for_a_character_who_still_waits_makes_no_second_request(group):
    group.options(approve_characters=True)
    mika = group.character(group.player, sorcery={})
    group.player.patch(mika, {"archived": True})
    assert not group.player.post(f"{mika}/ask-again")["archived"]
    assert len(pending(group)) == 1


def test_a_campaign_of_one_game_doesnt_ask_which(group):
    address = f"{group.url}/characters/new"
    assert 'type="checkbox" name="games"' in group.player.page(address)
    group.gm.patch(group.url, {"systems": ["sorcery"]})
    page = group.player.page(address)
    assert 'type="checkbox" name="games"' not in page
    sheet = group.player.browser.post(address, filled_in(page) | {"name": "Kit"})["Location"]
    assert group.player.get(sheet)["sorcery"]["level"] == 0
