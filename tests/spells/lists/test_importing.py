"""Lists going in and out of a campaign, through the API and the page."""

import csv
import html
import io
import re
import weakref

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.errors import Conflict
from campaign.models import Event, Member, Receipt
from spells import entries, writing
from spells.lists import headings as list_files
from spells.lists import plan
from spells.lists.importing import Import
from spells.models import Spell
from tests.spells.lists.helpers import spells, upload


def send(group, content, query="system=sorcery", person=None, status=200, url=None):
    address = f"/api/v1{url or group.url}/spells/import?{query}"
    response = (person or group.gm).api.post(address, {"file": upload(content)})
    assert response.status_code == status, response.content.decode()
    return response.json()


def counts(answer):
    return answer["created"], answer["updated"], answer["unchanged"]


def export(group, person, system="sorcery", file="export.csv", url=None):
    response = person.call("get", f"{url or group.url}/spells/{file}?system={system}")
    assert response.status_code == 200
    return response.content


def spell(group, name):
    return group.gm.get(f"/spells/{group.spell(name)}")


def add(group, person, name, **fields):
    return person.post(f"{group.url}/spells", {"system": "sorcery", "name": name, **fields})


def test_importing_twice_is_harmless(group):
    content = "name,gp\nDart,2\nMinor Blast,4\nLure,3\n"
    assert counts(send(group, content)) == (1, 1, 1)
    events = group.events(group.gm)
    assert counts(send(group, content)) == (0, 0, 3)
    assert group.events(group.gm) == events
    assert (spell(group, "Dart")["status"], spell(group, "Minor Blast")["revision"]) == ("approved", 2)


def test_a_row_matches_by_name_and_changes_only_its_columns(group):
    before = spell(group, "Minor Blast")
    send(group, "name,gp\nminor  blast ,4\n")
    assert spell(group, "Minor Blast") == before | {"gp": 4, "revision": 2}


def test_an_empty_cell_resets_its_field_but_keeps_a_secret(group):
    add(group, group.gm, "Dart", pp=4, range_m=9, description="Quick.", secret=True)
    send(group, "name,pp,range,description,secret\nDart,,,,\n")
    dart = spell(group, "Dart")
    assert (dart["pp"], dart["range_m"], dart["description"], dart["secret"]) == (0, None, "", True)


def test_a_changed_spell_is_sorted_and_found_by_its_new_text(group):
    send(group, "name,gp,description\nLure,999,Smells of quince.\n")
    assert group.gm.get(f"{group.url}/spells?system=sorcery")["items"][-1]["name"] == "Lure"
    assert [s["name"] for s in group.player.get(f"{group.url}/spells?q=quince")["items"]] == ["Lure"]


def test_one_bad_cell_imports_nothing(group):
    before = export(group, group.gm)
    answer = send(group, "name,gp\nDart,2\nLure,9\nHush,lots\n", status=422)
    assert answer["message"].startswith("Nothing was imported. Row 4, column B (gp): “lots”")
    assert export(group, group.gm) == before


def test_a_failure_while_writing_leaves_nothing(group, monkeypatch):
    def fail(*args):
        raise Conflict("stale", "No.")

    before = export(group, group.gm)
    monkeypatch.setattr(writing, "note", fail)
    send(group, "name,gp\nDart,2\nLure,9\n", status=409)
    assert export(group, group.gm) == before


def test_an_import_is_one_event_for_the_gm_filed_under_its_spells(group):
    seen, before = group.events(group.player), Event.objects.count()
    send(group, "name,gp\nDart,2\nMinor Blast,4\nLure,3\n")
    event = Event.objects.latest("seq")
    assert Event.objects.count() == before + 1
    assert event.summary == "gm imports a spell list: 1 new spell and 1 changed."
    filed = Spell.objects.filter(key__in=event.mentions.filter(touched=True).values("subject"))
    assert sorted(filed.values_list("name_key", flat=True)) == ["dart", "minor blast"]
    assert group.events(group.player) == seen


def test_a_draft_or_archived_spell_of_the_same_name_is_left_alone(group):
    draft = add(group, group.player, "Dart", gp=7)
    group.gm.patch(f"/spells/{(lure := group.spell('Lure'))}", {"archived": True})
    assert counts(send(group, "name,gp\nDart,2\nLure,9\n")) == (2, 0, 0)
    assert group.player.get(f"/spells/{draft['id']}") == draft
    assert group.gm.get(f"/spells/{lure}")["gp"] == 3


def test_an_edit_made_while_the_file_is_read_is_kept(group):
    job = Import(
        Member.objects.get(user=group.gm.user), "sorcery", b"name,gp\nLure,9\nDart,2", list_files.Choices()
    )
    group.gm.patch(f"/spells/{group.spell('Lure')}", {"pp": 8})
    add(group, group.gm, "Dart")
    job.carry_out()
    assert (spell(group, "Lure")["gp"], spell(group, "Lure")["pp"], spell(group, "Dart")["gp"]) == (9, 8, 2)


def test_the_page_reads_the_file_outside_any_transaction(group, monkeypatch):
    depths, make = [], plan.make
    monkeypatch.setattr(plan, "make", lambda *a: depths.append(len(connection.atomic_blocks)) or make(*a))
    form = group.gm.page(f"{group.url}/lists/sorcery/import").partition("<main")[2]
    confirm(group, "name\nDart\n", form + preview(group, "name\nDart\n"))
    assert depths == [len(connection.atomic_blocks)] * 2


@pytest.mark.slow
def test_rows_are_written_in_bulk(group):
    for gp in (1, 2):
        with CaptureQueriesContext(connection) as queries:
            answer = send(group, "name,gp\n" + "".join(f"S{n},{gp}\n" for n in range(600)))
        assert answer["created" if gp == 1 else "updated"] == 600
        assert len(queries) < 60


def test_a_long_list_goes_out_and_in_again_with_few_spells_in_memory(group, monkeypatch):
    send(group, "name,gp\n" + "".join(f"Zap {n},1\n" for n in range(30)))
    loaded, most, read = weakref.WeakValueDictionary(), [], entries.read

    def watched(rows):
        found = read(rows)
        loaded.update({entry.id: entry for entry in found})
        most.append(len(loaded))
        return found

    monkeypatch.setattr(entries, "BATCH", 5)
    monkeypatch.setattr(entries, "read", watched)
    assert export(group, group.gm).count(b"Zap") == 30
    changes = "".join(f"New {n},3\nZap {n},{n % 2 + 1}\n" for n in range(30))
    assert counts(send(group, f"name,gp\n{changes}")) == (30, 15, 15)
    assert max(most) <= 10
    assert [spell(group, f"Zap {n}")["gp"] for n in (28, 29)] == [1, 2]


def test_the_api_previews_and_matches_columns(group):
    content, query = "Zauber;Kosten;pp\nBlitz;3;5\n", "system=sorcery&column=A:name&column=B:gp&column=C:"
    answer = send(group, content, f"{query}&preview=true")
    assert [each["field"] for each in answer["columns"]] == ["name", "gp", None]
    assert answer["warnings"] == ["Left out, as no field is matched to it: column C (pp)."]
    assert counts(answer) == counts(send(group, content, query)) == (1, 0, 0)
    assert (spell(group, "Blitz")["gp"], spell(group, "Blitz")["pp"]) == (3, 0)


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("", "system: Give one of"),
        ("system=chess", "system: Give one of"),
        ("system=bridge", "The Bridge Hack has no spell lists"),
        ("system=sorcery&column=A:colour", "no field called “colour”"),
        ("system=sorcery&column=F:gp", "nothing in a column F"),
        ("system=sorcery&sheet=Two", "no sheet called “Two”"),
        ("system=sorcery&encoding=rot13", "encoding: Give one of"),
    ],
)
def test_a_wrong_option_is_named(group, query, why):
    assert why in send(group, "name\nDart\n", query, status=422)["message"]


def test_only_the_gm_imports(group):
    send(group, "name\nDart\n", person=group.player, status=403)
    send(group, "name\nDart\n", person=group.outsider, status=404)
    group.player.page(f"{group.url}/lists/sorcery/import", 403)
    group.outsider.get(f"{group.url}/spells/export.csv?system=sorcery", 404)


@pytest.mark.slow
def test_a_list_may_be_larger_than_other_requests(group):
    rows = "".join(f"S{n},{'a' * 20_000}\n" for n in range(110))
    assert send(group, f"name,description\n{rows}")["created"] == 110
    assert "10 MB" in send(group, "name\n".ljust(11 * 1024 * 1024), status=413)["message"]


@pytest.mark.slow
@pytest.mark.parametrize("system", ["sorcery", "cosmos"])
@pytest.mark.parametrize("file", ["export.csv", "export.xlsx"])
def test_a_catalogue_moves_to_another_campaign_whole(group, system, file):
    def texts(url):
        listed = group.gm.get(f"{url}/spells?system={system}")["items"]
        return [each | {"id": 0, "revision": 0, "origin": ""} for each in listed]

    group.gm.post(f"{group.url}/spells", {"system": system, "name": "=Hush", "secret": True})
    group.gm.patch(f"/spells/{group.spell('Lure')}", {"secret": True})
    content = export(group, group.gm, f"{system}&secrets=true", file)
    assert counts(send(group, content, f"system={system}")) == (0, 0, len(texts(group.url)))
    other = f"/campaigns/{group.gm.post('/campaigns', {'name': 'Other'})['id']}"
    for each in group.gm.get(f"{other}/spells?system={system}")["items"][:3]:
        group.gm.delete(f"/spells/{each['id']}")
    assert send(group, content, f"system={system}", url=other)["warnings"] == []
    assert texts(other) == texts(group.url)


def test_an_export_holds_only_approved_spells_that_the_caller_can_see(group):
    add(group, group.gm, "Hidden", secret=True)
    add(group, group.other, "Drafted")
    add(group, group.player, "Mine")
    group.gm.patch(f"/spells/{group.spell('Lure')}", {"archived": True})
    everyone = {text.name for text in spells(export(group, group.player))}
    assert "Minor Blast" in everyone
    assert not everyone & {"Hidden", "Drafted", "Mine", "Lure"}
    assert {text.name for text in spells(export(group, group.player, file="export.xlsx"))} == everyone
    assert {text.name for text in spells(export(group, group.gm))} == everyone
    whole = export(group, group.gm, "sorcery&secrets=true")
    assert {text.name for text in spells(whole)} == everyone | {"Hidden"}


def test_a_template_has_the_exports_headings_and_no_spell(group):
    template = export(group, group.gm, file="template.csv")
    [headings] = csv.reader(io.StringIO(template.decode("utf-8-sig")))
    assert headings[:3] == ["name", "gp", "pp"]
    assert export(group, group.gm).startswith(template)
    assert counts(send(group, export(group, group.gm, file="template.xlsx"))) == (0, 0, 0)


def test_any_campaign_name_gives_a_sound_file_name(group):
    group.gm.patch(group.url, {"name": 'A/B: "C"?'})
    response = group.player.browser.get(f"{group.url}/lists/cosmos/spells.xlsx")
    assert (
        response["Content-Disposition"] == 'attachment; filename="Cosmos Force Science spells of A B C.xlsx"'
    )


def test_the_menu_offers_lists_only_where_they_work(group):
    assert "Import a spell list" in group.gm.page(f"{group.url}/spells?system=cosmos")
    players = group.player.page(f"{group.url}/spells?system=cosmos")
    assert "Export as CSV" in players
    assert "Import a spell list" not in players
    assert "Export as CSV" not in group.gm.page(f"{group.url}/spells?system=bridge")


def preview(group, content, status=200, **fields):
    return group.gm.submit(f"{group.url}/lists/sorcery/import", {"file": upload(content), **fields}, status)


def kept(page):
    """The hidden fields of a preview, and its confirming button."""
    pairs = re.findall(r'name="(digest|source|confirm|once)"\s+value="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in pairs}


def confirm(group, content, page, status=200):
    return preview(group, content, status, **kept(page))


def test_a_preview_changes_nothing_until_it_is_confirmed(group):
    content, before = "name,gp\n<b>Dart,2\nLure,9\n", export(group, group.gm)
    page = preview(group, content)
    assert "Import 1 new spell and 1 changed" in page
    assert "&lt;b&gt;Dart" in page
    assert export(group, group.gm) == before
    confirm(group, content, page)
    confirm(group, content, page)
    assert (spell(group, "Lure")["gp"], spell(group, "Lure")["revision"]) == (9, 2)


def test_what_was_not_previewed_is_not_imported(group):
    page = preview(group, "name,gp\nLure,9\n")
    assert "changed since the preview" in confirm(group, "name,gp\nLure,8\n", page, 409)
    group.gm.patch(f"/spells/{group.spell('Lure')}", {"gp": 5})
    again = confirm(group, "name,gp\nLure,9\n", page, 409)
    assert spell(group, "Lure")["gp"] == 5
    confirm(group, "name,gp\nLure,9\n", again)
    assert spell(group, "Lure")["gp"] == 9


def test_matches_made_for_one_file_are_not_applied_to_another(group):
    matched = kept(preview(group, "name,Kosten\nDart,4\n")) | {"column-B": "gp"}
    del matched["confirm"]
    assert "Level 4" in preview(group, "name,Kosten\nDart,4\n", **matched)
    assert "Level 1" in preview(group, "name,Seite\nDart,4\n", **matched)


def test_the_page_asks_for_a_file(group):
    assert "Choose the file" in group.gm.submit(f"{group.url}/lists/sorcery/import", status=422)


def test_an_import_with_a_key_reads_its_file_before_any_write_and_acts_once(group, monkeypatch):
    read, receipts = list_files.read, []
    monkeypatch.setattr(
        list_files, "read", lambda *given: receipts.append(Receipt.objects.count()) or read(*given)
    )
    address, key = f"/api/v1{group.url}/spells/import?system=sorcery", {"Idempotency-Key": "lantern"}
    first = group.gm.api.post(address, {"file": upload("name,gp\nLantern,2")}, headers=key).json()
    assert (counts(first), receipts) == ((1, 0, 0), [0])
    assert group.gm.api.post(address, {"file": upload("name,gp\nLantern,2")}, headers=key).json() == first
