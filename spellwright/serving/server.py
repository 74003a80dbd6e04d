"""Runs the app on granian, so that it stops cleanly and no worker outlives the command."""

import atexit
import gc
import multiprocessing
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from threading import Event, Thread
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection, connections
from django.template.loader import get_template
from django.urls import get_resolver
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import MPServer

from spellwright.backups.restoring import SERVER_NAME
from spellwright.installation.environment import THREADS

# Each open page keeps a connection or two, and one past this number would wait.
CONNECTIONS = 2048
# Caddy reuses a connection that has idled for up to 2 minutes, and answers 502 if we close it just then.
IDLE_SECONDS = 150
SECONDS_TO_START = 60
SECONDS_TO_FINISH = 5


class InterruptibleEvent(Event):
    """An event that is waited for half a second at a time. On Windows, Ctrl-C can't interrupt a wait with no end."""

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is not None:
            return super().wait(timeout)
        while not super().wait(0.5):
            pass
        return True


class Server(MPServer):
    def __init__(
        self, *, address: str, local: str, port: int, workers: int, ready: Callable[[], None]
    ) -> None:
        super().__init__(
            "spellwright.wsgi:application",
            address=address,
            port=port,
            interface=Interfaces.ASGINL,
            http=HTTPModes.http1,
            # granian's wait for a request's headers starts as the last answer ends, so it is the idle time too.
            http1_settings=HTTP1Settings(header_read_timeout=IDLE_SECONDS * 1000),
            workers=workers,
            blocking_threads_idle_timeout=600,
            backpressure=CONNECTIONS,
            respawn_failed_workers=True,
            respawn_interval=0,
            workers_kill_timeout=SECONDS_TO_FINISH,
            log_level=LogLevels.error,
        )
        self.local, self.ready = local, ready
        self.main_loop_interrupt = InterruptibleEvent()

    def run(self) -> None:
        if sys.platform == "linux" and multiprocessing.get_start_method(allow_none=True) is None:
            multiprocessing.set_start_method("fork")  # Python 3.14 no longer forks unless it is asked to.
        # Workers that are forked share whatever is loaded by now, but must share no connection.
        if multiprocessing.get_start_method() == "fork":
            _warm_up()
        connections.close_all()
        del connections["default"]
        os.environ["PGAPPNAME"] = SERVER_NAME
        self.serve(target_loader=_start_worker, wrap_loader=False)

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        under_nohup = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        if sys.platform != "win32":
            # To granian a hang-up means reload, but here it means that the terminal was closed.
            signal.signal(signal.SIGHUP, signal.SIG_IGN if under_nohup else self.signal_handler_interrupt)
        if self._listening():
            self.ready()

    def shutdown(self, exit_code: int = 0) -> None:
        if self.interrupt_signal:
            # Ctrl-C reaches the workers too, and one that stops first hasn't failed.
            self.interrupt_children.clear()
        super().shutdown(exit_code)  # type: ignore[no-untyped-call]

    def _listening(self) -> bool:
        deadline = time.monotonic() + SECONDS_TO_START
        while time.monotonic() < deadline and not self.main_loop_interrupt.wait(0.02):
            with suppress(OSError), socket.create_connection((self.local, self.bind_port), 1):
                return True
        return False


@cache
def _warm_up() -> None:
    """Loads the routes and templates, which a worker's first pages and casts would otherwise wait for."""
    get_resolver().reverse_dict  # noqa: B018
    folder = settings.ASSETS / "templates"
    for path in folder.rglob("*.html"):
        get_template(path.relative_to(folder).as_posix())
    # Otherwise each garbage collection would walk all this, which pauses requests and copies shared memory.
    gc.freeze()


def _start_worker() -> Any:
    Thread(target=_end_with_parent, daemon=True).start()
    # A spawned worker ends as a forked one does, since granian's threads can panic while Python tears itself down.
    atexit.register(os._exit, 0)
    # This starts Django in a worker that was spawned, which the gateway needs before it can be imported.
    from spellwright.wsgi import application  # isort: split

    from gamenight.discord import sending
    from spellwright.backups import schedule
    from spellwright.serving.gateway import Gateway

    _warm_up()
    if connection.vendor != "sqlite":
        # This opens the pool, by which `restore` sees that a server is running.
        with suppress(DatabaseError):
            connection.ensure_connection()
        connection.close()
    Thread(target=schedule.for_ever, daemon=True).start()
    if settings.DISCORD_API:
        Thread(target=sending.for_ever, daemon=True).start()
    return Gateway(application, THREADS)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
