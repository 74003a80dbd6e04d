"""`python -m benchmarks.server build CAMPAIGN…` prints what it made; `… PORT` serves it as `spellwright serve` does."""

import json
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse

from spellwright import startup

WORKERS = 2


def counting(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that counts the queries of a request that asks for it."""

    def respond(request: HttpRequest) -> HttpResponse:
        if "HTTP_X_COUNT_QUERIES" not in request.META:
            return get_response(request)
        queries = []

        def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            queries.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(note):
            response = get_response(request)
        response["X-Queries"] = len(queries)
        return response

    return respond


def main(job: str, *campaigns: str) -> None:
    startup.prepare()
    if job == "build":
        from benchmarks import data
        from spellwright.backups import schedule

        print(json.dumps(data.build(campaigns)))
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE")
        schedule.make_if_due()  # Or the first server would make the daily backup while it is being measured.
        return
    from spellwright.serving.server import Server

    settings.ROOT_URLCONF = "benchmarks.baseline"
    settings.MIDDLEWARE = ["benchmarks.server.counting", *settings.MIDDLEWARE]
    here = "127.0.0.1"
    ready = partial(print, "ready", flush=True)
    Server(address=here, local=here, port=int(job), workers=WORKERS, ready=ready).run()


if __name__ == "__main__":
    main(*sys.argv[1:])
