"""Calls for a roll, through the API and the pages."""

import re

import pytest

from gamenight.discord.models import Webhook
from tests.characters.factories import BRIDGE, COSMOS, SORCERY
from tests.factories import id_of
from tests.gamenight.discord.stand_in import ADDRESS, send_all
from tests.html_parsing import words_of

RECON = {"action": "cosmos/skill", "body": {"skill": "Recon", "against": 8}}
DICE = {"action": "roll", "body": {"dice": "2d6", "against": 9}}
CHECK = {"action": "bridge/check", "body": {"attribute": "int"}}


@pytest.fixture
def mika(group):
    group.options(manual_rolls=True)
    cosmos = COSMOS | {"skills": {"Recon": 1}}
    return id_of(group.character(group.player, "Mika", cosmos=cosmos, bridge=BRIDGE))


@pytest.fixture
def rin(group, mika):
    return id_of(group.character(group.other, "Rin", cosmos=COSMOS, sorcery=SORCERY))


def call(group, asked, **more):
    return f"/calls/{group.gm.post(f'{group.url}/calls', asked | more, 201)['id']}"


def roll(person, address, character, status=200, **body):
    return person.post(f"{address}/roll", {"character": character, **body}, status)


def column(person, address, name):
    return [row[name] for row in person.get(address)["rolls"]]


def statuses(person, address):
    return [event and event["status"] for event in column(person, address, "event")]


def latest(group, kind):
    return f"/events/{max(each['id'] for each in group.events(group.gm) if each['kind'] == kind)}"


@pytest.mark.slow
def test_each_player_rolls_once_and_whoever_lacks_the_skill_rolls_at_minus_three(group, mika, rin):
    group.character(group.player, "Sol", sorcery=SORCERY)
    group.character(group.gm, "Guard", cosmos=COSMOS)
    address = call(group, RECON)
    assert column(group.gm, address, "character") == [mika, rin]
    # 2D + 1 reaches 8 on 21 of 36 rolls, and 2D − 3 on 3.
    assert column(group.gm, address, "chance") == ["7/12", "1/12"]
    assert column(group.player, address, "chance") == ["7/12", None]

    assert roll(group.player, address, rin, 403)["code"] == "not-your-character"
    assert roll(group.player, address, mika, rolls={"skill": [3, 4]})["event"]["result"] == {
        "works": True,
        "total": 8,
    }
    assert roll(group.other, address, rin, rolls={"skill": [5, 5]})["event"]["result"] == {
        "works": False,
        "total": 7,
    }
    for person in (group.player, group.gm):
        assert roll(person, address, mika, 409)["code"] == "already-rolled"
    assert [event["kind"] for event in column(group.other, address, "event")] == ["skill", "skill"]


@pytest.mark.parametrize(
    ("asked", "title", "chance"),
    [
        (DICE, "9+ on 2d6", "5/18"),
        (
            {"action": "roll", "body": {"dice": "2d20kh1", "against": 11, "label": "Luck"}},
            "Luck (11+ on 2d20kh1)",
            "3/4",
        ),
        ({"action": "roll", "body": {"dice": "d20"}}, "1d20", None),
        ({"action": "roll", "body": {"dice": "100d1000", "against": 9}}, "9+ on 100d1000", None),
        (
            {"action": "cosmos/save", "body": {"characteristic": "DEX", "dice": "2D"}},
            "DEX save on 2d6",
            "7/12",
        ),
    ],
)
def test_a_call_is_worded_and_has_its_exact_chance(group, mika, asked, title, chance):
    address = call(group, asked)
    assert (group.player.get(address)["title"], column(group.player, address, "chance")) == (title, [chance])
    assert roll(group.player, address, mika)["event"]["summary"].startswith("Mika ")


def test_any_dice_work_from_the_target_up(group, mika, rin):
    address = call(group, DICE)
    made = roll(group.player, address, mika, rolls={"roll": [4, 5]})["event"]
    failed = roll(group.other, address, rin, rolls={"roll": [4, 4]})["event"]
    assert (made["summary"], made["result"]) == (
        "Mika rolls 2d6: 9 against 9, made.",
        {"total": 9, "works": True},
    )
    assert failed["result"] == {"total": 8, "works": False}


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"action": "sorcery/cast"}, "action"),
        ({"action": "roll", "body": {"dice": "lots"}}, "isn’t a roll"),
        ({"action": "roll", "body": {"rolls": {"roll": [6, 6]}}}, "doesn’t belong"),
        ({"action": "bridge/check"}, "attribute"),
        (DICE | {"characters": []}, "characters"),
    ],
)
def test_a_call_that_makes_no_sense_says_why(group, mika, asked, words):
    assert words in group.gm.post(f"{group.url}/calls", asked, 422)["message"]


def test_only_those_who_can_play_the_game_are_called(group, mika, rin):
    url = f"{group.url}/calls"
    refused = group.gm.post(url, CHECK | {"characters": [rin]}, 422)
    assert (refused["code"], refused["message"]) == ("no-sheet", "Rin has no sheet for The Bridge Hack.")
    assert roll(group.other, call(group, CHECK), rin, 422)["code"] == "not-called"
    group.gm.patch(f"/characters/{mika}", {"archived": True})
    assert group.gm.post(url, DICE | {"characters": [mika]}, 422)["code"] == "archived"
    assert group.gm.post(url, CHECK, 422)["code"] == "nobody"


@pytest.mark.slow
def test_the_gm_rolls_for_the_rest_and_passes_over_those_who_cant(group, mika, rin):
    ash, kit = (id_of(group.character(group.player, name, cosmos=COSMOS)) for name in ("Ash", "Kit"))
    address = call(group, RECON)
    roll(group.player, address, mika)
    group.gm.post(f"/characters/{ash}/cosmos/damage", {"amount": 12})
    group.gm.patch(f"/characters/{kit}", {"archived": True})
    refusals = column(group.gm, address, "refusal")
    assert (refusals[:2], "unconscious" in refusals[2], "archived" in refusals[3]) == (
        [None, None],
        True,
        True,
    )
    assert "unconscious" in group.player.page(f"{group.url}/notes")

    group.player.post(f"{address}/close", status=403)
    assert group.gm.post(f"{address}/close", {"roll_rest": True})["status"] == "closed"
    assert statuses(group.gm, address) == ["done", "done", None, None]
    assert roll(group.gm, address, ash, 409)["code"] == "closed"
    seq = group.campaign.seq
    assert (group.gm.post(f"{address}/close")["status"], group.campaign.seq) == ("closed", seq)

    group.gm.post(f"{latest(group, 'close-call')}/undo")
    group.gm.submit(f"{address}/overrule/{ash}", status=422)
    group.gm.submit(f"{address}/overrule/{ash}", {"overrule": "A dream"})
    assert column(group.gm, address, "event")[2]["forced"]["reason"] == "A dream"


@pytest.mark.slow
def test_undoing_a_roll_frees_only_its_row_and_a_call_goes_only_after_its_rolls(group, mika, rin):
    address = call(group, DICE)
    first = f"/events/{roll(group.player, address, mika)['event']['id']}"
    roll(group.other, address, rin)
    group.player.post(f"{first}/undo", status=403)
    group.gm.post(f"{first}/undo")
    assert statuses(group.player, address) == [None, "done"]
    roll(group.player, address, mika)

    made = latest(group, "call")
    assert group.gm.post(f"{made}/undo", status=409)["code"] == "later-action"
    assert group.gm.get(f"{made}/undo-back")["count"] == 3
    group.gm.post(f"{made}/undo-back")
    group.gm.get(address, 404)


def test_a_roll_that_waits_for_real_cards_holds_its_row_until_it_is_answered_or_cancelled(group, mika):
    address = call(group, CHECK)
    waiting = f"/events/{roll(group.player, address, mika, by_hand=True)['event']['id']}"
    assert "Finish the roll" in group.player.page(f"{group.url}/notes")
    roll(group.gm, address, mika, 409)
    group.player.post(f"{waiting}/cancel")
    assert statuses(group.gm, address) == [None]

    waiting = f"/events/{roll(group.player, address, mika, by_hand=True)['event']['id']}"
    group.gm.post(f"{address}/close", {"roll_rest": True})
    assert statuses(group.gm, address) == ["waiting"]
    group.player.post(f"{waiting}/answer", {"rolls": {"draw": ["2H"]}})
    [event] = column(group.other, address, "event")
    assert (event["status"], event["result"]["works"]) == ("done", True)
    assert group.gm.get(f"/characters/{mika}")["bridge"]["draw_count"] == 51


def test_real_dice_need_the_campaigns_leave(group, mika):
    group.options(manual_rolls=False)
    assert (
        roll(group.player, call(group, DICE), mika, 403, rolls={"roll": [6, 6]})["code"] == "no-manual-rolls"
    )


def test_the_roll_goes_with_a_character_who_is_handed_over(group, mika):
    address = call(group, DICE)
    group.gm.post(f"/characters/{mika}/hand-over", {"owner": group.other.user.pk})
    pages = [person.page(f"{group.url}/notes") for person in (group.player, group.other)]
    assert ["<small>For Mika</small>" in page for page in pages] == [False, True]
    roll(group.player, address, mika, 403)
    roll(group.other, address, mika)


@pytest.mark.slow
def test_a_secret_call_changes_nothing_that_a_player_can_read(group, mika, rin, discord):
    finished = call(group, DICE)
    group.gm.post(f"{finished}/roll-rest")
    group.gm.post(f"{group.url}/discord", {"url": ADDRESS})
    send_all()

    def readable():
        send_all()
        lists = [group.player.get(f"{group.url}/{name}") for name in ("calls", "events", "characters")]
        return lists, discord.text, "call-prompt" in group.player.page(f"{group.url}/notes")

    before = readable()
    address = call(group, RECON, secret=True)
    assert readable() == before
    group.player.get(address, 404)
    roll(group.player, address, mika, 404)
    assert roll(group.gm, address, mika)["event"]["secret"]
    group.gm.post(f"{address}/close", {"roll_rest": True})
    assert statuses(group.gm, address) == ["done", "done"]
    group.gm.post(f"{latest(group, 'call')}/undo-back")
    assert readable() == before
    assert Webhook.objects.get().sent_seq == group.campaign.seq


@pytest.mark.slow
def test_players_get_no_row_for_whoever_was_hidden_or_is_now(group, mika, rin):
    spy = id_of(group.character(group.gm, "Spy", visibility="hidden", cosmos=COSMOS))
    both, alone = (call(group, DICE, characters=called) for called in ([mika, spy, rin], [spy]))
    group.gm.post(f"{both}/roll-rest")
    group.gm.patch(f"/characters/{spy}", {"visibility": "open"})
    assert column(group.player, both, "name") == ["Mika", "Rin"]
    group.player.get(alone, 404)
    assert group.player.get(f"{group.url}/calls")["count"] == 1
    group.gm.patch(f"/characters/{rin}", {"visibility": "hidden"})
    assert [column(person, both, "name") for person in (group.player, group.other)] == [
        ["Mika"],
        ["Mika", "Rin"],
    ]


@pytest.mark.slow
def test_calls_run_side_by_side_up_to_ten_and_a_new_one_closes_the_finished(group, mika):
    first, second, *_ = (call(group, DICE) for _ in range(10))
    assert group.gm.post(f"{group.url}/calls", DICE, 422)["code"] == "too-many-calls"
    roll(group.player, second, mika)
    assert statuses(group.gm, first) == [None]
    call(group, DICE)
    assert [f"/calls/{each['id']}" for each in group.gm.get(f"{group.url}/calls?status=closed")["items"]] == [
        second
    ]


@pytest.mark.slow
def test_a_call_and_its_rolls_travel_in_the_campaigns_file(group, mika, rin):
    address = call(group, RECON)
    roll(group.player, address, mika)
    roll(group.other, address, rin, by_hand=True)
    file = group.gm.get(f"{group.url}/export")
    copy = group.outsider.post("/campaigns/import", file, 201)["id"]
    [brought] = group.outsider.get(f"/campaigns/{copy}/calls")["items"]
    group.outsider.post(f"/events/{brought['rolls'][1]['event']['id']}/answer", {"rolls": {"skill": [1, 2]}})
    assert statuses(group.outsider, f"/calls/{brought['id']}") == ["done", "done"]

    [state] = file["features"]["calls"]["states"].values()
    for name, value in (
        ("action", "cosmos/cast"),
        ("body", {"skill": 3}),
        ("characters", ["0" * 16]),
        ("concealed", ["x"]),
    ):
        kept, state[name] = state[name], value
        assert name in group.outsider.post("/campaigns/import", file, 422)["message"]
        state[name] = kept


@pytest.mark.slow
def test_the_panel_makes_a_call_from_a_choice_and_a_target(group, mika, rin):
    url = f"{group.url}/calls/new"
    assert "action=cosmos%2Fskill&amp;what=Recon" in group.gm.page(url)
    assert "isn’t a roll" in group.gm.page(f"{url}?action=roll&what=lots", 422)
    skill = f"{url}?action=cosmos/skill&what=Recon"
    typed = {"against": [10, 8], "modifier": 0}
    assert "at least one" in group.gm.submit(skill, typed, 422)
    group.gm.submit(skill, typed | {"characters": [rin]})
    group.gm.submit(skill, {"against": 20, "modifier": -2, "characters": [mika]})
    group.gm.submit(
        f"{url}?action=roll&what=d20", {"against": "", "characters": [mika, rin], "in_secret": "on"}
    )
    made = group.gm.get(f"{group.url}/calls")["items"]
    assert [(each["title"], [bool(row["event"]) for row in each["rolls"]]) for each in made] == [
        ("Recon 8+", [False]),
        ("Recon 20+ at −2", [False]),
        ("1d20", [True, True]),
    ]
    assert ["1d20" in person.page(f"{group.url}/calls") for person in (group.gm, group.player)] == [
        True,
        False,
    ]


def test_the_gm_is_warned_that_a_secret_check_still_takes_a_card(group, mika):
    url, warning = f"{group.url}/calls/new", "each player sees their deck lose a card"
    assert warning in group.gm.page(f"{url}?action=bridge/check&what=int")
    assert warning not in group.gm.page(f"{url}?action=roll&what=d20")

    group.gm.post(f"{call(group, CHECK, secret=True)}/roll-rest")
    assert group.player.get(f"/characters/{mika}")["bridge"]["draw_count"] == 51


def test_the_gms_other_pages_mark_a_secret_call(group, mika):
    tag, url = '<span class="tag warn">Secret</span>', f"{group.url}/notes"
    call(group, DICE)
    assert tag not in group.gm.page(url)
    call(group, DICE, secret=True)
    assert tag in group.gm.page(url)


def test_a_roll_that_waits_for_real_dice_says_what_it_is(group, mika):
    address = call(group, DICE, body={"dice": "2d6", "label": "luck"})
    assert roll(group.player, address, mika, by_hand=True)["event"]["summary"] == "Mika rolls 2d6 for luck."


@pytest.mark.slow
def test_a_cached_table_follows_each_change_and_its_viewer(group, mika, rin):
    address, url = call(group, DICE), f"{group.url}/calls"

    def tables():
        pages = (person.page(url) for person in (group.gm, group.player))
        return [words_of(re.search(r'<table class="call-table">.*</table>', page, re.S)[0]) for page in pages]

    assert [("28%" in table, "Yet to roll" in table) for table in tables()] == [(True, False), (False, True)]
    roll(group.player, address, mika, rolls={"roll": [5, 6]})
    assert all("11 Made" in table for table in tables())
    group.gm.post(f"{latest(group, 'roll')}/undo")
    assert not any("Made" in table for table in tables())
    group.gm.patch(f"/characters/{rin}", {"visibility": "hidden"})
    assert ["Rin" in table for table in tables()] == [True, False]
    group.gm.patch(f"/characters/{mika}", {"name": "Mikako"})
    assert all("Mikako" in table for table in tables())
    group.gm.post(f"{address}/close")
    assert all("Didn’t roll" in table for table in tables())


def test_a_table_draws_fudge_dice_as_the_rolls_result_does(group, mika):
    address = call(group, DICE, body={"dice": "4dF"})
    event = roll(group.player, address, mika, rolls={"roll": [1, 2, 3, 1]})["event"]
    table, result = (
        re.findall(r'aria-label="(\d) on a d3"', group.player.page(url))[:4]
        for url in (address, f"/events/{event['id']}")
    )
    assert table == result == ["1", "2", "3", "1"]
