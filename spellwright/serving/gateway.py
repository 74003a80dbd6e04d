"""Stands between the network and Django's threads, so that a slow phone holds up nobody else.

Bodies arrive and answers leave on an event loop, where waiting is free. A thread gets a request only when
all of it is here, and is free again as soon as the whole answer is buffered. The ready-made adapters from WSGI
to ASGI keep a thread until the client has read the answer.
"""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, nullcontext, suppress
from functools import partial
from io import BytesIO
from urllib.parse import unquote
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections

from campaign import errors
from campaign.web import incoming, uploads
from spellwright.serving.messages import Answer, Message, Receive, Send
from spellwright.serving.push import Push
from spellwright.serving.turns import Turns

# A client is dropped after this many seconds of silence, or when its body falls this far behind SLOWEST.
PATIENCE = 60.0
SLOWEST = 2 * 1024  # bytes a second


class Gateway:
    """The ASGI application that runs a WSGI one."""

    def __init__(self, application: WSGIHandler, threads: int) -> None:
        self.application = application
        self.threads = ThreadPoolExecutor(threads, "request")
        self.turns = Turns()
        # Reading a file can take seconds and much memory, so files are read one at a time. The rest wait here.
        self.files = asyncio.Lock()
        self.push = Push(self._respond)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        if scope["type"] == "websocket":
            await self.push.serve(environ, receive, send)
            return
        with ExitStack() as stack:
            if incoming.has_body(environ):
                body = incoming.Body(environ)
                stack.callback(body.close)
                await self._take(body, environ, receive)
            has_file = scope["method"] == "POST" and uploads.file_limit(environ["PATH_INFO"])
            async with self.files if has_file else nullcontext():
                answer = await self._respond(environ)
        with closing(answer.content), suppress(TimeoutError):
            await _send(answer, send)

    async def _respond(self, environ: WSGIEnvironment) -> Answer:
        is_read = environ["REQUEST_METHOD"] in ("GET", "HEAD")
        answer = await self.turns.take(partial(self.threads.submit, self._answer, environ), is_read=is_read)
        if not is_read:
            self.push.watcher.look_now()
        return answer

    async def _take(self, body: incoming.Body, environ: WSGIEnvironment, receive: Receive) -> None:
        try:
            if body.may_be_large:
                await asyncio.wrap_future(self.threads.submit(_find_limit, body, environ))
            await _receive(body, receive)
            body.hand_over(environ)
        except errors.Problem as problem:
            incoming.refuse(environ, problem)

    def _answer(self, environ: WSGIEnvironment) -> Answer:
        answer = Answer()
        with closing(self.application(environ, answer.start_response)) as response:
            for chunk in response:
                answer.content.write(chunk)
        return answer


def _find_limit(body: incoming.Body, environ: WSGIEnvironment) -> None:
    try:
        body.find_limit(environ)
    finally:
        close_old_connections()


async def _receive(body: incoming.Body, receive: Receive) -> None:
    clock = asyncio.get_running_loop().time
    began, more = clock(), True
    while more:
        deadline = min(clock(), began + body.size / SLOWEST) + PATIENCE
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise errors.Incomplete from None
        if message["type"] == "http.disconnect":
            raise errors.Incomplete
        body.add(message.get("body", b""))
        more = message.get("more_body", False)


async def _send(answer: Answer, send: Send) -> None:
    """Sends an answer, and raises TimeoutError if the client stops reading it."""
    headers = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in answer.headers]
    if answer.content.size and b"content-length" not in dict(headers):
        # With the length, a client can tell a download that was cut short.
        headers.append((b"content-length", b"%d" % answer.content.size))
    await send({"type": "http.response.start", "status": answer.status, "headers": headers})
    unsent = answer.content.size
    pieces = answer.content if unsent else [b""]
    for piece in pieces:
        unsent -= len(piece)
        async with asyncio.timeout(PATIENCE + len(piece) / SLOWEST):
            await send({"type": "http.response.body", "body": piece, "more_body": unsent > 0})


def _environ(scope: Message) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": scope.get("method", "GET"),  # A socket's handshake has none.
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(scope["raw_path"].decode("latin-1"), "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "https" if scope["scheme"] in ("https", "wss") else "http",
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for raw_name, raw_value in scope["headers"]:
        if b"_" in raw_name:
            continue  # X_Forwarded_For would pass for the proxy's X-Forwarded-For.
        name, value = raw_name.decode("latin-1").upper().replace("-", "_"), raw_value.decode("latin-1")
        key = name if name in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{name}"
        separator = "; " if name == "COOKIE" else ","
        environ[key] = f"{environ[key]}{separator}{value}" if key in environ else value
    return environ
