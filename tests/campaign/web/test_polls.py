from django.test import Client


def poll(table, browser, after):
    return browser.get(f"{table.url}/pulse?after={after}", headers={"HX-Request": "true"})


def caught_up(table, person):
    return poll(table, person.browser, 0).json()["seq"]


def test_a_poll_reads_only_its_session_account_and_member_until_something_changes(
    table, django_assert_num_queries
):
    seq = caught_up(table, table.player)
    with django_assert_num_queries(3):
        answer = poll(table, table.player.browser, seq)
    assert (answer.status_code, answer["Cache-Control"]) == (204, "no-store")
    table.character(table.other)
    assert poll(table, table.player.browser, seq).json()["seq"] == seq + 1


def test_a_page_that_is_behind_catches_up_though_another_tab_is_current(table):
    table.character(table.other)
    seq = caught_up(table, table.player)
    assert poll(table, table.player.browser, seq - 1).json()["seq"] == seq


def test_one_persons_poll_answers_for_nobody_else(table):
    seq = caught_up(table, table.player)
    assert poll(table, table.outsider.browser, seq).status_code == 404
    assert poll(table, Client(), seq).status_code == 401


def test_someone_who_was_removed_is_told_at_once(table):
    seq = caught_up(table, table.player)
    table.gm.submit(f"{table.url}/people/{table.player.user.pk}/remove")
    assert [poll(table, table.player.browser, after).status_code for after in (seq, seq + 1)] == [404, 404]


def test_an_idle_page_learns_at_once_that_its_password_was_changed(table):
    seq = caught_up(table, table.player)
    table.player.user.set_password("something else entirely")
    table.player.user.save()
    assert poll(table, table.player.browser, seq).status_code == 401
