import json
import sqlite3
from contextlib import closing

import pytest

from tests.server.processes import Visitor, until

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


def test_a_server_makes_one_backup_a_day_and_keeps_fourteen(laptop):
    (laptop.data / "backups").mkdir()
    old = [laptop.data / "backups" / f"daily-2020-01-{day}-120000-000.sqlite3" for day in range(10, 30)]
    for path in old:
        path.touch()
    laptop.serve()
    until(lambda: len(kept(laptop, "daily")) == 14, "No backup was made.")
    laptop.script("from spellwright.backups import automatic; automatic.daily()")
    *earlier, today = kept(laptop, "daily")
    assert earlier == old[-13:]
    assert query(today, "SELECT count(*) FROM campaign_user") == [(3,)]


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
