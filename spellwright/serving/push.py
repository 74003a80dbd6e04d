"""Tells open pages at once that their campaign has changed, each over a WebSocket.

A socket takes the place of a page's polls. Its handshake is run as a GET of the page's pulse, and is run again after
each change. The page is sent the answer, or is cut off if that is a refusal.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import closing
from io import BytesIO
from wsgiref.types import WSGIEnvironment

from django.conf import settings

from campaign.web.pulses import TOLD, Told
from spellwright.serving.messages import Answer, Receive, Send
from spellwright.serving.watcher import Page, Watcher

# Both limits are for one worker. A page that is refused a socket polls instead.
MOST_SOCKETS = 500
MOST_FOR_ONE_VIEWER = 30
# An empty message this often keeps a proxy from closing the socket, and lets `static/live.js` notice a dead one.
HEARTBEAT_SECONDS = 10
# A socket that is cut off is closed with this code plus the pulse's status, such as 4401.
CUT_OFF = 4000


class Push:
    def __init__(self, respond: Callable[[WSGIEnvironment], Awaitable[Answer]]) -> None:
        self.respond = respond
        self.watcher = Watcher()

    async def serve(self, handshake: WSGIEnvironment, receive: Receive, send: Send) -> None:
        await receive()
        told, text = None, ""
        if handshake["PATH_INFO"].endswith("/pulse") and _has_our_origin(handshake):
            _, told, text = await self._ask(handshake, handshake["QUERY_STRING"])
        if told is None or not self._has_room(told):
            await send({"type": "websocket.close"})
            return
        with self.watcher.watching(told) as page:
            await send({"type": "websocket.accept"})
            # A page has nothing to say, so whatever comes from it ends its socket.
            leaving = asyncio.ensure_future(receive())
            telling = asyncio.ensure_future(self._keep_current(page, handshake, text, send))
            await asyncio.wait([leaving, telling], return_when=asyncio.FIRST_COMPLETED)
            for task in (leaving, telling):
                task.cancel()
            await asyncio.gather(leaving, telling, return_exceptions=True)

    async def _keep_current(self, page: Page, handshake: WSGIEnvironment, text: str, send: Send) -> None:
        while True:
            await send({"type": "websocket.send", "text": text})
            try:
                await asyncio.wait_for(page.is_behind.wait(), HEARTBEAT_SECONDS)
            except TimeoutError:
                text = ""
                continue
            status, told, text = await self._ask(handshake, f"after={page.told.seq}")
            if told is None:
                await send({"type": "websocket.close", "code": CUT_OFF + status})
                return
            page.told = told
            page.is_behind.clear()

    async def _ask(self, handshake: WSGIEnvironment, query: str) -> tuple[int, Told | None, str]:
        """Runs the page's pulse. Returns its status, what it told unless it refused, and its text."""
        environ = {**handshake, "QUERY_STRING": query, "HTTP_ACCEPT_ENCODING": "", "wsgi.input": BytesIO()}
        environ["HTTP_HX_REQUEST"] = "true"  # So that someone who is signed out gets a 401, and no redirect.
        answer = await self.respond(environ)
        with closing(answer.content):
            if answer.status not in (200, 204):
                return answer.status, None, ""
            return answer.status, environ.get(TOLD), b"".join(answer.content).decode()

    def _has_room(self, told: Told) -> bool:
        viewers = [(page.told.campaign_id, page.told.user_id) for page in self.watcher.pages]
        own = viewers.count((told.campaign_id, told.user_id))
        return len(viewers) < MOST_SOCKETS and own < MOST_FOR_ONE_VIEWER


def _has_our_origin(handshake: Mapping[str, str]) -> bool:
    """Returns whether one of our own pages asks. A browser lets any site open a socket, with the user's cookies."""
    own = f"{handshake['wsgi.url_scheme']}://{handshake.get('HTTP_HOST')}"
    # Only a program that isn't a browser sends no origin.
    return handshake.get("HTTP_ORIGIN", own) in (own, *settings.CSRF_TRUSTED_ORIGINS)
