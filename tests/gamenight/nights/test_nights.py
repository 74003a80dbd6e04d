"""Game nights: their headings, their recaps, undoing them, and their place in a campaign's file."""

import re

import pytest

from tests.characters.factories import at, damage, hero
from tests.html_parsing import filled_in, words_of
from tests.rolls import CRITICAL, FUMBLE, HIT


def start(group, **body):
    return group.gm.post(f"{group.url}/nights/start", body, 200)


def end(group, **body):
    return group.gm.post(f"{group.url}/nights/end", body, 200)


def roll(group, label):
    group.gm.post(f"{group.url}/roll", {"label": label})


def test_one_night_runs_at_a_time(group):
    assert group.gm.post(f"{group.url}/nights/end", status=409)["code"] == "no-night"
    first = start(group, title="The ford")
    assert (first["number"], first["title"], first["ended"]) == (1, "The ford", None)
    assert group.gm.post(f"{group.url}/nights/start", status=409)["code"] == "night-running"
    assert end(group)["id"] == first["id"]
    assert start(group)["event"]["summary"] == "gm starts night 2."
    assert [each["number"] for each in group.player.get(f"{group.url}/nights")["items"]] == [1, 2]


def test_a_campaign_has_only_so_many_nights(group, monkeypatch):
    monkeypatch.setattr("gamenight.nights.actions.MOST_NIGHTS", 1)
    start(group)
    end(group)
    assert group.gm.post(f"{group.url}/nights/start", status=422)["code"] == "too-many-nights"


def test_the_log_has_a_heading_above_each_nights_events_even_when_filtered(group):
    roll(group, "Before")
    start(group, title="The ford")
    roll(group, "During")
    end(group)
    roll(group, "Between")
    start(group)
    roll(group, "Later")
    page = words_of(group.player.page(f"{group.url}/log?kind=roll"))
    found = re.findall(r"Night \d(?:: The ford)?|Between games|(?<=for )[A-Z]\w+", page)
    assert found == [
        "Night 2",
        "Later",
        "Between games",
        "Between",
        "Night 1: The ford",
        "During",
        "Between games",
        "Before",
    ]


@pytest.mark.slow
def test_the_draft_has_what_every_player_saw_that_night(group):
    gm, mika = group.gm, hero(group, group.player, "*Mika*")
    lurker = hero(group, gm, "Lurker", visibility="hidden")
    damage(group, gm, mika, rolls=CRITICAL)
    start(group)
    damage(group, gm, mika, rolls=HIT)
    damage(group, gm, lurker, rolls=CRITICAL)
    damage(group, gm, mika, rolls=CRITICAL, secret=True)
    gm.post(f"/events/{damage(group, gm, mika, rolls=CRITICAL)['event']['id']}/undo")
    fumble = damage(group, gm, mika, rolls=FUMBLE | {"fumble": [3, 4]})["event"]["summary"]
    for spell, verdict in (("Lure", "approve"), ("Anime Leap", "reject")):
        asked = group.player.post(f"{mika}/sorcery/learn", {"spell": group.spell(spell), "pay": "gp"})
        gm.post(f"/requests/{asked['event']['result']['request']}/{verdict}")
    gm.post(f"{mika}/cosmos/learn", {"spell": group.spell("Force Shield 1"), "method": "known"})
    gm.post(f"{mika}/cosmos/learn", {"spell": group.spell("Counter Force"), "method": "school"})
    gm.post(f"{group.url}/award-gp", {"amount": 2, "characters": [at(mika)["character"]]})
    gm.post(f"{mika}/requests", {"kind": "gp", "amount": 3})
    assert end(group)["recap"].splitlines() == [
        "## Criticals and fumbles",
        "- " + fumble.replace("*", r"\*"),
        "",
        "## The fallen",
        r"- \*Mika\* is knocked out.",
        "",
        "## Spells learned",
        r"- \*Mika\* learns Lure and Force Shield 1.",
        "",
        "## Awards",
        r"- gm awards 2 GP to \*Mika\*.",
        r"- \*Mika\* gets 3 GP.",
    ]


@pytest.mark.slow
def test_a_studied_spell_and_a_critical_check_are_each_mentioned_once(group):
    gm, mika, spell = group.gm, hero(group, group.player), group.spell("Force Shield 1")
    start(group)
    gm.post(f"{mika}/cosmos/learn", {"spell": spell, "method": "school"})
    gm.post(f"{mika}/cosmos/study", {"spell": spell, "rolls": {"study": [6, 6]}})
    card = gm.get(mika)["bridge"]["attributes"]["int"]
    gm.post(f"{mika}/bridge/check", {"attribute": "int", "rolls": {"draw": [card]}})
    assert [line for line in end(group)["recap"].splitlines() if line.startswith("-")] == [
        "- Mika checks INT: a critical success.",
        "- Mika studies Force Shield 1 and learns it.",
    ]


def test_a_plans_spells_are_mentioned_unless_they_were_struck_out(group):
    mika = hero(group, group.player)
    start(group)
    bodies = [{"spell": group.spell(name), "pay": "gp"} for name in ("Lure", "Anime Leap")]
    steps = [{"action": "sorcery/learn", "body": body} for body in bodies]
    sent = group.player.post(f"{mika}/plan/submit", {"steps": steps})["event"]["result"]["request"]
    group.gm.post(f"/requests/{sent}/approve", {"strike": [1]})
    assert end(group)["recap"] == "## Spells learned\n- Mika learns Anime Leap."


@pytest.mark.slow
def test_the_fights_that_were_fought_are_mentioned_with_their_rounds(group):
    gm = group.gm
    ford, _, tower = (
        f"/fights/{gm.post(f'{group.url}/fights', {'name': name, 'fighters': [{'name': 'Imp'}]})['id']}"
        for name in ("The ford", "The trap", "The tower")
    )
    start(group)
    for step in (f"{ford}/start", f"{ford}/next", f"{ford}/end", f"{tower}/start"):
        gm.post(step)
    assert end(group)["recap"] == "## Fights\n- The ford, over in 2 rounds.\n- The tower, not over yet."


@pytest.mark.slow
def test_an_untouched_draft_drops_whoever_was_hidden_before_it_is_published(group):
    spy = hero(group, group.gm, "Spy", visibility="open")
    start(group)
    damage(group, group.gm, spy, rolls=CRITICAL)
    night = end(group)
    assert "Spy" in night["recap"]
    group.gm.patch(spy, {"visibility": "hidden"})
    assert group.gm.patch(f"/nights/{night['id']}", {"published": True})["recap"] == ""


def test_what_the_gm_jots_during_the_night_stays_above_the_draft(group):
    mika = hero(group, group.player)
    start(group, recap="The bridge fell.")
    group.gm.post(f"{mika}/requests", {"kind": "gp", "amount": 3})
    assert end(group)["recap"] == "The bridge fell.\n\n## Awards\n- Mika gets 3 GP."


def test_a_recap_reaches_players_only_while_it_is_published(group):
    start(group)
    night = f"/nights/{end(group, recap='The **wyrm** woke.')['id']}"

    def seen():
        return [
            group.player.get(night)["recap"] != "",
            group.player.get(f"{group.url}/nights?q=WYRM")["count"] == 1,
            "In the recaps" in group.player.page(f"{group.url}/notes?q=wyrm"),
            "<strong>wyrm</strong>" in group.player.page(group.url),
            group.player.call("get", f"{night}/recap.pdf").status_code == 200,
        ]

    assert not any(seen())
    published = group.gm.patch(night, {"published": True})
    assert all(seen())
    assert group.events(group.player)[-1]["summary"] == "gm publishes the recap of night 1."
    group.gm.patch(night, {"recap": "Old", "version": published["version"] - 1}, 409)
    group.gm.post(f"/events/{published['event']['id']}/undo")
    assert not any(seen())
    assert group.gm.get(night)["version"] == published["version"] + 1


@pytest.mark.slow
def test_the_gm_ends_the_night_and_publishes_from_the_pages(group):
    assert "Start the night" in group.gm.page(f"{group.url}/screen")
    group.gm.submit(f"{group.url}/nights/start")
    assert "End the night" in group.gm.page(f"{group.url}/screen")
    editor = group.gm.browser.post(f"{group.url}/nights/end").url
    form = filled_in(group.gm.page(editor)) | {"title": "Ash", "recap": "We won.", "published": "on"}
    assert group.gm.browser.post(editor, form).status_code == 302
    assert "Night 1: Ash All nights We won." in words_of(group.player.page(group.url))


def test_a_gm_is_warned_if_the_recap_was_published_while_they_wrote(group):
    start(group)
    night = f"/nights/{end(group, recap='We won.')['id']}"
    form = filled_in(group.gm.page(f"{night}/edit"))
    group.gm.patch(night, {"published": True})
    answer = group.gm.browser.post(f"{night}/edit", form | {"recap": "We won. It was a trap."})
    assert (answer.status_code, "more people" in answer.text, "a trap" in answer.text) == (409, True, True)
    assert group.player.get(night)["recap"] == "We won."


def test_publishing_text_that_other_editors_hide_asks_first(group):
    start(group)
    recap = "We won. %%For now.%%"
    group.gm.post(f"{group.url}/nights/end", {"recap": recap, "published": True}, 422)
    night = f"/nights/{end(group, recap=recap)['id']}"
    assert group.gm.patch(night, {"published": True}, 422)["code"] == "hidden-text"
    group.gm.patch(night, {"published": True, "hidden_text": "cut"})
    assert group.player.get(night)["recap"] == "We won."


@pytest.mark.slow
@pytest.mark.parametrize("how", ["undo", "undo-back"])
def test_undoing_the_end_of_a_night_keeps_the_recap_that_was_written(group, how):
    mika = hero(group, group.player)
    start(group)
    damage(group, group.gm, mika, rolls=CRITICAL)
    ended = end(group)
    night, written = f"/nights/{ended['id']}", f"We crossed.\n\n{ended['recap']}"
    assert "Mika" in written
    group.gm.patch(night, {"title": "The ford", "recap": written})
    group.gm.post(f"/events/{ended['event']['id']}/{how}")
    reopened = group.gm.get(night)
    assert (reopened["ended"], reopened["title"], reopened["recap"]) == (None, "The ford", written)
    assert end(group)["recap"] == written


def test_the_start_of_a_night_isnt_undone_with_a_recap_in_it(group):
    started = start(group)
    night, undo = f"/nights/{started['id']}", f"/events/{started['event']['id']}/undo"
    group.gm.patch(night, {"recap": "Jotted down."})
    for route in (undo, f"{undo}-back"):
        assert "would be lost" in group.gm.post(route, status=409)["message"]
    group.gm.patch(night, {"recap": ""})
    group.gm.post(undo)
    group.gm.get(night, 404)


def test_between_games_the_party_page_opens_with_a_link_to_the_recap(group):
    start(group)
    end(group, title="Ash", recap="We won.", published=True)
    assert "Last time: Night 1: Ash" in words_of(group.player.page(group.url))
    start(group)
    assert "Last time" not in group.player.page(group.url)


def test_undo_reopens_a_night_unless_another_has_begun(group):
    first_start = start(group)["event"]["id"]
    first_end = end(group)["event"]["id"]
    second_start = start(group)["event"]["id"]
    assert group.gm.post(f"/events/{first_end}/undo", status=409)["code"] == "later-action"
    group.gm.post(f"/events/{second_start}/undo")
    group.gm.post(f"/events/{first_end}/undo")
    assert [each["ended"] for each in group.gm.get(f"{group.url}/nights")["items"]] == [None]
    group.gm.post(f"/events/{first_start}/undo")
    assert start(group)["number"] == 1


@pytest.mark.slow
def test_a_running_night_goes_on_in_an_imported_campaign(group):
    start(group)
    end(group, recap="One", published=True)
    start(group)
    file = group.gm.get(f"{group.url}/export")
    new = f"/campaigns/{group.gm.post('/campaigns/import', file)['id']}"
    assert group.gm.get(f"{new}/export") == file
    assert group.gm.post(f"{new}/nights/end")["number"] == 2


@pytest.mark.parametrize(
    "fault", [{"number": 3}, {"last_seq": None}, {"title": "x" * 121}, {"version": 10**20}]
)
def test_a_damaged_night_is_refused(group, fault):
    start(group)
    end(group)
    file = group.gm.get(f"{group.url}/export")
    [night] = file["features"]["nights"]["states"].values()
    night.update(fault)
    assert "features.nights" in group.gm.post("/campaigns/import", file, 422)["message"]


@pytest.mark.slow
def test_the_draft_tells_who_fell_and_what_was_raised(group):
    mika, rin = hero(group, group.player), hero(group, group.other, "Rin")
    witch = hero(group, group.gm, "Witch", visibility="name-only")
    start(group)
    group.gm.patch(rin, {"cosmos": {"for_max": 20}})
    asked = group.player.post(f"{mika}/requests", {"kind": "raise", "sorcery": {"hp_max": 25}})
    group.gm.post(f"/requests/{asked['request']['id']}/approve")
    damage(group, group.gm, witch, target=at(rin), rolls={**HIT, "matrix": [1, 1], "damage": [6]})
    group.gm.post(f"{rin}/cosmos/damage", {"amount": 1})
    for who in (mika, witch):
        group.gm.post(f"{who}/sorcery/damage", {"amount": 25})
    group.gm.post(f"{mika}/bridge/damage", {"amount": 52})
    undone = group.gm.post(f"{rin}/bridge/damage", {"amount": 52})
    group.gm.post(f"/events/{undone['event']['id']}/undo")
    assert end(group)["recap"].splitlines() == [
        "## The fallen",
        "- Rin is knocked out.",
        "- Mika is knocked out.",
        "- Mika is exhausted.",
        "",
        "## Growth",
        "- Rin raises Maximum FOR from 9 to 20.",
        "- Mika gets a raise of Maximum HP from 20 to 25.",
    ]
