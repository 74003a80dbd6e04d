"""Real `spellwright` commands and servers, each with data of its own, reached only over loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from pathlib import Path
from threading import Barrier
from urllib.parse import urlencode

ROOT = Path(__file__).parents[2]
PATIENCE = 90
PASSWORD = "correct horse battery"


def until(condition, failure):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, failure
        time.sleep(0.02)


def together(*calls):
    start = Barrier(len(calls), timeout=PATIENCE)

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@dataclass
class Installation:
    """A data folder, and with DATABASE_URL in `variables`, a PostgreSQL database."""

    data: Path
    variables: dict = field(default_factory=dict)
    tokens: dict = field(default_factory=dict)
    command: tuple = (sys.executable, "-m", "spellwright")
    servers: list = field(default_factory=list)

    def environment(self, **extra):
        # Without bytecode, each command would compile the whole source again.
        ours = ("SPELLWRIGHT_", "DATABASE_URL", "DJANGO_", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        source = {"PYTHONPATH": str(ROOT)} if self.command[0] == sys.executable else {}
        return (
            inherited
            | source
            | {"SPELLWRIGHT_DATA": str(self.data), "SPELLWRIGHT_DISCORD_API": "off", "PYTHONUTF8": "1"}
            | self.variables
            | extra
        )

    def attempt(self, *words, stdin="", command=None, timeout=PATIENCE, **variables):
        return subprocess.run(
            [*(command or self.command), *map(str, words)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=self.environment(**variables),
            cwd=self.data.parent,
            timeout=timeout,
        )

    def run(self, *words, **options):
        done = self.attempt(*words, **options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def refusal(self, *words, **options):
        done = self.attempt(*words, **options)
        assert (done.returncode, done.stdout) == (1, "")
        assert "Traceback" not in done.stderr
        return done.stderr

    def script(self, code, **options):
        """Runs Python on this installation's data."""
        ready = "from spellwright import startup; startup.prepare(); from campaign.models import *\n"
        return self.run(ready + code, command=(sys.executable, "-c"), **options)

    def adduser(self, name):
        self.run("adduser", name, "--password-stdin", stdin=PASSWORD)

    def names(self):
        return self.script("print(*User.objects.order_by('name').values_list('name', flat=True))").split()

    def serve(self, *words, **variables):
        self.servers.append(server := Server(self, words, variables))
        server.wait_until_ready()
        return server

    def stop_servers(self):
        for server in self.servers:
            server.kill()


@dataclass
class Answer:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        return self.body.decode()


class Server:
    def __init__(self, installation, words, variables):
        self.tokens, self.port = installation.tokens, free_port()
        self.log = installation.data.parent / f"server-{self.port}.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*installation.command, "serve", "--no-browser", "--port", str(self.port), *words],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=installation.environment(**variables),
                cwd=installation.data.parent,
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text("utf-8")

    def wait_until_ready(self):
        until(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, "The server never started.")
        assert self.process.poll() is None, self.output

    def workers(self):
        """Their process ids, on Linux."""
        pid = self.process.pid
        return [*map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]

    def listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        """Stops it cleanly, and returns its exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def kill(self):
        """Its workers too, with no chance to tidy up."""
        if self.process.poll() is None:
            if os.name == "nt":
                self.process.kill()
            else:
                with suppress(ProcessLookupError):
                    os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            until(lambda: not self.listens(), "A worker outlived the server.")

    def request(self, method, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def call(self, who, method, path, body=None, key=None):
        headers = {"Authorization": f"Bearer {self.tokens[who]}", "Content-Type": "application/json"}
        sent = None if body is None else json.dumps(body)
        return self.request(
            method, f"/api/v1{path}", sent, headers | ({"Idempotency-Key": key} if key else {})
        )

    def get(self, who, path):
        return self._checked(self.call(who, "GET", path))

    def post(self, who, path, body=None):
        return self._checked(self.call(who, "POST", path, body or {}))

    def _checked(self, answer):
        assert answer.status in (200, 201), (answer.text, self.output)
        return answer.json


class Visitor:
    """Keeps cookies and posts forms, as a browser does. It can be moved to another server."""

    def __init__(self, server, headers=None):
        self.server, self.headers, self.cookies = server, headers or {}, SimpleCookie()

    def get(self, path):
        return self._send("GET", path, None, {})

    def submit(self, path, to=None, **fields):
        """Opens a page, and posts a form to it or `to` another address."""
        assert self.get(path).status == 200
        form = urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"].value, **fields})
        return self._send("POST", to or path, form, {"Content-Type": "application/x-www-form-urlencoded"})

    def sign_in(self, name, password=PASSWORD):
        return self.submit("/login", username=name, password=password)

    def _send(self, method, path, body, headers):
        cookie = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        answer = self.server.request(method, path, body, self.headers | headers | {"Cookie": cookie})
        for line in answer.headers.get_all("Set-Cookie", []):
            self.cookies.load(line)
        return answer
