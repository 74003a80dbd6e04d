"""What passes between the event loop and Django's threads."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from campaign.spool import Download

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


@dataclass
class Answer:
    status: int = 500
    headers: tuple[tuple[str, str], ...] = ()
    content: Download = field(default_factory=Download)

    def start_response(self, status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
        self.status, self.headers = int(status.split()[0]), tuple(headers)
        return self.content.write
