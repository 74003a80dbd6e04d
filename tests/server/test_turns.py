"""Requests here end only when the test lets them, so nothing depends on how fast the machine is."""

import time
from concurrent.futures import ThreadPoolExecutor
from queue import Empty, Queue
from threading import Event

import pytest

from spellwright.turns import Turns

NEVER = 3600
PATIENCE = 30


class Worker:
    def __init__(self, threads, **settings):
        self.threads, self.turns = threads, Turns(self.application, **settings)
        self.started, self.ends = Queue(), {}

    def application(self, environ, start_response):
        name = environ["PATH_INFO"]
        self.started.put(name)
        assert self.ends[name].wait(PATIENCE)
        if name == "broken":
            raise RuntimeError
        return [name.encode()]

    def send(self, name, method="GET"):
        self.ends[name] = Event()
        return self.threads.submit(self.turns, {"PATH_INFO": name, "REQUEST_METHOD": method}, None)

    def start(self, name):
        answer = self.send(name)
        assert self.started.get(timeout=PATIENCE) == name
        return answer

    def line_up(self, name, method="GET"):
        before, deadline = len(self.turns.waiting), time.monotonic() + PATIENCE
        self.send(name, method)
        while len(self.turns.waiting) == before:
            assert self.started.empty()
            assert time.monotonic() < deadline
            time.sleep(0.001)

    def after(self, name):
        """Who runs once this one ends."""
        self.ends[name].set()
        return self.started.get(timeout=PATIENCE)


@pytest.fixture
def worker():
    made = []

    def make(most=4, seconds=NEVER, head_start=NEVER):
        made.append(Worker(threads, most=most, seconds=seconds, head_start=head_start))
        return made[0]

    with ThreadPoolExecutor(8) as threads:
        yield make
        for end in made[0].ends.values():
            end.set()


def test_one_runs_at_a_time_with_writes_first_and_each_kind_in_order(worker):
    busy = worker()
    first = busy.start("first")
    for name, method in (("poll", "GET"), ("cast", "POST"), ("sheet", "GET"), ("edit", "PATCH")):
        busy.line_up(name, method)
    order = ["first"]
    for _ in range(4):
        order.append(busy.after(order[-1]))
    assert order == ["first", "cast", "edit", "poll", "sheet"]
    assert first.result(PATIENCE) == [b"first"]


def test_a_read_that_has_waited_longer_than_the_head_start_is_not_passed(worker):
    busy = worker(head_start=0.01)
    busy.start("first")
    busy.line_up("poll")
    time.sleep(0.02)
    busy.line_up("cast", "POST")
    assert busy.after("first") == "poll"


def test_slow_requests_let_others_in_up_to_the_limit(worker):
    busy = worker(most=2, seconds=0.01)
    busy.start("import")
    busy.start("book")
    busy.line_up("poll")
    with pytest.raises(Empty):
        busy.started.get(timeout=0.1)
    assert busy.after("book") == "poll"


def test_a_request_that_fails_ends_its_turn(worker):
    busy = worker()
    broken = busy.start("broken")
    busy.line_up("poll")
    assert busy.after("broken") == "poll"
    assert isinstance(broken.exception(PATIENCE), RuntimeError)
