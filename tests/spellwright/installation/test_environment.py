import pytest

from spellwright.errors import CommandError
from spellwright.installation import environment


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        (" https://Spells.Example.org/ ", "https://spells.example.org"),
        ("https://spells.example.org:443", "https://spells.example.org"),
        ("https://spells.example.org:8443", "https://spells.example.org:8443"),
        ("http://club.test:80", "http://club.test"),
    ],
)
def test_the_public_address_is_spelled_as_a_browser_sends_its_origin(monkeypatch, given, origin):
    monkeypatch.setenv("SPELLWRIGHT_PUBLIC_URL", given)
    assert environment.public_url() == origin


@pytest.mark.parametrize("given", ["spells.example.org", "https://example.org/spells", "ftp://example.org"])
def test_a_public_address_that_cannot_work_is_refused(monkeypatch, given):
    monkeypatch.setenv("SPELLWRIGHT_PUBLIC_URL", given)
    with pytest.raises(CommandError, match="SPELLWRIGHT_PUBLIC_URL"):
        environment.public_url()


def test_host_names_lose_their_ports_and_spaces(monkeypatch):
    monkeypatch.setenv("SPELLWRIGHT_HOSTS", "attic.test:8000, [fd00::1],")
    assert environment.allowed_hosts("http://club.test:81")[4:] == ["attic.test", "[fd00::1]", "club.test"]


def test_a_short_secret_key_is_refused(monkeypatch):
    monkeypatch.setenv("SPELLWRIGHT_SECRET_KEY", "hunter2")
    with pytest.raises(CommandError, match="50 characters"):
        environment.secret_key()


@pytest.mark.parametrize(
    "url", ["mysql://gm:hunter2@db.test/x", "hunter2", "postgres://gm:hunter2#@db.test/x"]
)
def test_a_database_url_that_cannot_work_is_refused_without_being_repeated(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(CommandError, match="DATABASE_URL") as refusal:
        environment.database(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_postgresql_is_pooled_and_keeps_the_options_in_its_url(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://gm@db.test/game?sslmode=require")
    options = environment.database(tmp_path)["OPTIONS"]
    assert options["sslmode"] == "require"
    assert options["pool"]["max_size"] >= environment.THREADS
