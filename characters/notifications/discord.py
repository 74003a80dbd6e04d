"""One request to Discord, and what its answer means."""

import json
import math
import ssl
from contextlib import closing
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

import certifi
from django.conf import settings

from campaign.web.pagination import Json
from characters.notifications.models import Webhook

USER_AGENT = "DiscordBot (spellwright, 1)"
TIMEOUT = 8
LONGEST_ANSWER = 256 * 1024
LONGEST_WAIT = 24 * 60 * 60
# How long to wait when Discord says to, but not for how long.
USUAL_WAIT = 60
GONE = "Discord says that the webhook has been deleted, or that its address is wrong."
# Discord's codes for a fault that no message would get past.
DEAD_ENDS = {
    10003: "Discord doesn’t know that channel or thread.",
    50001: "The webhook may not post in that channel.",
    50013: "The webhook may not post in that channel.",
    160005: "That thread is locked.",
    220001: "That is a forum channel, so the address must end with ?thread_id= and the ID of one of its posts.",
}


class Verdict(Enum):
    SENT = auto()
    LIMITED = auto()
    UNREACHABLE = auto()
    REFUSED = auto()
    DEAD = auto()


@dataclass(frozen=True)
class Reply:
    verdict: Verdict
    problem: str = ""
    wait: float = 0
    """The seconds for which Discord wants nothing more."""
    everywhere: bool = False
    """Whether that wait is for all of this server's webhooks."""


def post(webhook: Webhook, body: Json) -> Reply:
    """Sends a message. No redirect is followed, and nothing of the address is logged or returned."""
    api = urlsplit(settings.DISCORD_API)
    thread = f"&thread_id={webhook.thread}" if webhook.thread else ""
    path = f"{api.path}/webhooks/{webhook.discord_id}/{webhook.token}?wait=true{thread}"
    content = json.dumps(body | {"allowed_mentions": {"parse": []}})
    try:
        with closing(_connection(api.scheme, api.netloc)) as connection:
            connection.request(
                "POST", path, content, {"Content-Type": "application/json", "User-Agent": USER_AGENT}
            )
            response = connection.getresponse()
            return _reply(response.status, response.headers, _json(response.read(LONGEST_ANSWER)))
    except ssl.SSLCertVerificationError:
        return Reply(
            Verdict.UNREACHABLE, "Discord’s certificate wasn’t accepted. This network may want a sign-in."
        )
    except (OSError, HTTPException):
        return Reply(Verdict.UNREACHABLE, "Discord can’t be reached. Messages are kept until it can.")


def _connection(scheme: str, host: str) -> HTTPConnection:
    if scheme == "https":
        return HTTPSConnection(host, timeout=TIMEOUT, context=_trust())
    return HTTPConnection(host, timeout=TIMEOUT)


@cache
def _trust() -> ssl.SSLContext:
    """Returns the system's certificates with certifi's, since Python's installer for macOS brings none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _reply(status: int, headers: HTTPMessage, answer: Json) -> Reply:
    if status == 429:
        wait = _seconds(answer.get("retry_after", headers["Retry-After"]))
        return Reply(Verdict.LIMITED, wait=wait, everywhere=answer.get("global") is True)
    wait = _seconds(headers["X-RateLimit-Reset-After"]) if headers["X-RateLimit-Remaining"] == "0" else 0
    code = answer["code"] if isinstance(answer.get("code"), int) else 0
    if status in (200, 204):
        return Reply(Verdict.SENT, wait=wait)
    if code in DEAD_ENDS or status in (401, 404):
        return Reply(Verdict.DEAD, DEAD_ENDS.get(code, GONE))
    if status in (400, 413):
        return Reply(Verdict.REFUSED, f"Discord refused a message (its error {code or status}).", wait)
    return Reply(
        Verdict.UNREACHABLE, f"Discord answers with error {status}. Messages are kept meanwhile.", wait
    )


def _json(content: bytes) -> Json:
    try:
        found = json.loads(content)
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}


def _seconds(given: Any) -> float:
    try:
        seconds = float(given)
    except (TypeError, ValueError):
        return USUAL_WAIT
    return min(seconds, LONGEST_WAIT) if math.isfinite(seconds) and seconds >= 0 else USUAL_WAIT
