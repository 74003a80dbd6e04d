import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from django.test import Client

from tests.factories import Person


def test_the_host_downloads_every_account_by_page_or_api(transactional_db, tmp_path):
    host = Person("host").made_host()
    Person("ann")
    assert 'href="/host/backup"' in host.page("/host")
    for response in (host.browser.get("/host/backup"), host.call("get", "/host/backup")):
        assert response["Content-Disposition"].startswith('attachment; filename="spellwright-')
        (tmp_path / "backup").write_bytes(response.getvalue())
        with closing(sqlite3.connect(tmp_path / "backup")) as backup:
            assert backup.execute("SELECT name FROM campaign_user ORDER BY id").fetchall() == [
                ("host",),
                ("ann",),
            ]


def test_nobody_else_can_download_a_backup(group):
    group.gm.page("/host/backup", 403)
    group.gm.get("/host/backup", 403)
    assert Client().get("/host/backup")["Location"].startswith("/login")
    assert Client().get("/api/v1/host/backup").status_code == 401


def test_a_download_is_made_elsewhere_when_the_data_folder_takes_no_file(
    transactional_db, settings, tmp_path
):
    host = Person("host").made_host()
    settings.DATA = tmp_path / "gone"
    assert host.call("get", "/host/backup").getvalue().startswith(b"SQLite format 3")


@pytest.mark.parametrize(
    ("version", "is_told"),
    {"3.44.5": 1, "3.44.6": 0, "3.45.0": 1, "3.50.6": 1, "3.50.7": 0, "3.51.2": 1, "3.51.3": 0}.items(),
)
def test_the_host_is_told_of_an_sqlite_with_the_wal_reset_bug(db, monkeypatch, version, is_told):
    monkeypatch.setattr(sqlite3, "sqlite_version", version)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", tuple(map(int, version.split("."))))
    page = Person("host").made_host().page("/host")
    assert (f"has SQLite {version}" in page) == (is_told and connection.vendor == "sqlite")
