"""Who reads what of a downtime: in accounts, the log, a recap, Discord and a campaign's file."""

import json

import pytest

from tests.characters.cosmos.factories import Medium
from tests.gamenight.discord.stand_in import ADDRESS, send_all
from tests.gamenight.downtime.factories import (
    DAMAGE,
    FAIL,
    PASS,
    account,
    allowed_to_study,
    line_up,
    open_downtime,
    resolve,
    step,
    teacher,
)


@pytest.fixture
def mika(group):
    return Medium(group)


def read_by(person, event):
    return person.get(f"/events/{event['id']}")


def recap(group):
    return group.gm.post(f"{group.url}/nights/end")["recap"]


@pytest.mark.slow
def test_steps_and_accounts_are_for_their_player_and_the_gm(group, mika):
    downtime = open_downtime(group)
    line_up(mika, step("train"))
    for _ in range(2):
        group.other.get(f"{mika.url}/downtime", 403)
        assert "Train FOR" not in group.other.page(downtime) + json.dumps(group.events(group.other))
        assert all("Train FOR" in reader.page(downtime) for reader in (group.player, group.gm))
        group.gm.call("post", f"{downtime}/resolve", {})


@pytest.mark.slow
def test_a_secret_spells_tries_reach_only_its_student_and_the_gm(group, mika, discord):
    group.gm.post(f"{group.url}/discord", {"url": ADDRESS})
    group.gm.post(f"{group.url}/nights/start")
    group.gm.post(f"{group.url}/spells", {"system": "cosmos", "name": "Xrite", "secret": True})
    downtime = open_downtime(group)
    line_up(mika, step("study", True, spell=allowed_to_study(mika, "Xrite")), step("train"))
    event = resolve(group, downtime, study=FAIL + PASS, train=[1, 1, 1])

    seen = read_by(group.other, event)
    assert [roll["name"] for roll in seen["rolls"]] == ["train"]
    assert [each["action"] for each in seen["result"]["steps"]] == ["cosmos/train"]
    send_all()
    assert "Mika trains, and FOR rises" in discord.text
    for text in (json.dumps(seen), recap(group), discord.text):
        assert "Xrite" not in text
        assert "Study" not in text
    assert "1 + 1" in account(mika)[0]["tries"][0]["working"][0]
    assert "Mika knows Xrite." in json.dumps(read_by(group.gm, event))


@pytest.mark.parametrize("visibility", ["hidden", "name-only"])
def test_an_npcs_tries_are_the_gms(group, mika, visibility):
    shade = Medium(group, name="Shade", visibility=visibility)
    downtime = open_downtime(group, characters=[mika.id, shade.id])
    assert (shade.id in group.player.get(downtime)["characters"]) == (visibility == "name-only")
    line_up(shade, step("train"), step("study-skill"), by=group.gm)
    seen = read_by(group.player, resolve(group, downtime))
    assert (seen["rolls"], seen["result"]["steps"]) == ([], [])
    assert "Shade" not in json.dumps(seen) + group.player.page(downtime)
    assert len(account(shade, by=group.gm)[0]["tries"]) == 1


@pytest.mark.slow
def test_a_spell_that_is_made_secret_afterwards_takes_its_lines_and_leaves_the_event(group, mika):
    group.gm.post(f"{group.url}/nights/start")
    downtime = open_downtime(group)
    spell = allowed_to_study(mika)
    line_up(mika, step("study", spell=spell))
    event = resolve(group, downtime, study=PASS)
    group.gm.patch(f"/spells/{spell}", {"secret": True})
    seen = read_by(group.other, event)
    assert DAMAGE not in json.dumps(seen)
    assert "6 + 6" not in json.dumps(seen)
    assert recap(group) == "## Downtime\n- A downtime of 45 days passes."


@pytest.mark.slow
def test_the_recap_has_the_results_even_of_a_downtime_between_nights(group, mika):
    group.gm.post(f"{group.url}/nights/start")
    recap(group)
    downtime = open_downtime(group)
    line_up(mika, step("study", True, spell=allowed_to_study(mika)), step("train"))
    resolve(group, downtime, study=FAIL + PASS, train=[6, 6, 6])
    group.gm.post(f"{group.url}/nights/start")
    assert recap(group).split("\n") == [
        "## Downtime",
        "- A downtime of 45 days passes.",
        "- Mika studies Damage 1 and learns it, after 2 tries.",
        "- Mika trains, and FOR stays as it was.",
    ]
    group.gm.post(f"{group.url}/nights/start")
    assert recap(group) == ""


def test_an_earlier_account_can_still_be_read(group, mika):
    first = open_downtime(group)
    line_up(mika, step("train"))
    resolve(group, first)
    open_downtime(group)
    assert account(mika) == []
    assert len(group.player.get(f"{mika.url}/downtime?downtime={first.split('/')[-1]}")["account"]) == 1
    assert f'href="{first}"' in group.player.page(f"{mika.url}/downtime")


@pytest.fixture
def file(group, mika):
    """A campaign's file with a resolved downtime, and steps with a spell and a teacher for an open one."""
    master, _ = teacher(group)
    spell = allowed_to_study(mika, instructor=3)
    for resolved in (True, False):
        downtime = open_downtime(group)
        line_up(mika, step("study", True, spell=spell), step("train", teacher=master.id))
        if resolved:
            resolve(group, downtime, study=FAIL + FAIL, train=[6, 6, 6])
    return json.loads(group.gm.call("get", f"{group.url}/export").getvalue())


@pytest.mark.slow
def test_downtimes_come_back_from_a_file_and_can_be_undone_there(group, mika, file):
    copy = f"/campaigns/{group.gm.post('/campaigns/import', file)['id']}"
    [twin] = [each for each in group.gm.get(f"{copy}/characters")["items"] if each["name"] == "Mika"]
    original, copied = (group.gm.get(f"/characters/{pk}/downtime")["steps"] for pk in (mika.id, twin["id"]))
    assert [each["chance"] for each in copied] == [each["chance"] for each in original]
    assert copied[1]["body"] != original[1]["body"]
    events = {
        each["kind"]: each
        for each in sorted(group.gm.get(f"{copy}/events?limit=100")["items"], key=lambda each: each["seq"])
    }
    for kind in ("line-up", "open-downtime", "resolve-downtime"):
        group.gm.post(f"/events/{events[kind]['id']}/undo")
    assert [each["status"] for each in group.gm.get(f"{copy}/downtimes")["items"]] == ["open"]
    assert group.gm.get(f"/characters/{twin['id']}/downtime")["steps"][0]["chance"] == "103/108"


@pytest.mark.slow
def test_a_damaged_downtime_is_refused_with_its_place(group, file):
    [resolved, _] = file["features"]["downtimes"]["states"].values()
    [lined_up] = file["features"]["line_ups"]["states"].values()
    faults = [
        (resolved, "days", 10**6),
        (resolved, "status", "open"),
        (resolved, "characters", []),
        (resolved["accounts"][0]["steps"][0]["tries"][0], "start", 44),
        (lined_up["steps"][0], "action", "cosmos/cast"),
        (lined_up["steps"][0], "body", {"spell": [1]}),
        (lined_up["steps"][1], "body", {"instructor": -1}),
    ]
    for holder, name, bad in faults:
        good, holder[name] = holder[name], bad
        assert "features." in group.gm.post("/campaigns/import", file, 422)["message"], name
        holder[name] = good
