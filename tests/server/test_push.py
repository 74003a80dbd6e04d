"""Sockets to real servers: who gets one, what it brings, and when it ends."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from spellwright.serving.push import MOST_FOR_ONE_VIEWER
from tests.server.processes import PATIENCE, Visitor

pytestmark = pytest.mark.slow


class Table:
    """A campaign with a GM and the player ann, who is signed in."""

    def __init__(self, server):
        self.server = server
        self.url = (
            f"/campaigns/{server.post('gm', '/campaigns', {'name': 'Table', 'systems': ['sorcery']})['id']}"
        )
        code = server.post("gm", f"{self.url}/invites")["token"]
        server.post("ann", f"/invites/{code}/accept")
        self.ann = self.signed_in("ann")

    def signed_in(self, name):
        visitor = Visitor(self.server)
        visitor.sign_in(name)
        return visitor

    def listen(self, visitor, path="/pulse", behind=0, origin=None):
        here = f"127.0.0.1:{self.server.port}"
        cookie = "; ".join(f"{name}={each.coded_value}" for name, each in visitor.cookies.items())
        after = self.server.get("gm", self.url)["seq"] - behind
        return connect(
            f"ws://{here}{self.url}{path}?after={after}",
            origin=origin or f"http://{here}",
            additional_headers={"Cookie": cookie},
            proxy=None,
            open_timeout=PATIENCE,
        )

    def roll(self, label, server=None, **more):
        (server or self.server).post("gm", f"{self.url}/roll", {"label": label, **more})


def heard(socket):
    """Returns the next message that isn't a heartbeat."""
    for _ in range(9):
        if text := socket.recv(PATIENCE):
            return json.loads(text)
    raise AssertionError("Only heartbeats came.")


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        heard(socket)
    return closed.value.rcvd and closed.value.rcvd.code


def test_a_change_on_another_server_is_pushed_without_its_secrets(installations):
    club = installations.with_people("postgresql")
    table, other = Table(club.serve("--workers", "1")), club.serve("--workers", "1")
    with table.listen(table.ann) as socket:
        table.roll("nerve", other)
        [line] = heard(socket)["news"]
        assert "nerve" in line
        table.roll("ambush", other, secret=True)
        assert heard(socket) == {"seq": other.get("gm", table.url)["seq"], "news": []}


def test_every_worker_pushes_and_whoever_loses_access_is_cut_off(club):
    table = Table(club.serve("--workers", "2"))
    table.roll("missed")
    with ExitStack() as stack:
        sockets = [stack.enter_context(table.listen(table.ann, behind=1)) for _ in range(8)]
        assert all("missed" in heard(socket)["news"][0] for socket in sockets)
        table.roll("nerve")
        assert all("nerve" in heard(socket)["news"][0] for socket in sockets)

    phone = table.signed_in("ann")
    with table.listen(table.ann) as laptop, table.listen(phone) as pocket:
        table.ann.submit("/account", to="/logout")
        assert (closing_code(laptop), heard(pocket)["news"]) == (4401, [])
        club.run("passwd", "ann", "--password-stdin", "--keep-tokens", stdin="another long password")
        assert closing_code(pocket) == 4401

    phone.sign_in("ann", "another long password")
    with table.listen(phone) as socket:
        ann = table.server.get("ann", "/account")["id"]
        assert table.server.call("gm", "DELETE", f"{table.url}/members/{ann}").status in (200, 204)
        assert closing_code(socket) == 4404
    assert "Traceback" not in table.server.output


def test_a_socket_is_only_for_a_members_own_pages_and_there_is_a_limit(laptop):
    table = Table(laptop.serve("--workers", "1"))
    refused = [
        {"visitor": Visitor(table.server)},
        {"visitor": table.signed_in("bob")},
        {"visitor": table.ann, "origin": "http://127.0.0.1:1"},
        {"visitor": table.ann, "origin": "null"},
        {"visitor": table.ann, "path": "/log"},
    ]
    for attempt in refused:
        with pytest.raises(InvalidStatus, match="403"):
            table.listen(**attempt)
    with ExitStack() as stack:
        for _ in range(MOST_FOR_ONE_VIEWER):
            stack.enter_context(table.listen(table.ann))
        with pytest.raises(InvalidStatus, match="403"):
            table.listen(table.ann)
        stack.enter_context(table.listen(table.signed_in("gm")))


def test_a_server_with_open_sockets_stops_cleanly(laptop):
    table = Table(laptop.serve("--workers", "2"))
    with table.listen(table.ann) as socket:
        assert table.server.stop() == 0
        closing_code(socket)
    assert table.server.output.split("Ctrl-C to stop.\n")[1].startswith("Everything is backed up")
