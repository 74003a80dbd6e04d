"""The `export` and `import` commands, and the files and database of each released format."""

import json
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from spellwright.installation import data
from tests.transfer.factories import FIXTURES, holds, unpack

pytestmark = pytest.mark.slow

CAMPAIGN = FIXTURES / "campaign-1.json"


def test_a_campaign_of_format_1_imports_whole_into_either_database(club, laptop, tmp_path):
    assert club.run("import", CAMPAIGN, "--gm", "ann").endswith("as campaign 1, with ann as its GM.\n")
    exported = club.run("export", 1, PYTHONUTF8="0", PYTHONIOENCODING="cp1252")
    assert holds(json.loads(exported), json.loads(CAMPAIGN.read_bytes()))

    (tmp_path / "again.json").write_text(exported, "utf-8")
    laptop.run("import", tmp_path / "again.json", "--gm", "bob")
    assert json.loads(laptop.run("export", 1)) == json.loads(exported)


def test_a_released_export_with_half_a_surrogate_pair_and_a_nul_imports_whole(club):
    """Three steps of plans were given these odd names, which the release kept in what each event was asked."""
    odd = FIXTURES / "odd-text-2.json"
    cleaned = odd.read_text()
    for escape, replacement in ((r"\ud83d", r"\ufffd"), (r"\ude00", r"\ufffd"), (r"\u0000", "")):
        assert escape in cleaned
        cleaned = cleaned.replace(escape, replacement)
    club.run("import", odd, "--gm", "ann")
    assert holds(json.loads(club.run("export", 1)), json.loads(cleaned))


def test_a_database_of_the_first_release_migrates_and_opens_whole(fresh):
    unpack("database-1.sqlite3.gz", fresh.data / data.DATABASE)
    assert holds(json.loads(fresh.run("export", 1)), json.loads(CAMPAIGN.read_bytes()))
    opened = fresh.script(
        "from django.test import Client\n"
        "browser = Client(headers={'Host': 'localhost'})\n"
        "browser.force_login(User.objects.get(name='gm'))\n"
        "pages = [f'/campaigns/1{page}' for page in ('', '/screen', '/queue', '/log', '/spells')]\n"
        "print({browser.get(page).status_code for page in pages + [f'/characters/{n}' for n in range(1, 6)]})"
    )
    assert opened == "{200}\n"


def test_twins_in_a_database_of_the_first_release_both_survive(fresh):
    path = fresh.data / data.DATABASE
    unpack("database-1.sqlite3.gz", path)
    with closing(sqlite3.connect(path)) as database, database:
        for pk, name in ((2, "O'Éa"), (3, "O’Éa")):
            row = {"pk": pk, "name": name, "key": name.lower()}
            database.execute("UPDATE campaign_user SET name = :name, name_key = :key WHERE id = :pk", row)
            database.execute("UPDATE spells_revision SET name = :name WHERE spell_id = :pk", row)
            database.execute("UPDATE spells_spell SET name_key = :key WHERE id = :pk", row)
    fresh.run("export", 1)
    found = fresh.script(
        "from spells import entries\n"
        "names = ['O\\x27\\xc9a', 'O\\u2019\\xc9a']\n"
        "spells = entries.of_campaign(1).filter(search__contains='oea')\n"
        "print([User.objects.get_by_natural_key(name).pk for name in names])\n"
        "print([entries.named(spells, name).id for name in names])"
    )
    assert found == "[2, 3]\n[2, 3]\n"


AWARD_AND_UNDO = """
from django.test import Client
token = Token.issue(User.objects.get(name="gm"))
api = Client(headers={"Host": "localhost", "Authorization": f"Bearer {token}"})
for gm in Member.objects.order_by("pk"):
    url = f"/api/v1/campaigns/{gm.campaign_id}"
    ids = [each["id"] for each in api.get(f"{url}/characters").json()["items"]]
    api.post(f"{url}/award-gp", {"amount": 8, "characters": ids}, "application/json")
    for event in list(gm.campaign.events.filter(kind="award-gp").order_by("-seq")):
        print(api.get(f"/api/v1/characters/{ids[0]}").json()["sorcery"]["gp_total"])
        assert api.post(f"/api/v1/events/{event.pk}/undo", {}, "application/json").status_code == 200
    print(api.get(f"/api/v1/characters/{ids[0]}").json()["sorcery"]["gp_total"])
"""


def test_a_backup_of_format_1_restores_and_its_events_undo_behind_new_ones(club, tmp_path):
    """In the backup, characters with 10 GP were awarded 1, 2 and 4. Its export is tried as well."""
    backup = tmp_path / "backup.sqlite3"
    unpack("backup-1.sqlite3.gz", backup)
    club.run("restore", backup)
    club.run("export", 1, "--output", tmp_path / "ledgers.json")
    club.run("import", tmp_path / "ledgers.json", "--gm", "gm")
    assert club.script(AWARD_AND_UNDO).split() == ["25", "17", "13", "11", "10"] * 2


EXPORT_DURING_PLAY = """
import json
from concurrent.futures import ThreadPoolExecutor
from characters.engine import journal
from characters.sheets.actions import arrival, sheets
from gamenight.campaigns import campaigns
from transfer import exporting

campaigns.create(User.objects.get(name="gm"), campaigns.NewCampaign.read({"name": "A", "systems": ["bridge"]}))
read_spells = exporting._spells

def add_character():
    body = sheets.new_body().read({"name": "Mika", "bridge": {}})
    journal.perform(Member.objects.get(), arrival.create, body)

def play_and_read_spells(campaign):
    ThreadPoolExecutor().submit(add_character).result()
    return read_spells(campaign)

exporting._spells = play_and_read_spells
for _ in range(2):
    file = json.loads(b"".join(exporting.campaign_file(Member.objects.get())))
    print(len(file["characters"]), file["campaign"]["seq"], len(file["events"]))
"""


def test_play_goes_on_during_an_export_which_shows_one_moment(club):
    assert club.script(EXPORT_DURING_PLAY).splitlines() == ["0 1 1", "1 2 2"]


MOMENT = "2026-01-01T00:00:00Z"


def add_note(file, number, text):
    note = {"title": "Note", "text": text, "audience": "gms", "written_by": "gm", "edited": MOMENT}
    file.setdefault("features", {"notes": {"states": {}}})["notes"]["states"][f"n{number}"] = note


def add_recap(file, number, text):
    night = {
        "number": number,
        "started": MOMENT,
        "ended": MOMENT,
        "first_seq": 1,
        "last_seq": 1,
        "recap": text,
    }
    file.setdefault("features", {"nights": {"states": {}}})["nights"]["states"][f"n{number}"] = night


def add_spell(file, number, text):
    revision = {"key": "r", "text": {"name": f"Spell {number}", "description": text}}
    file["spells"].append(file["spells"][0] | {"key": f"s{number}", "current": "r", "revisions": [revision]})


def add_revision(file, number, text):
    file["spells"][0]["revisions"].insert(
        0, {"key": f"r{number}", "text": {"name": "Old", "description": text}}
    )


def add_character(file, number, text):
    file["characters"].append(file["characters"][0] | {"key": f"c{number}", "sheets": {}, "notes": text})


def add_request(file, number, text):
    file["requests"].append(file["requests"][0] | {"key": f"q{number}", "status": "rejected", "note": text})


def add_event(file, number, text):
    file["campaign"]["seq"] += 1
    file["events"].append(file["events"][0] | {"seq": file["campaign"]["seq"], "asked": {"note": text}})


LONG_TABLES = {
    "notes": add_note,
    "recaps": add_recap,
    "spells": add_spell,
    "revisions": add_revision,
    "characters": add_character,
    "requests": add_request,
    "events": add_event,
}


@pytest.mark.skipif(sys.platform != "linux", reason="Reads /proc.")
@pytest.mark.parametrize("table", LONG_TABLES)
def test_a_worker_stays_small_whichever_table_is_long(laptop, table):
    """The file has 90 MB of text, all on one line. A worker that held it would grow by 60 MB at the least."""
    server = laptop.serve("--workers", "1")
    status = Path(f"/proc/{server.workers()[0]}/status")

    def peak_megabytes():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024

    file = json.loads(CAMPAIGN.read_bytes())
    server.get("gm", f"/campaigns/{server.post('gm', '/campaigns/import', file)['id']}/export")
    usual = peak_megabytes()
    for number in range(1, 1_501):
        LONG_TABLES[table](file, number, f"{number:04}".ljust(20_000, "あ"))
    headers = {"Authorization": f"Bearer {laptop.tokens['gm']}", "Content-Type": "application/json"}
    content = json.dumps(file, ensure_ascii=False).encode()
    imported = server.request("POST", "/api/v1/campaigns/import", content, headers)
    assert imported.status == 201, imported.text
    exported = server.call("gm", "GET", f"/campaigns/{imported.json['id']}/export")
    assert exported.body.count(rb"\u3042") == 1_500 * 19_996
    assert peak_megabytes() < usual + 50
