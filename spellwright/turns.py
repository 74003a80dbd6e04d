"""Has a worker's threads take turns, so that one request runs at a time unless it is slow.

Python runs one thread at a time anyway, and every query hands over to another. Requests that overlap all
finish late, and a write holds its lock for all that time. A turn runs out so that a long import or PDF doesn't
hold up everyone's pages.
"""

from bisect import insort
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Condition, Lock
from time import monotonic
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

TURN_SECONDS = 0.25
# Someone is watching for the answer to a write, while most reads are polls and refreshes.
# A page gives up on those after 8 seconds, so they can't be passed for as long as that.
HEAD_START_SECONDS = 5


@dataclass(eq=False)
class _Place:
    since: float
    called: Condition


class Turns:
    def __init__(
        self,
        application: WSGIApplication,
        *,
        most: int,
        seconds: float = TURN_SECONDS,
        head_start: float = HEAD_START_SECONDS,
    ) -> None:
        """No more than `most` requests run at once, however slow they are."""
        self.application, self.most, self.seconds, self.head_start = application, most, seconds, head_start
        self.waiting: list[_Place] = []
        self._turn_ends: dict[_Place, float] = {}
        self._lock = Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._turn(0 if environ["REQUEST_METHOD"] in ("GET", "HEAD") else self.head_start):
            return self.application(environ, start_response)

    @contextmanager
    def _turn(self, head_start: float) -> Iterator[None]:
        place = _Place(monotonic() - head_start, Condition(self._lock))
        with self._lock:
            insort(self.waiting, place, key=lambda each: each.since)
            while (seconds := self._wait_of(place)) != 0:
                place.called.wait(seconds)
            self.waiting.remove(place)
            self._turn_ends[place] = monotonic() + self.seconds
            self._call_next()
        try:
            yield
        finally:
            with self._lock:
                del self._turn_ends[place]
                self._call_next()

    def _wait_of(self, place: _Place) -> float | None:
        """None means until it is called."""
        if self.waiting[0] is not place or len(self._turn_ends) >= self.most:
            return None
        return max(0, max(self._turn_ends.values(), default=0) - monotonic())

    def _call_next(self) -> None:
        if self.waiting:
            self.waiting[0].called.notify()
