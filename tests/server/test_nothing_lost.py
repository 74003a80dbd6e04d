"""Races, crashes and a full disk, against real servers with two workers each, on both databases."""

import random
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from http.client import HTTPException

import psycopg
import pytest

from tests.server.processes import Visitor, together, until

pytestmark = pytest.mark.slow


class Game:
    """A Sorcery campaign with ann and bob at the table."""

    def __init__(self, server, **options):
        self.server = server
        made = server.post(
            "gm", "/campaigns", {"name": "Tuesday", "systems": ["sorcery"], "options": options}
        )
        self.url = f"/campaigns/{made['id']}"
        invite = server.post("gm", f"{self.url}/invites")["token"]
        for player in ("ann", "bob"):
            server.post(player, f"/invites/{invite}/accept")
        self.spells = {each["name"]: each["id"] for each in server.get("gm", f"{self.url}/spells")["items"]}

    def sorcerer(self, player, level=0, **sheet):
        body = {"name": player.title(), "sorcery": {"gp_total": 30, "pp_max": 9_000, "hp_max": 20, **sheet}}
        url = f"/characters/{self.server.post(player, f'{self.url}/characters', body)['id']}"
        if level:
            self.server.post(player, f"{url}/sorcery/buy-level", {"level": level})
        return url

    def blaster(self, player):
        """Minor Blast costs 1 PP."""
        url = self.sorcerer(player, level=3)
        self.server.post("gm", f"{url}/sorcery/learn", {"spell": self.spells["Minor Blast"], "pay": "pick"})
        return url

    def blast(self, player, caster, key=None, server=None):
        body = {"spell": self.spells["Minor Blast"], "targets": [{"name": "Hydra"}]}
        return (server or self.server).call(player, "POST", f"{caster}/sorcery/cast", body, key)

    def sheet(self, url):
        return self.server.get("gm", url)["sorcery"]

    def casts(self):
        found, after = [], 0
        while page := self.server.get("gm", f"{self.url}/events?kind=cast&limit=1000&after={after}")["items"]:
            found += [event["id"] for event in page]
            after = page[-1]["seq"]
        return found


def statuses(answers):
    return Counter(answer.status for answer in answers)


def event_id(answer):
    assert answer.status == 200, answer.text
    return answer.json["event"]["id"]


def test_twenty_purchases_at_once_with_gp_for_one_buy_one(club):
    game = Game(server := club.serve())
    mika = game.sorcerer("ann", gp_total=5)
    buy = partial(server.call, "ann", "POST", f"{mika}/sorcery/buy-gimmick")
    answers = together(*(partial(buy, {"name": f"Trick {n}", "gp": 3, "pp": 1}) for n in range(20)))
    assert statuses(answers) == {200: 1, 422: 19}
    assert game.sheet(mika)["gp_free"] == 2


def test_approve_racing_withdraw_ends_in_one_state(club):
    game = Game(server := club.serve())
    lure = game.spells["Lure"]
    for _ in range(10):
        mika = game.sorcerer("ann", level=3)
        asked = server.post("ann", f"{mika}/sorcery/learn", {"spell": lure, "pay": "gp"})
        request = f"/requests/{asked['event']['result']['request']}"
        approve, withdraw = together(
            partial(server.call, "gm", "POST", f"{request}/approve"),
            partial(server.call, "ann", "POST", f"{request}/withdraw"),
        )
        assert statuses([approve, withdraw]) == {200: 1, 409: 1}
        sheet, row = game.sheet(mika), server.get("gm", f"{game.url}/requests")["items"][-1]
        # Level 3 takes 14 of the 30 GP, and the spell one more.
        expected = ("approved", [lure], 15, 0) if approve.status == 200 else ("withdrawn", [], 16, 0)
        assert (row["status"], sheet["spellbook"], sheet["gp_free"], sheet["gp_reserved"]) == expected


def test_two_casters_aiming_at_each_other_both_land(club):
    game = Game(server := club.serve())
    hex_ = {"system": "sorcery", "name": "Itch", "gp": 1, "pp": 2, "reach": "others", "duration": "scene"}
    spell = server.post("gm", f"{game.url}/spells", hex_)["id"]
    ann, bob = game.sorcerer("ann", level=1), game.sorcerer("bob", level=1)
    for caster in (ann, bob):
        server.post("gm", f"{caster}/sorcery/learn", {"spell": spell, "pay": "pick"})

    def cast(player, caster, target):
        body = {"spell": spell, "targets": [{"character": int(target.rsplit("/")[-1])}]}
        return server.call(player, "POST", f"{caster}/sorcery/cast", body)

    answers = together(*[partial(cast, "ann", ann, bob), partial(cast, "bob", bob, ann)] * 15)
    assert statuses(answers) == {200: 30}
    assert len({answer.json["event"]["seq"] for answer in answers}) == 30
    for sheet in map(game.sheet, (ann, bob)):
        assert (sheet["pp"], [effect["spell"] for effect in sheet["effects"]]) == (9_000 - 15 * 2, [spell])


def test_two_servers_share_sign_ins_locks_and_receipts(club, kind):
    key = {"SPELLWRIGHT_SECRET_KEY": "shared by both servers " * 3}
    # On PostgreSQL the second is as if on another machine, with no file in common.
    other = replace(club, data=club.data.parent / "other") if kind == "postgresql" else club
    game = Game(first := club.serve(**key))
    second = other.serve(**key)
    mika = game.blaster("ann")
    ann = Visitor(first)
    ann.sign_in("ann")
    ann.server = second
    assert ann.get(mika).status == 200
    taps = (
        partial(game.blast, "ann", mika, f"tap {n}", server) for n in range(10) for server in (first, second)
    )
    assert list(Counter(map(event_id, together(*taps))).values()) == [2] * 10
    assert game.sheet(mika)["pp"] == 9_000 - 10


def test_twenty_kills_in_mid_play_lose_nothing_and_leave_nothing_half_done(club):
    game = Game(club.serve())
    casters = {player: game.blaster(player) for player in ("ann", "bob")}
    acknowledged = {player: [] for player in casters}
    chance = random.Random(20)

    def cast(player):
        """A cast that a kill cut off is sent again under the same key, as a phone's retry would be."""
        done = acknowledged[player]
        done.append(event_id(game.blast(player, casters[player], key=f"cast {len(done)}")))

    def play(player):
        try:
            for _ in range(400):
                cast(player)
        except (OSError, HTTPException):
            return

    def total():
        return sum(map(len, acknowledged.values()))

    for _ in range(20):
        with ThreadPoolExecutor() as threads:
            goal = total() + 3
            playing = [threads.submit(play, player) for player in casters]
            until(lambda: total() >= goal or any(each.done() for each in playing), "Nobody cast.")  # noqa: B023
            time.sleep(chance.uniform(0, 0.03))
            game.server.kill()
        for each in playing:
            each.result()
        assert total() >= goal
        game.server = club.serve()
    for player in casters:
        cast(player)
    assert sorted(game.casts()) == sorted(acknowledged["ann"] + acknowledged["bob"])
    for player, caster in casters.items():
        assert game.sheet(caster)["pp"] == 9_000 - len(acknowledged[player])


NO_SPACE = """
CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN RAISE disk_full USING MESSAGE = ''Auf dem Gerät ist kein Speicherplatz mehr''; END';
CREATE TRIGGER no_space BEFORE INSERT ON campaign_mention EXECUTE FUNCTION no_space();
"""


@contextmanager
def full_disk(club, server):
    """SQLite's files can grow no further. PostgreSQL raises its own error, late in each transaction."""
    if url := club.variables.get("DATABASE_URL"):
        with psycopg.connect(url, autocommit=True) as database:
            database.execute(NO_SPACE)
            yield
            database.execute("DROP FUNCTION no_space CASCADE")
        return
    resource = pytest.importorskip("resource", reason="Needs Linux, to limit the size of a server's files.")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Needs Linux, to limit the size of a server's files.")
    size = (club.data / "spellwright.sqlite3-wal").stat().st_size + 300_000
    for worker in server.workers():
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    yield
    for worker in server.workers():
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


def test_a_full_disk_gives_a_clear_error_and_a_sound_database(club, kind):
    game = Game(server := club.serve())
    mika = game.blaster("ann")
    ann = Visitor(server)
    ann.sign_in("ann")
    with full_disk(club, server):
        answers = [game.blast("ann", mika, key=f"cast {n}" if n % 2 else None) for n in range(16)]
        assert [(each.status, each.json["code"]) for each in answers[-4:]] == [(503, "disk-full")] * 4
        assert ann.get(mika).status == 200
    saved = [event_id(answer) for answer in answers if answer.status != 503]
    saved.append(event_id(game.blast("ann", mika, key="cast 15")))
    assert game.casts() == saved
    assert game.sheet(mika)["pp"] == 9_000 - len(saved)
    if kind == "sqlite":
        with closing(sqlite3.connect(club.data / "spellwright.sqlite3")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_play_goes_on_after_postgresql_drops_its_connections(installations):
    club = installations.with_people("postgresql")
    game = Game(club.serve())
    mika = game.blaster("ann")
    with psycopg.connect(club.variables["DATABASE_URL"]) as database:
        others = (
            "pg_stat_activity WHERE datname = current_database() AND application_name = 'spellwright server'"
        )
        assert database.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM {others}").fetchall()
    assert statuses(game.blast("ann", mika) for _ in range(6)) == {200: 6}
