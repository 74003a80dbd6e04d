"""A client that stalls, in sending or in reading, waits alone."""

import json
import re
import socket
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPResponse
from pathlib import Path

import pytest

from tests.server.processes import PATIENCE, Visitor

pytestmark = pytest.mark.slow

MB = 1024 * 1024
linux = pytest.mark.skipif(sys.platform != "linux", reason="Needs forked workers and /proc.")
IMPATIENT = """
from spellwright import cli, startup
startup.load()
from spellwright.serving import gateway
gateway.PATIENCE, gateway.SLOWEST = 2, 100
cli.main()
"""
# The standard library's server, which hands Django a socket to read from.
ANOTHER_SERVER = """
import sys
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer, make_server
from spellwright.wsgi import application
class Threaded(ThreadingMixIn, WSGIServer): pass
server = make_server("127.0.0.1", int(sys.argv[-1]), application, Threaded)
print("Ctrl-C", flush=True)
server.serve_forever()
"""


@pytest.fixture
def begin():
    """Sends the head of a request to the API and the start of its body, and returns the open socket."""

    def send(server, method, path, start=b"", **headers):
        client = sockets.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
        headers = {"Host": "localhost", "Authorization": f"Bearer {server.tokens['gm']}"} | headers
        lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
        client.sendall(f"{method} /api/v1{path} HTTP/1.1\r\n{lines}\r\n".encode() + start)
        return client

    with ExitStack() as sockets:
        yield send


def answer_on(client):
    with closing(HTTPResponse(client)) as response:
        response.begin()
        return response.status, response.read()


def campaigns(server):
    return [each["name"] for each in server.get("gm", "/campaigns")["items"]]


def test_fifty_silent_uploads_delay_nobody_and_can_still_finish(club, begin):
    server = club.serve("--workers", "1")
    body = b'{"name": "Late"}'
    stalled = [
        begin(server, "POST", "/campaigns", body[:5], Content_Length=len(body), Idempotency_Key=number)
        for number in range(20)
    ]
    for _ in range(15):
        begin(server, "POST", "/campaigns/import", b"{" * 200_000, Content_Length=100 * MB)
        begin(server, "POST", "/campaigns", b"1\r\n{\r\n", Transfer_Encoding="chunked")

    assert server.request("GET", "/healthz").status == 200
    assert Visitor(server).sign_in("ann").status == 302
    assert server.call("gm", "POST", "/campaigns", {"name": "Prompt"}, key="prompt").status == 201

    # Had the others been dropped to make way, this would be refused.
    stalled[0].sendall(body[5:])
    assert answer_on(stalled[0])[0] == 201
    assert sorted(campaigns(server)) == ["Late", "Prompt"]


def test_under_another_wsgi_server_a_silent_body_holds_no_lock(laptop, begin):
    laptop.command = (sys.executable, "-c", ANOTHER_SERVER)
    server, body = laptop.serve(), b'{"name": "Late"}'
    stalled = begin(server, "POST", "/campaigns", body[:5], Content_Length=len(body), Idempotency_Key="late")
    for number in range(5):
        assert server.call("gm", "POST", "/campaigns", {"name": "Prompt"}, key=f"{number}").status == 201
    stalled.sendall(body[5:])
    assert answer_on(stalled)[0] == 201

    cut = begin(server, "POST", "/campaigns", b'{"name": "Cut"}', Content_Length=100)
    cut.shutdown(socket.SHUT_WR)
    assert answer_on(cut)[0] == 408
    assert server.call("gm", "POST", "/campaigns/1/roll").status == 200


@linux
def test_a_body_that_stalls_or_drips_is_dropped_and_a_slow_steady_one_is_not(laptop, begin):
    laptop.command = (sys.executable, "-c", IMPATIENT)
    server = laptop.serve()
    silent = begin(server, "POST", "/campaigns", b'{"name": "Silent"}' + b" " * 50_000, Content_Length=60_000)
    dripping = begin(server, "POST", "/campaigns", b'{"name": "Drip"}', Content_Length=16 + 20)
    steady = begin(server, "POST", "/campaigns", b'{"name": "Steady"}', Content_Length=18 + 20 * 100)
    for number in range(20):
        time.sleep(0.2)
        steady.sendall(b" " * 100)
        if number < 8:
            dripping.sendall(b" ")
    assert answer_on(steady)[0] == 201
    for client in (silent, dripping):
        status, body = answer_on(client)
        assert (status, json.loads(body)["code"]) == (408, "incomplete")
        assert client.recv(1) == b""
    assert campaigns(server) == ["Steady"]


def test_a_body_that_is_cut_off_does_nothing(laptop, begin):
    server = laptop.serve("--workers", "1")
    whole = b'{"name": "Cut"}'
    for client in (
        begin(server, "POST", "/campaigns", whole, Content_Length=100),
        begin(server, "POST", "/campaigns", b"f\r\n" + whole + b"\r\n", Transfer_Encoding="chunked"),
    ):
        client.shutdown(socket.SHUT_WR)
        client.recv(1)
    server.post("gm", "/campaigns", {"name": "Whole"})
    assert campaigns(server) == ["Whole"]
    assert server.output.endswith("Press Ctrl-C to stop.\n")


def test_only_someone_who_is_signed_in_may_send_a_large_file(laptop, begin):
    server = laptop.serve()
    stranger = begin(server, "POST", "/campaigns/import", Content_Length=3 * MB, Authorization="Bearer no")
    status, body = answer_on(stranger)
    assert (status, b"2 MB" in body) == (413, True)

    gm = Visitor(server)
    gm.sign_in("gm")
    page = re.search(r'href="(/[^"]*import[^"]*)"', gm.get("/").text)[1]
    assert gm.submit(page, padding="x" * 3 * MB).status == 422


def bloat(installation):
    """Adds 30 MB to the database, and so to its backup."""
    installation.script(
        "from django.db import connection\n"
        "connection.cursor().execute('CREATE TABLE ballast AS SELECT randomblob(30000000)')"
    )


@linux
def test_readers_who_stall_hold_no_thread_and_little_memory(laptop, begin):
    bloat(laptop)
    server = laptop.serve("--workers", "1")
    status = Path(f"/proc/{server.workers()[0]}/status")

    def megabytes():
        return int(re.search(r"VmRSS:\s*(\d+)", status.read_text())[1]) / 1024

    size = len(server.call("gm", "GET", "/host/backup").body)
    before = megabytes()
    readers = [begin(server, "GET", "/host/backup") for _ in range(6)]
    for reader in readers:
        reader.recv(1, socket.MSG_PEEK)
    assert server.post("gm", "/campaigns", {"name": "Prompt"})["name"] == "Prompt"
    assert megabytes() < before + 60
    status, body = answer_on(readers[0])
    assert (status, len(body)) == (200, size)


@linux
def test_with_no_room_for_temporary_files_downloads_work_and_uploads_say_why_not(laptop):
    import resource

    server = laptop.serve("--workers", "1")
    campaign = server.post("gm", "/campaigns", {"name": "Tuesday"})["id"]
    for number in range(20):
        server.post("gm", f"/campaigns/{campaign}/characters", {"name": f"{number}", "notes": "x" * 20_000})
    exported = server.get("gm", f"/campaigns/{campaign}/export")
    resource.prlimit(server.workers()[0], resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
    assert server.get("gm", f"/campaigns/{campaign}/export") == exported
    refused = server.call("gm", "POST", "/campaigns", {"name": "x" * 140_000})
    assert (refused.status, refused.json["code"]) == (503, "disk-full")
