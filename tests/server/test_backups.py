import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import psycopg
import pytest

from tests.server.processes import Visitor, until
from tests.spells.parts.examples import EACH_KIND

pytestmark = pytest.mark.slow


def kept(installation, kind):
    return sorted((installation.data / "backups").glob(f"{kind}-*.sqlite3"))


def query(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def test_restore_waits_for_the_server_to_stop_and_keeps_what_it_replaces(club, tmp_path):
    server = club.serve()
    server.post("gm", "/campaigns", {"name": "Before"})
    club.run("backup", tmp_path / "backup")
    server.post("gm", "/campaigns", {"name": "After"})
    assert "Stop it" in club.refusal("restore", tmp_path / "backup")
    # Killed, it leaves a write-ahead log that must not be replayed over what is restored.
    server.kill()
    printed = club.run("restore", tmp_path / "backup")
    assert [each["name"] for each in club.serve().get("gm", "/campaigns")["items"]] == ["Before"]
    [copy] = kept(club, "before-restore")
    assert str(copy) in printed
    assert query(copy, "SELECT name FROM campaign_campaign ORDER BY id") == [("Before",), ("After",)]


def test_a_backup_keeps_a_spells_parts(club, fresh, tmp_path):
    server = club.serve()
    campaign = server.post("gm", "/campaigns", {"name": "Club", "systems": ["bridge"]})["id"]
    written = {"system": "bridge", "name": "Ember", "turns": 3, "parts": EACH_KIND[1:9]}
    spell = server.post("gm", f"/campaigns/{campaign}/spells", written)["id"]
    club.run("backup", tmp_path / "backup")
    fresh.run("restore", tmp_path / "backup")
    read = "from spells import entries; [spell] = entries.read(entries.of_campaign({}).filter(pk={}))"
    text = json.loads(fresh.script(f"{read.format(campaign, spell)}; print(spell.text.model_dump_json())"))
    assert (text["parts"], text["turns"]) == (EACH_KIND[1:9], 3)


def test_a_backup_remembers_what_an_import_wrote(club, fresh, tmp_path):
    def bring(server, text):
        pack = {
            "spellwright": "pack",
            "format": 1,
            "name": "Docks",
            "notes": [{"title": "Tolls", "text": text}],
        }
        return server.post("gm", f"/campaigns/{campaign}/packs/import", pack)

    server = club.serve()
    campaign = server.post("gm", "/campaigns", {"name": "Club", "systems": ["bridge"]})["id"]
    bring(server, "Two coins.")
    club.run("backup", tmp_path / "backup")
    fresh.run("restore", tmp_path / "backup")
    fresh.tokens = club.tokens
    newer = bring(fresh.serve(), "Three coins.")
    assert (newer["updated"], newer["conflicts"]) == (1, 0)


def test_restore_sees_a_server_on_another_machine(installations, tmp_path):
    club = installations.with_people("postgresql")
    club.run("backup", tmp_path / "backup")
    club.serve()
    assert "Stop it" in club.refusal("restore", tmp_path / "backup", "--data", tmp_path / "other-machine")


def test_a_downloaded_backup_moves_to_a_new_laptop_where_phones_are_still_signed_in(laptop, fresh, tmp_path):
    host, ann = Visitor(server := laptop.serve()), Visitor(server)
    host.sign_in("gm"), ann.sign_in("ann")
    (tmp_path / "backup").write_bytes(host.get("/host/backup").body)
    fresh.run("restore", tmp_path / "backup")
    ann.server = fresh.serve()
    assert ann.get("/campaigns/new").status == 200


def test_a_bad_file_is_refused_and_changes_nothing(laptop, tmp_path):
    laptop.run("backup", tmp_path / "good")
    good = (tmp_path / "good").read_bytes()
    half = len(good) // 2
    files = {
        "empty": b"",
        "text": b"name,gp\n",
        "cut": good[:half],
        "holed": good[:half].ljust(len(good), b"\xff"),
    }
    for name, content in (files | {"newer": good, "tableless": good, "orphans": good}).items():
        (tmp_path / name).write_bytes(content)
    query(
        tmp_path / "newer",
        "INSERT INTO django_migrations VALUES (999, 'campaign', '9999_later', '2030-01-01')",
    )
    query(tmp_path / "tableless", "DROP TABLE campaign_receipt")
    query(tmp_path / "orphans", "DELETE FROM campaign_user")
    query(tmp_path / "foreign", "CREATE TABLE songs (title)")
    reasons = {
        "No such file": ["missing"],
        "not a Spellwright backup": ["empty", "text", "foreign"],
        "is damaged": ["cut", "holed", "tableless", "orphans"],
        "newer Spellwright": ["newer"],
    }
    for reason, names in reasons.items():
        for name in names:
            assert reason in laptop.refusal("restore", tmp_path / name), name
    assert laptop.names() == ["ann", "bob", "gm"]
    assert kept(laptop, "before-restore") == []


def test_restore_rescues_a_ruined_database(laptop, tmp_path):
    laptop.run("backup", tmp_path / "backup")
    (laptop.data / "spellwright.sqlite3").write_bytes(b"ruin" * 5000)
    assert "Restore a backup" in laptop.refusal("token", "ann")
    laptop.run("restore", tmp_path / "backup")
    assert laptop.names() == ["ann", "bob", "gm"]
    assert [path.read_bytes() for path in kept(laptop, "damaged")] == [b"ruin" * 5000]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("data/spellwright.sqlite3", "part of the installation"),
        ("notes.txt", "not an earlier backup"),
        ("nowhere/backup", "no folder"),
    ],
)
def test_backup_overwrites_nothing_but_a_backup(laptop, file, message):
    notes = laptop.data.parent / "notes.txt"
    notes.write_text("The duke did it.")
    assert message in laptop.refusal("backup", file)
    assert notes.read_text() == "The duke did it."


def test_a_server_makes_one_backup_a_day_and_keeps_fourteen(club):
    (club.data / "backups").mkdir()
    old = [club.data / "backups" / f"daily-2020-01-{day}-120000-000.sqlite3" for day in range(10, 30)]
    for path in old:
        path.touch()
    club.serve()
    until(lambda: len(kept(club, "daily")) == 14, "No backup was made.")
    club.script("from spellwright.backups import schedule; schedule.make_if_due()")
    *earlier, today = kept(club, "daily")
    assert earlier == old[-13:]
    assert query(today, "SELECT count(*) FROM campaign_user") == [(3,)]


def test_a_night_that_ends_and_a_stop_after_a_change_each_leave_a_copy_in_both_folders(club, tmp_path):
    second = club.variables["SPELLWRIGHT_BACKUPS"] = str(tmp_path / "stick" / "spellwright")
    server = club.serve()
    until(lambda: kept(club, "daily"), "No daily backup was made.")
    url = f"/campaigns/{server.post('gm', '/campaigns', {'name': 'Friday'})['id']}"
    server.post("gm", f"{url}/nights/start", {"title": "The bridge"})
    server.post("gm", f"{url}/nights/end")
    until(lambda: kept(club, "after-night"), "No backup followed the night.")
    server.post("gm", f"{url}/notes", {"title": "Afterthought"})
    server.stop()
    club.serve().stop()

    [night], [stop] = kept(club, "after-night"), kept(club, "on-stop")
    assert query(night, "SELECT title FROM nights_night") == [("The bridge",)]
    assert query(stop, "SELECT title FROM notes_note") == [("Afterthought",)]
    here, there = (sorted(folder.glob("*.sqlite3")) for folder in (stop.parent, Path(second)))
    assert [path.read_bytes() for path in there] == [path.read_bytes() for path in here]
    assert len(there) == 3
    assert {path.stat().st_mode & 0o077 for path in there} == {0}


def test_a_second_folder_that_cant_be_written_is_reported_and_costs_no_backup(laptop, tmp_path):
    (tmp_path / "unplugged").touch()
    host = Visitor(laptop.serve(SPELLWRIGHT_BACKUPS=str(tmp_path / "unplugged" / "backups")))
    host.sign_in("gm")
    until(lambda: "couldn’t be copied to" in host.get("/").text, "The host wasn’t told.")
    assert query(kept(laptop, "daily")[0], "SELECT count(*) FROM campaign_user") == [(3,)]


def damage_a_page(installation, table="campaign_campaign"):
    """Blanks the one page that holds a small table, as a failing disk would."""
    if "DATABASE_URL" in installation.variables:
        # PostgreSQL reads a blank page as empty, so its rows are gone and nothing that pointed to them is.
        with psycopg.connect(installation.variables["DATABASE_URL"]) as database:
            database.execute(f"SET session_replication_role = replica; DELETE FROM {table}")
        return
    path = installation.data / "spellwright.sqlite3"
    [(page,)] = query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    [(size,)] = query(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def test_a_damaged_database_is_never_saved_as_good_and_pushes_no_backup_out(club, tmp_path):
    club.script("from spellwright import demo; demo.build()")
    club.run("backup", good := tmp_path / "good")
    saved = good.read_bytes()
    (club.data / "backups").mkdir()
    old = [club.data / "backups" / f"daily-2020-01-{day}-120000-000.sqlite3" for day in range(10, 24)]
    for path in old:
        path.write_bytes(saved)
    club.run("passwd", "ann", "--password-stdin", stdin="a newer password")
    damage_a_page(club)

    server = club.serve()
    host = Visitor(server)
    host.sign_in("gm")
    until(lambda: "The database is damaged" in host.get("/account").text, "The host wasn’t told.")
    assert "The database is damaged" in club.refusal("backup", good)
    assert good.read_bytes() == saved
    assert server.stop() == 1
    assert sorted((club.data / "backups").glob("*.sqlite3")) == old

    printed = club.run("restore", good)
    assert re.search("kept in .*damaged", printed)
    host.server = server = club.serve()
    assert "damaged" not in host.get("/account").text
    assert club.script("print(Campaign.objects.count())") == "1\n"
    assert server.call("ann", "GET", "/account").status == 401
    assert Visitor(server).sign_in("ann", "a newer password").status == 302


def test_damage_that_a_request_meets_is_reported_and_a_restore_says_what_it_couldnt_read(laptop, tmp_path):
    laptop.run("backup", good := tmp_path / "good")
    (laptop.data / "backups").mkdir(exist_ok=True)
    todays = f"daily-{datetime.now(UTC):%Y-%m-%d}-000000-000.sqlite3"
    (laptop.data / "backups" / todays).write_bytes(good.read_bytes())
    damage_a_page(laptop, "campaign_token")

    server = laptop.serve()
    host = Visitor(server)
    host.sign_in("gm")
    assert "The database is damaged" in server.call("gm", "GET", "/account").text
    assert "Backups need you" in host.get("/").text
    server.kill()
    assert "The present tokens couldn’t be read" in laptop.run("restore", good)


def test_sqlite_makes_no_checkpoint_by_itself_and_the_log_still_stays_short(laptop):
    pragma = "connection.cursor().execute('PRAGMA wal_autocheckpoint').fetchone()"
    assert laptop.script(f"from django.db import connection; print(*{pragma})") == "0\n"
    server = laptop.serve()
    until(lambda: kept(laptop, "daily"), "No daily backup was made.")
    url = f"/campaigns/{server.post('gm', '/campaigns', {'name': 'Wordy'})['id']}"
    for number in range(120):
        server.post("gm", f"{url}/notes", {"title": str(number), "text": "火" * 20_000})
    megabytes = [(laptop.data / f"spellwright.sqlite3{part}").stat().st_size / 2**20 for part in ("", "-wal")]
    assert megabytes[0] > 12
    assert megabytes[1] < 6


def test_a_migration_is_preceded_by_a_backup_that_can_be_restored(laptop, fresh):
    laptop.script(
        "from django.core.management import call_command; call_command('migrate', 'sessions', 'zero')"
    )
    assert kept(laptop, "before-upgrade") == []
    laptop.run("token", "ann")
    [backup] = kept(laptop, "before-upgrade")
    sessions = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"
    assert query(backup, sessions) == [(0,)]
    fresh.run("restore", backup)
    assert query(fresh.data / "spellwright.sqlite3", sessions) == [(1,)]
    assert fresh.names() == ["ann", "bob", "gm"]


def test_an_installation_moves_to_postgresql_and_back_whole(installations, laptop, fresh, tmp_path):
    laptop.script("from spellwright import demo; demo.build(); User.objects.create(name='gone').delete()")
    club = installations.empty("postgresql")
    laptop.run("backup", tmp_path / "first")
    club.run("restore", tmp_path / "first")
    club.run("backup", tmp_path / "second")
    fresh.run("restore", tmp_path / "second")
    dump = "from django.core.management import call_command; call_command('dumpdata')"
    original = json.loads(laptop.script(dump))
    assert {"campaign.event", "characters.character", "spells.spell"} <= {row["model"] for row in original}
    for moved in (club, fresh):
        assert json.loads(moved.script(dump)) == original
        # There were three people, the demo's two, and one whose id must not be used again.
        assert moved.script("print(User.objects.create(name='next').pk)") == "7\n"
