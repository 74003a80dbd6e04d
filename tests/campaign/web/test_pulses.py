import re

from django.test import Client


def poll(group, browser, after):
    return browser.get(f"{group.url}/pulse?after={after}", headers={"HX-Request": "true"})


def caught_up(group, person):
    return poll(group, person.browser, 0).json()["seq"]


def test_a_pulse_is_empty_until_something_changes(group):
    seq = caught_up(group, group.player)
    answer = poll(group, group.player.browser, seq)
    assert (answer.status_code, answer["Cache-Control"]) == (204, "no-store")
    group.character(group.other)
    assert poll(group, group.player.browser, seq).json()["seq"] == seq + 1


def test_a_page_that_is_behind_catches_up_though_another_tab_is_current(group):
    group.character(group.other)
    seq = caught_up(group, group.player)
    assert poll(group, group.player.browser, seq - 1).json()["seq"] == seq


def test_one_persons_poll_answers_for_nobody_else(group):
    seq = caught_up(group, group.player)
    assert poll(group, group.outsider.browser, seq).status_code == 404
    assert poll(group, Client(), seq).status_code == 401


def test_someone_who_was_removed_is_told_at_once(group):
    seq = caught_up(group, group.player)
    group.gm.submit(f"{group.url}/people/{group.player.user.pk}/remove")
    assert [poll(group, group.player.browser, after).status_code for after in (seq, seq + 1)] == [404, 404]


def test_an_idle_page_learns_at_once_that_its_password_was_changed(group):
    seq = caught_up(group, group.player)
    group.player.user.set_password("something else entirely")
    group.player.user.save()
    assert poll(group, group.player.browser, seq).status_code == 401


def test_signing_out_moves_the_seq_of_the_accounts_campaigns_and_logs_nothing(group):
    group.character(group.other)
    seq, events = caught_up(group, group.gm), group.events(group.gm)
    group.outsider.browser.post("/logout")
    assert poll(group, group.gm.browser, seq).status_code == 204
    group.player.browser.post("/logout")
    assert poll(group, group.gm.browser, seq).json() == {"seq": seq + 1, "news": []}
    assert group.events(group.gm) == events


def test_a_refresh_has_the_live_parts_without_the_frame_and_leaves_a_message_for_the_next_page(group):
    sheet, browser = group.character(group.player, sorcery={}), group.player.browser
    browser.post("/logout")
    browser.cookies["sessionid"] = group.gm.browser.cookies["sessionid"].value
    refresh = browser.get(sheet, headers={"Live-Refresh": "true"}).content.decode()
    whole = browser.get(sheet).content.decode()
    live = re.compile(r'id="([\w-]+)"[^>]* data-live')
    assert "sheet" in live.findall(refresh)
    assert live.findall(refresh) == live.findall(whole)
    for frame in ("You are signed out.", "<link", 'aria-label="Menu"'):
        assert (frame in whole, frame in refresh) == (True, False)


def test_a_page_with_no_live_content_refreshes_only_its_frame(group):
    editor = f"{group.url}/spells/cosmos/new"
    assert 'name="description"' in group.player.page(editor)
    refresh = group.player.browser.get(editor, headers={"Live-Refresh": "frame"}).content.decode()
    assert "<form" not in refresh
    assert re.findall(r'id="([\w-]+)"[^>]* data-live', refresh) == [
        "main-nav",
        "campaign-menu",
        "calls",
        "turn",
    ]
