"""The commands, called in this process on the test's database. `tests/server` runs them as processes."""

import io
import json
import sys

import pytest
from django.test import Client

from spellwright import cli, startup
from tests.factories import PASSWORD, UserFactory
from tests.transfer.factories import FIXTURES, holds

CAMPAIGN = FIXTURES / "campaign-1.json"


@pytest.fixture
def run(db, monkeypatch, capsys):
    """Runs a command where ann has an account, and returns what it printed."""
    UserFactory(name="ann")
    # Django is running, on a database that is migrated.
    monkeypatch.setattr(startup, "prepare", lambda: None)

    def run_command(*words, stdin=""):
        monkeypatch.setattr(sys, "argv", ["spellwright", *map(str, words)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        cli.main()
        printed = capsys.readouterr()
        assert printed.err == ""
        return printed.out

    return run_command


@pytest.fixture
def refusal(run, capsys):
    """Returns the sentence that a command exits with. Python prints it, and exits with status 1."""

    def run_refused(*words, stdin=""):
        with pytest.raises(SystemExit) as exited:
            run(*words, stdin=stdin)
        assert isinstance(exited.value.code, str)
        assert capsys.readouterr().out == ""
        return exited.value.code

    return run_refused


def sign_in(name, password):
    return Client().post("/login", {"username": name, "password": password}).status_code


def test_a_new_account_has_its_password_and_a_token_that_works(run):
    run("adduser", "cy", "--password-stdin", stdin=PASSWORD)
    assert sign_in("cy", PASSWORD) == 302
    token = run("token", "cy").strip()
    assert (
        Client().get("/api/v1/account", headers={"Authorization": f"Bearer {token}"}).json()["name"] == "cy"
    )


def test_passwd_replaces_the_password(run):
    run("passwd", "ann", "--password-stdin", stdin=" spaces are kept ")
    assert sign_in("ann", PASSWORD) == 422
    assert sign_in("ann", " spaces are kept ") == 302


@pytest.mark.parametrize(
    ("words", "stdin", "message"),
    [
        (["adduser", "ANN", "--password-stdin"], PASSWORD, "already an account"),
        (["adduser", "cy", "--password-stdin"], "", "at least 8 characters"),
        (["adduser", "cy"], PASSWORD, "--password-stdin"),
        (["token", "nobody"], "", "no account named “nobody”"),
    ],
)
def test_a_mistake_gets_a_sentence(refusal, words, stdin, message):
    assert message in refusal(*words, stdin=stdin)


def test_a_campaign_that_is_imported_exports_whole(run):
    printed = run("import", CAMPAIGN, "--gm", "ann")
    campaign = printed.removesuffix(", with ann as its GM.\n").split()[-1]
    assert holds(json.loads(run("export", campaign)), json.loads(CAMPAIGN.read_bytes()))


@pytest.mark.slow
def test_export_writes_the_same_ascii_to_a_file_and_a_character_can_join(run, refusal, tmp_path):
    campaign = run("import", CAMPAIGN, "--gm", "ann").removesuffix(", with ann as its GM.\n").split()[-1]
    folder = tmp_path / "exports"
    assert "can’t be written" in refusal("export", campaign, "--output", folder / "out.json")
    folder.mkdir()
    assert "Saved" in run("export", campaign, "--output", folder / "out.json")
    assert [path.read_text("ascii") for path in folder.iterdir()] == [run("export", campaign)]

    traveller = FIXTURES / "character-1.json"
    assert "isn’t a GM of campaign 0" in refusal("import", traveller, "--gm", "ann", "--into", 0)
    assert "Kit" in run("import", traveller, "--gm", "ann", "--into", campaign)


def test_import_and_export_say_what_is_wrong(refusal, tmp_path):
    (tmp_path / "cut.json").write_bytes(CAMPAIGN.read_bytes()[:5_000])
    assert "truncated" in refusal("import", tmp_path / "cut.json", "--gm", "ann")
    assert "There is no campaign 7. This installation has none." in refusal("export", 7)


@pytest.mark.parametrize(
    ("flags", "said", "status"),
    [([], "Revoked", 401), (["--revoke-tokens"], "Revoked", 401), (["--keep-tokens"], "Kept", 200)],
)
def test_a_reset_revokes_tokens_unless_they_are_kept(run, flags, said, status):
    bot = Client(headers={"Authorization": f"Bearer {run('token', 'ann').strip()}"})
    assert f"{said} 1 API token." in run("passwd", "ann", "--password-stdin", *flags, stdin=PASSWORD)
    assert bot.get("/api/v1/account").status_code == status
