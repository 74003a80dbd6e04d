"""Notes: who reads them, searching, editing at the same time, undo, print and files."""

import io

import pytest
from django.db import connection
from pypdf import PdfReader

from campaign import merging
from tests.html_parsing import filled_in


def write(group, person, title="Clues", **fields):
    return f"/notes/{person.post(f'{group.url}/notes', {'title': title, **fields}, 200)['id']}"


def titles(group, person, query=""):
    return [note["title"] for note in person.get(f"{group.url}/notes{query}")["items"]]


def logged(group, person):
    return [event["summary"] for event in group.events(person) if event["kind"] == "note"]


def undo_last(group, person, status=200):
    event = [each for each in group.events(person) if each["kind"] == "note" and each["status"] == "done"][-1]
    return person.post(f"/events/{event['id']}/undo", status=status)


def test_each_audience_has_its_readers_in_lists_searches_and_the_log(group):
    write(group, group.gm, "Map", audience="everyone", text="The Château")
    plot = write(group, group.gm, "Plot", text="chateau burns")
    diary = write(group, group.player, "Diary", text="I hid in the CHATEAU")
    readers = {group.gm: ["Map", "Plot", "Diary"], group.player: ["Map", "Diary"], group.other: ["Map"]}
    for person, expected in readers.items():
        assert titles(group, person) == titles(group, person, "?q=chateau") == expected
        assert [line.split("“")[1][:-2] for line in logged(group, person)] == expected
    assert titles(group, group.gm, "?q=burns+plot") == ["Plot"]
    for note in (plot, diary):
        assert group.other.get(note, 404) == group.other.get("/notes/999999", 404)
        group.other.patch(note, {"text": "x"}, 404)
        group.other.delete(note, 404)
    group.player.post(f"{group.url}/notes", {"audience": "gms"}, 403)
    group.player.patch(diary, {"audience": "gms"}, 403)


def test_anyone_edits_a_shared_note_but_only_its_author_or_a_gm_controls_it(group):
    note = write(group, group.player, audience="everyone")
    assert group.other.patch(note, {"text": "A key", "audience": "everyone"})["text"] == "A key"
    group.other.patch(note, {"audience": "private"}, 403)
    group.other.patch(note, {"author": group.other.user.pk}, 403)
    group.other.delete(note, 403)
    group.player.patch(note, {"audience": "private"})
    assert titles(group, group.other) == logged(group, group.other) == []


def test_undoing_the_sharing_of_a_note_leaves_no_trace_of_it(group):
    note = write(group, group.gm, "Plot")
    group.gm.patch(note, {"audience": "everyone"})
    group.gm.patch(note, {"text": "More"})
    undo_last(group, group.gm)
    undo_last(group, group.gm)
    assert "Plot" not in str(group.events(group.player))


def test_an_outdated_version_is_refused_even_after_an_undo(group):
    note = write(group, group.player, text="One")
    first = group.player.get(note)["version"]
    second = group.player.patch(note, {"text": "Two", "version": first})["version"]
    assert group.gm.patch(note, {"text": "Three", "version": first}, 409)["code"] == "changed"
    undo_last(group, group.player)
    assert group.player.get(note)["text"] == "One"
    group.gm.patch(note, {"text": "Three"})
    group.player.patch(note, {"text": "Four", "version": second}, 409)
    group.player.patch(note, {"text": "Three", "version": second}, 409)


def test_two_open_editors_lose_nothing(group):
    note = write(group, group.gm, text="Door\n\nKey", audience="everyone")
    editor = f"{note}/edit"
    forms = {person: filled_in(person.page(editor)) for person in (group.gm, group.player, group.other)}

    def save(person, **typed):
        return person.browser.post(editor, forms[person] | typed)

    assert save(group.gm, title="Hints", text="Red door\r\n\r\nKey").status_code == 302
    assert save(group.player, text="Door\r\n\r\nKey\r\nRope").status_code == 302
    assert (group.gm.get(note)["title"], group.gm.get(note)["text"]) == ("Hints", "Red door\n\nKey\nRope")

    clash = save(group.other, text="Oak door\r\n\r\nKey")
    assert clash.status_code == 409
    assert group.gm.get(note)["text"] == "Red door\n\nKey\nRope"
    forms[group.other] = filled_in(clash.content.decode())
    assert save(group.other).status_code == 302
    assert (group.gm.get(note)["title"], group.gm.get(note)["text"]) == (
        "Hints",
        "Red door\nOak door\n\nKey\nRope",
    )


@pytest.mark.parametrize(
    ("before", "after", "status"),
    [
        ("gms", "everyone", 409),
        ("private", "everyone", 409),
        ("gms", "private", 409),
        ("everyone", "gms", 302),
    ],
)
def test_a_writer_is_warned_if_the_note_has_gained_readers_meanwhile(group, before, after, status):
    note = write(group, group.player, text="Door")
    group.gm.patch(note, {"audience": before})
    form = filled_in(group.gm.page(f"{note}/edit"))
    group.gm.patch(note, {"audience": after})
    answer = group.gm.browser.post(f"{note}/edit", form | {"text": "Door\r\nTrap"})
    assert answer.status_code == status
    if status == 409:
        assert group.player.get(note)["text"] == "Door"
        assert group.gm.browser.post(f"{note}/edit", filled_in(answer.text)).status_code == 302
    assert (group.gm.get(note)["text"], group.gm.get(note)["audience"]) == ("Door\nTrap", after)


def test_a_save_to_a_note_that_has_gone_hands_back_what_was_typed(group):
    note = write(group, group.gm, text="Door", audience="everyone")
    form = filled_in(group.player.page(f"{note}/edit"))
    group.gm.delete(note, 204)
    answer = group.player.browser.post(f"{note}/edit", form | {"text": "Rope"})
    assert (answer.status_code, "Rope" in answer.text, "Door" in answer.text) == (404, True, False)


def test_a_removed_note_comes_back_by_undo_or_by_hand(group):
    note = write(group, group.player, audience="everyone")
    for bring_back in (lambda: undo_last(group, group.player), lambda: group.player.post(f"{note}/restore")):
        group.player.delete(note, 204)
        group.player.get(note, 404)
        assert titles(group, group.player, "?archived=true") == ["Clues"]
        assert titles(group, group.other, "?archived=true") == []
        group.other.post(f"{note}/restore", status=404)
        bring_back()
        assert group.other.get(note)["author"] == group.player.user.pk


def test_a_player_with_too_many_notes_keeps_what_was_typed_and_stops_nobody_else(group, monkeypatch):
    monkeypatch.setattr("rulebook.limits.PLAYERS_NOTES", 2)
    monkeypatch.setattr("rulebook.limits.GMS_NOTES", 1)
    for person in (group.player, group.player, group.other, group.gm):
        write(group, person)
    page = group.player.submit(
        f"{group.url}/notes/new", {"title": "A", "text": "Kept", "audience": "private"}, 422
    )
    assert "A player can have at most 2 notes" in page
    assert "Kept</textarea>" in page
    assert "at most 1 notes" in group.gm.post(f"{group.url}/notes", status=422)["message"]


def test_two_new_titles_clash(group):
    note = write(group, group.gm, audience="everyone")
    form = filled_in(group.player.page(f"{note}/edit"))
    group.gm.patch(note, {"title": "Hints"})
    again = group.player.submit(f"{note}/edit", form | {"title": "Leads"}, 409)
    assert "Title: they changed it to “Hints”" in again
    assert (filled_in(again)["title"], group.gm.get(note)["title"]) == (["Leads"], "Hints")


def test_a_note_made_private_meanwhile_stays_private(group):
    note = write(group, group.player, audience="everyone")
    form = filled_in(group.gm.page(f"{note}/edit"))
    group.player.patch(note, {"audience": "private"})
    group.gm.submit(f"{note}/edit", form | {"text": "More"})
    group.other.get(note, 404)
    assert group.player.get(note)["text"] == "More"


def test_editing_the_note_of_someone_who_has_left_changes_no_reader(group):
    note = write(group, group.other, "Diary")
    group.gm.delete(f"{group.url}/members/{group.other.user.pk}")
    page = group.gm.page(f"{note}/edit")
    assert "other, who has left" in page
    group.gm.submit(f"{note}/edit", filled_in(page) | {"text": "Read and noted."})
    saved = group.gm.get(note)
    assert (saved["text"], saved["author"], saved["written_by"]) == (
        "Read and noted.",
        group.other.user.pk,
        "other",
    )


def test_undoing_the_writing_of_a_note_keeps_it_among_the_removed(group):
    note = write(group, group.player, text="An hour’s work")
    undo_last(group, group.player)
    group.player.get(note, 404)
    assert group.player.post(f"{note}/restore")["text"] == "An hour’s work"


@pytest.mark.parametrize("hidden", ["%%the mayor lies%%", "<!-- the mayor\nlies -->", "%%\nthe mayor lies"])
@pytest.mark.parametrize("choice", ["cut", "keep"])
def test_sharing_text_that_other_editors_hide_asks_first(group, hidden, choice):
    text = f"Ask the mayor. {hidden}"
    assert (
        group.gm.post(f"{group.url}/notes", {"text": text, "audience": "everyone"}, 422)["code"]
        == "hidden-text"
    )
    note = write(group, group.gm, text=text)
    form = filled_in(group.gm.page(f"{note}/edit")) | {"audience": "everyone"}
    asked = group.gm.submit(f"{note}/edit", form, 422)
    assert "Players would read" in asked
    group.player.get(note, 404)
    group.gm.submit(f"{note}/edit", filled_in(asked) | {"hidden_text": choice})
    assert group.player.get(note)["text"] == {"cut": "Ask the mayor.", "keep": text}[choice]
    # What players have read already isn't asked about again.
    group.player.patch(note, {"text": f"Today: {group.player.get(note)['text']}"})


def test_hidden_text_is_asked_about_in_a_note_that_one_player_reads(group):
    diary, plot = (
        write(group, group.player, text="%%mine%%"),
        write(group, group.gm, text="%%the mayor lies%%"),
    )
    group.gm.patch(diary, {"text": "%%mine%% %%they are wrong%%"}, 422)
    group.gm.patch(plot, {"audience": "private", "author": group.player.user.pk}, 422)
    assert group.gm.patch(diary, {"text": "%%mine%% %%no%%", "hidden_text": "cut"})["text"] == "%%mine%%"


def test_a_merge_is_made_before_any_lock_is_taken(group, monkeypatch):
    note = write(group, group.gm, text="a\nb\nc", audience="everyone")
    form = filled_in(group.player.page(f"{note}/edit")) | {"once": "key", "text": "A\nb\nc"}
    group.gm.patch(note, {"text": "a\nb\nC"})
    usual, depths, merge = len(connection.atomic_blocks), [], merging.merge

    def merge_while_another_saves(*texts):
        depths.append(len(connection.atomic_blocks))
        group.other.patch(note, {"text": "a\nb\nC\nd"})
        return merge(*texts)

    monkeypatch.setattr(merging, "merge", merge_while_another_saves)
    for _ in range(2):
        group.player.submit(f"{note}/edit", form)
        assert group.gm.get(note)["text"] == "A\nb\nC\nd"
        monkeypatch.undo()
    assert depths == [usual, usual]


def test_markdown_is_drawn_in_print_and_nothing_else_is_markup(group):
    text = "# Doors\n1. **Red** #panic() $x$ <b>\n> [map](https://a.test/m)\n\n---\n```\n@a\n```\n-\n#"
    note = write(group, group.gm, text=text)
    [page] = PdfReader(io.BytesIO(group.gm.call("get", f"{note}/note.pdf").content)).pages
    assert "Doors1.Red#panic()$x$<b>map@a" in "".join(page.extract_text().split())
    assert [link.get_object()["/A"]["/URI"] for link in page.annotations] == ["https://a.test/m"]


@pytest.mark.slow
def test_an_imported_private_note_waits_for_the_gm_to_hand_it_over(group):
    write(group, group.player, "Diary")
    file = group.gm.get(f"{group.url}/export")
    new = group.gm.post("/campaigns/import", file)["id"]
    assert group.gm.get(f"/campaigns/{new}/export") == file
    group.player.user.seats.create(campaign_id=new)
    [note] = group.gm.get(f"/campaigns/{new}/notes")["items"]
    assert (note["author"], note["written_by"]) == (None, "player")
    address = f"/notes/{note['id']}"
    group.player.get(address, 404)
    group.gm.patch(address, {"author": group.other.user.pk}, 404)
    form = filled_in(group.gm.page(f"{address}/edit")) | {"author": group.player.user.pk}
    assert group.gm.browser.post(f"{address}/edit", form).status_code == 302
    assert group.player.get(address)["title"] == "Diary"


@pytest.mark.slow
@pytest.mark.parametrize("fault", [{"audience": "all"}, {"title": ""}, {"version": -1}])
def test_a_damaged_note_is_refused(group, fault):
    write(group, group.gm)
    file = group.gm.get(f"{group.url}/export")
    [note] = file["features"]["notes"]["states"].values()
    note.update(fault)
    assert "features.notes" in group.gm.post("/campaigns/import", file, 422)["message"]


def test_hidden_text_in_a_title_is_asked_about_too(group):
    shared = {"title": "Mayor %%liar%%", "audience": "everyone"}
    assert group.gm.post(f"{group.url}/notes", shared, 422)["code"] == "hidden-text"
    assert group.gm.post(f"{group.url}/notes", shared | {"hidden_text": "cut"})["title"] == "Mayor"
    plot = write(group, group.gm, title="%%liar%%")
    assert group.gm.patch(plot, {"audience": "everyone", "hidden_text": "cut"})["title"] == "Untitled"
    assert "liar" not in str(group.events(group.player))
