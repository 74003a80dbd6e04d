"""A server on loopback, and a browser's requests to it, timed."""

import gzip
import json
import re
import secrets
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

CSRF = "b" * 32
# The server closes a connection that has been idle for 150 seconds.
IDLE_SECONDS = 120
SERVER = [sys.executable, "-m", "benchmarks.server"]


@dataclass(frozen=True)
class Answer:
    seconds: float
    status: int
    headers: HTTPMessage
    sent: bytes

    @property
    def body(self) -> bytes:
        return gzip.decompress(self.sent) if self.headers["Content-Encoding"] == "gzip" else self.sent


class Refused(ConnectionError):
    def __init__(self, request: str, answer: Answer) -> None:
        super().__init__(f"{request} answered {answer.status}: {answer.body[-2000:]!r}")
        self.answer = answer


@dataclass(frozen=True)
class Site:
    port: int
    pid: int
    data: dict[str, Any]

    def pids(self) -> list[str]:
        """Returns the ids of the server's processes, the parent first."""
        return [str(self.pid), *Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()]

    def processor_seconds(self) -> float:
        threads = (thread for pid in self.pids() for thread in Path(f"/proc/{pid}/task").iterdir())
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9

    def megabytes(self, measure: str) -> list[float]:
        """Returns a memory figure from /proc for each of the server's processes, the parent first."""
        file = "smaps_rollup" if measure == "Pss" else "status"
        text = "".join(Path(f"/proc/{pid}/{file}").read_text() for pid in self.pids())
        return [
            int(kilobytes) / 1024 for kilobytes in re.findall(rf"^{measure}:\s*(\d+)", text, re.MULTILINE)
        ]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serving(
    environment: Mapping[str, str], data: dict[str, Any], source: Path | None = None
) -> Iterator[Site]:
    """Starts this checkout's server, or that of the checkout in `source`."""
    port = free_port()
    with subprocess.Popen(
        [*SERVER, str(port)], env=environment, cwd=source, stdout=subprocess.PIPE
    ) as process:
        try:
            if not process.stdout or process.stdout.readline() != b"ready\n":
                sys.exit("The server didn't start.")
            yield Site(port, process.pid, data)
        finally:
            process.terminate()


class Browser:
    """One connection, kept open, for the GM or the player."""

    def __init__(self, site: Site, who: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", site.port, timeout=600)
        self.last_used = perf_counter()
        self.token = site.data[who]["token"]
        self.headers = {
            "Cookie": f"sessionid={site.data[who]['session']}; csrftoken={CSRF}",
            "Accept-Encoding": "gzip",
        }

    def get(self, path: str, headers: Mapping[str, str] | None = None) -> Answer:
        return self.send("GET", path, None, headers or {})

    def submit(self, path: str, **fields: Any) -> Answer:
        form = urlencode({"csrfmiddlewaretoken": CSRF, **fields}).encode()
        headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        return self.send("POST", path, form, headers)

    def act(self, path: str, **fields: Any) -> Answer:
        """Sends a panel's form, with its idempotency key."""
        return self.submit(path, once=secrets.token_hex(8), **fields)

    def api(
        self, path: str, body: bytes | dict[str, Any] | None = None, kind: str = "application/json"
    ) -> Answer:
        content = json.dumps(body).encode() if isinstance(body, dict) else body
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": kind}
        return self.send("GET" if body is None else "POST", f"/api/v1{path}", content, headers)

    def send(self, method: str, path: str, body: bytes | None, headers: Mapping[str, str]) -> Answer:
        start = perf_counter()
        if start - self.last_used > IDLE_SECONDS:
            self.connection.close()
        self.last_used = start
        self.connection.request(method, path, body, {**self.headers, **headers})
        response = self.connection.getresponse()
        sent = response.read()
        answer = Answer(perf_counter() - start, response.status, response.headers, sent)
        if answer.status not in (200, 201, 204):
            raise Refused(f"{method} {path}", answer)
        return answer
