"""Uploads are read one at a time, and those that wait hold no thread. Nothing here depends on the machine's speed."""

import asyncio
from threading import Event

from django.http import HttpResponse

from spellwright.serving.gateway import Gateway
from tests.spellwright.serving.test_turns import run

THREADS = 2


async def request(gateway, method, path):
    scope = {"method": method, "raw_path": path.encode(), "query_string": b"", "headers": []}
    scope |= {
        "type": "http",
        "http_version": "1.1",
        "scheme": "http",
        "server": ("test", 80),
        "client": ("127.0.0.1", 1),
    }
    sent = asyncio.Queue()

    async def receive():
        return {"type": "http.request", "body": b"picture"}

    await gateway(scope, receive, sent.put)
    return sent.get_nowait()["status"]


def test_a_page_is_answered_while_more_uploads_wait_than_there_are_threads():
    decoded, reading = Event(), []

    def application(environ, start_response):
        if environ["REQUEST_METHOD"] == "POST":
            reading.append(environ["PATH_INFO"])
            decoded.wait(60)
        start_response("200 OK", [])
        return HttpResponse()

    async def story():
        gateway = Gateway(application, THREADS)
        paths = ["/characters/1/portrait", "/api/v1/characters/1/portrait", "/api/v1/campaigns/import"]
        uploads = [asyncio.create_task(request(gateway, "POST", path)) for path in paths]
        await asyncio.sleep(0)
        try:
            assert await asyncio.wait_for(request(gateway, "GET", "/"), 30) == 200
            assert len(reading) <= 1
        finally:
            decoded.set()
        assert await asyncio.gather(*uploads) == [200] * 3
        assert reading == paths

    run(story)
