"""Lists going in and out of a campaign, through the API and the page."""

import csv
import html
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.errors import Conflict
from campaign.models import Event, Member, Receipt
from spells import writing
from spells.lists import headings as tables
from spells.lists import plan
from spells.lists.importing import Import
from spells.models import Spell
from tests.spells.lists.files import spells, upload


def send(table, content, query="system=sorcery", person=None, status=200, url=None):
    address = f"/api/v1{url or table.url}/spells/import?{query}"
    response = (person or table.gm).api.post(address, {"file": upload(content)})
    assert response.status_code == status, response.content.decode()
    return response.json()


def counts(answer):
    return answer["created"], answer["updated"], answer["unchanged"]


def export(table, person, system="sorcery", file="export.csv", url=None):
    response = person.call("get", f"{url or table.url}/spells/{file}?system={system}")
    assert response.status_code == 200
    return response.content


def spell(table, name):
    return table.gm.get(f"/spells/{table.spell(name)}")


def add(table, person, name, **fields):
    return person.post(f"{table.url}/spells", {"system": "sorcery", "name": name, **fields})


def test_importing_twice_is_harmless(table):
    content = "name,gp\nDart,2\nMinor Blast,4\nLure,3\n"
    assert counts(send(table, content)) == (1, 1, 1)
    events = table.events(table.gm)
    assert counts(send(table, content)) == (0, 0, 3)
    assert table.events(table.gm) == events
    assert (spell(table, "Dart")["status"], spell(table, "Minor Blast")["revision"]) == ("approved", 2)


def test_a_row_matches_by_name_and_changes_only_its_columns(table):
    before = spell(table, "Minor Blast")
    send(table, "name,gp\nminor  blast ,4\n")
    assert spell(table, "Minor Blast") == before | {"gp": 4, "revision": 2}


def test_an_empty_cell_resets_its_field_but_keeps_a_secret(table):
    add(table, table.gm, "Dart", pp=4, range_m=9, description="Quick.", secret=True)
    send(table, "name,pp,range,description,secret\nDart,,,,\n")
    dart = spell(table, "Dart")
    assert (dart["pp"], dart["range_m"], dart["description"], dart["secret"]) == (0, None, "", True)


def test_a_changed_spell_is_sorted_and_found_by_its_new_text(table):
    send(table, "name,gp,description\nLure,999,Smells of quince.\n")
    assert table.gm.get(f"{table.url}/spells?system=sorcery")["items"][-1]["name"] == "Lure"
    assert [s["name"] for s in table.player.get(f"{table.url}/spells?q=quince")["items"]] == ["Lure"]


def test_one_bad_cell_imports_nothing(table):
    before = export(table, table.gm)
    answer = send(table, "name,gp\nDart,2\nLure,9\nHush,lots\n", status=422)
    assert answer["message"].startswith("Nothing was imported. Row 4, column B (gp): “lots”")
    assert export(table, table.gm) == before


def test_a_failure_while_writing_leaves_nothing(table, monkeypatch):
    def fail(*args):
        raise Conflict("stale", "No.")

    before = export(table, table.gm)
    monkeypatch.setattr(writing, "note", fail)
    send(table, "name,gp\nDart,2\nLure,9\n", status=409)
    assert export(table, table.gm) == before


def test_an_import_is_one_event_for_the_gm_filed_under_its_spells(table):
    seen, before = table.events(table.player), Event.objects.count()
    send(table, "name,gp\nDart,2\nMinor Blast,4\nLure,3\n")
    event = Event.objects.latest("seq")
    assert Event.objects.count() == before + 1
    assert event.summary == "gm imports a spell list: 1 new spell and 1 changed."
    filed = Spell.objects.filter(key__in=event.mentions.filter(touched=True).values("subject"))
    assert sorted(filed.values_list("name_key", flat=True)) == ["dart", "minor blast"]
    assert table.events(table.player) == seen


def test_a_draft_or_archived_spell_of_the_same_name_is_left_alone(table):
    draft = add(table, table.player, "Dart", gp=7)
    table.gm.patch(f"/spells/{(lure := table.spell('Lure'))}", {"archived": True})
    assert counts(send(table, "name,gp\nDart,2\nLure,9\n")) == (2, 0, 0)
    assert table.player.get(f"/spells/{draft['id']}") == draft
    assert table.gm.get(f"/spells/{lure}")["gp"] == 3


def test_an_edit_made_while_the_file_is_read_is_kept(table):
    job = Import(
        Member.objects.get(user=table.gm.user), "sorcery", b"name,gp\nLure,9\nDart,2", tables.Choices()
    )
    table.gm.patch(f"/spells/{table.spell('Lure')}", {"pp": 8})
    add(table, table.gm, "Dart")
    job.carry_out()
    assert (spell(table, "Lure")["gp"], spell(table, "Lure")["pp"], spell(table, "Dart")["gp"]) == (9, 8, 2)


def test_the_page_reads_the_file_outside_any_transaction(table, monkeypatch):
    depths, make = [], plan.make
    monkeypatch.setattr(plan, "make", lambda *a: depths.append(len(connection.atomic_blocks)) or make(*a))
    form = table.gm.page(f"{table.url}/lists/sorcery/import").partition("<main")[2]
    confirm(table, "name\nDart\n", form + preview(table, "name\nDart\n"))
    assert depths == [len(connection.atomic_blocks)] * 2


def test_rows_are_written_in_bulk(table):
    for gp in (1, 2):
        with CaptureQueriesContext(connection) as queries:
            answer = send(table, "name,gp\n" + "".join(f"S{n},{gp}\n" for n in range(600)))
        assert answer["created" if gp == 1 else "updated"] == 600
        assert len(queries) < 60


def test_the_api_previews_and_matches_columns(table):
    content, query = "Zauber;Kosten;pp\nBlitz;3;5\n", "system=sorcery&column=A:name&column=B:gp&column=C:"
    answer = send(table, content, f"{query}&preview=true")
    assert [each["field"] for each in answer["columns"]] == ["name", "gp", None]
    assert answer["warnings"] == ["Left out, as no field is matched to it: column C (pp)."]
    assert counts(answer) == counts(send(table, content, query)) == (1, 0, 0)
    assert (spell(table, "Blitz")["gp"], spell(table, "Blitz")["pp"]) == (3, 0)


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
def test_a_wrong_option_is_named(table, query, why):
    assert why in send(table, "name\nDart\n", query, status=422)["message"]


def test_only_the_gm_imports(table):
    send(table, "name\nDart\n", person=table.player, status=403)
    send(table, "name\nDart\n", person=table.outsider, status=404)
    table.player.page(f"{table.url}/lists/sorcery/import", 403)
    table.outsider.get(f"{table.url}/spells/export.csv?system=sorcery", 404)


def test_a_list_may_be_larger_than_other_requests(table):
    rows = "".join(f"S{n},{'a' * 20_000}\n" for n in range(110))
    assert send(table, f"name,description\n{rows}")["created"] == 110
    assert "10 MB" in send(table, "name\n".ljust(11 * 1024 * 1024), status=413)["message"]


@pytest.mark.parametrize("system", ["sorcery", "cosmos"])
@pytest.mark.parametrize("file", ["export.csv", "export.xlsx"])
def test_a_catalogue_moves_to_another_campaign_whole(table, system, file):
    def texts(url):
        listed = table.gm.get(f"{url}/spells?system={system}")["items"]
        return [each | {"id": 0, "revision": 0, "origin": ""} for each in listed]

    table.gm.post(f"{table.url}/spells", {"system": system, "name": "=Hush", "secret": True})
    table.gm.patch(f"/spells/{table.spell('Lure')}", {"secret": True})
    content = export(table, table.gm, system, file)
    assert counts(send(table, content, f"system={system}")) == (0, 0, len(texts(table.url)))
    other = f"/campaigns/{table.gm.post('/campaigns', {'name': 'Other'})['id']}"
    for each in table.gm.get(f"{other}/spells?system={system}")["items"][:3]:
        table.gm.delete(f"/spells/{each['id']}")
    assert send(table, content, f"system={system}", url=other)["warnings"] == []
    assert texts(other) == texts(table.url)


def test_an_export_holds_only_approved_spells_that_the_caller_can_see(table):
    add(table, table.gm, "Hidden", secret=True)
    add(table, table.other, "Drafted")
    add(table, table.player, "Mine")
    table.gm.patch(f"/spells/{table.spell('Lure')}", {"archived": True})
    everyone = {text.name for text in spells(export(table, table.player))}
    assert "Minor Blast" in everyone
    assert not everyone & {"Hidden", "Drafted", "Mine", "Lure"}
    assert {text.name for text in spells(export(table, table.player, file="export.xlsx"))} == everyone
    assert {text.name for text in spells(export(table, table.gm))} == everyone | {"Hidden"}


def test_a_template_has_the_exports_headings_and_no_spell(table):
    template = export(table, table.gm, file="template.csv")
    [headings] = csv.reader(io.StringIO(template.decode("utf-8-sig")))
    assert headings[:3] == ["name", "gp", "pp"]
    assert export(table, table.gm).startswith(template)
    assert counts(send(table, export(table, table.gm, file="template.xlsx"))) == (0, 0, 0)


def test_any_campaign_name_gives_a_sound_file_name(table):
    table.gm.patch(table.url, {"name": 'A/B: "C"?'})
    response = table.player.browser.get(f"{table.url}/lists/cosmos/spells.xlsx")
    assert (
        response["Content-Disposition"] == 'attachment; filename="Cosmos Force Science spells of A B C.xlsx"'
    )


def test_the_menu_offers_lists_only_where_they_work(table):
    assert "Import a spell list" in table.gm.page(f"{table.url}/spells?system=cosmos")
    players = table.player.page(f"{table.url}/spells?system=cosmos")
    assert "Export as CSV" in players
    assert "Import a spell list" not in players
    assert "Export as CSV" not in table.gm.page(f"{table.url}/spells?system=bridge")


def preview(table, content, status=200, **fields):
    return table.gm.submit(f"{table.url}/lists/sorcery/import", {"file": upload(content), **fields}, status)


def kept(page):
    """The hidden fields of a preview, and its confirming button."""
    pairs = re.findall(r'name="(digest|source|confirm|once)"\s+value="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in pairs}


def confirm(table, content, page, status=200):
    return preview(table, content, status, **kept(page))


def test_a_preview_changes_nothing_until_it_is_confirmed(table):
    content, before = "name,gp\n<b>Dart,2\nLure,9\n", export(table, table.gm)
    page = preview(table, content)
    assert "Import 1 new spell and 1 changed" in page
    assert "&lt;b&gt;Dart" in page
    assert export(table, table.gm) == before
    confirm(table, content, page)
    confirm(table, content, page)
    assert (spell(table, "Lure")["gp"], spell(table, "Lure")["revision"]) == (9, 2)


def test_what_was_not_previewed_is_not_imported(table):
    page = preview(table, "name,gp\nLure,9\n")
    assert "changed since the preview" in confirm(table, "name,gp\nLure,8\n", page, 409)
    table.gm.patch(f"/spells/{table.spell('Lure')}", {"gp": 5})
    again = confirm(table, "name,gp\nLure,9\n", page, 409)
    assert spell(table, "Lure")["gp"] == 5
    confirm(table, "name,gp\nLure,9\n", again)
    assert spell(table, "Lure")["gp"] == 9


def test_matches_made_for_one_file_are_not_applied_to_another(table):
    matched = kept(preview(table, "name,Kosten\nDart,4\n")) | {"column-B": "gp"}
    del matched["confirm"]
    assert "Level 4" in preview(table, "name,Kosten\nDart,4\n", **matched)
    assert "Level 1" in preview(table, "name,Seite\nDart,4\n", **matched)


def test_the_page_asks_for_a_file(table):
    assert "Choose the file" in table.gm.submit(f"{table.url}/lists/sorcery/import", status=422)


def test_an_import_with_a_key_reads_its_file_before_any_write_and_acts_once(table, monkeypatch):
    read, receipts = tables.read, []
    monkeypatch.setattr(
        tables, "read", lambda *given: receipts.append(Receipt.objects.count()) or read(*given)
    )
    address, key = f"/api/v1{table.url}/spells/import?system=sorcery", {"Idempotency-Key": "lantern"}
    first = table.gm.api.post(address, {"file": upload("name,gp\nLantern,2")}, headers=key).json()
    assert (counts(first), receipts) == ((1, 0, 0), [0])
    assert table.gm.api.post(address, {"file": upload("name,gp\nLantern,2")}, headers=key).json() == first
