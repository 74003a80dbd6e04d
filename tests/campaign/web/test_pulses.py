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
