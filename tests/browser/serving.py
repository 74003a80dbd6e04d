"""The real gateway on granian, in this process, so that it shares the test's database and dice."""

import asyncio
import socket
from contextlib import contextmanager
from threading import Barrier, Thread

from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from granian.constants import Interfaces
from granian.server.embed import Server

from spellwright.installation.environment import THREADS
from spellwright.serving.gateway import Gateway
from tests.server.processes import free_port, until


@contextmanager
def serving():
    """Yields the gateway and its port."""
    gateway, port, loop = Gateway(WSGIHandler(), THREADS), free_port(), asyncio.new_event_loop()
    server = Server(gateway, port=port, interface=Interfaces.ASGINL, backpressure=500, log_enabled=False)
    thread = Thread(target=loop.run_until_complete, args=[server.serve()], daemon=True)
    thread.start()
    until(lambda: _listens(port), "The gateway never started.")
    try:
        yield gateway, port
    finally:
        loop.call_soon_threadsafe(server.stop)
        thread.join()


def wait_until_idle(gateway):
    """Lets every socket and request end, so that none meets the database as it is emptied."""
    until(lambda: not gateway.push.watcher.pages, "A socket outlived its page.")
    everyone = Barrier(THREADS)

    def finish(_):
        connections.close_all()
        everyone.wait(60)

    list(gateway.threads.map(finish, range(THREADS)))


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
