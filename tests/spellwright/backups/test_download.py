import sqlite3
from contextlib import closing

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
