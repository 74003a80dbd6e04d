"""Ways to call each route, from the ids of the tests' campaign and the forms that its pages show."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice, product
from typing import Any
from urllib.parse import urlsplit

from django.core.cache import cache
from django.core.files import File

from benchmarks.sweep.examples import Fields, Steps, example_for
from campaign.models import Event
from tests.factories import id_of
from tests.faults.crawler import HTMX, Page, forms_on, surf
from tests.faults.factories import Scene
from tests.routes.discovery import Route, as_if_committed, without_effect
from tests.routes.factories import address_of, furnish

MOST_ADDRESSES = 12


@dataclass(frozen=True)
class Attempt:
    person: Any
    route: Route
    address: str
    data: Any = None
    in_panel: bool = False

    def send(self) -> Any:
        """Returns the response, with all of a download read."""
        method = self.route.method.lower()
        upload = (self.data or {}).get("file")
        if isinstance(upload, File):
            upload.seek(0)
        if not self.route.is_api:
            headers = HTMX if method == "post" or self.in_panel else {}
            response = getattr(self.person.browser, method)(self.address, self.data, headers=headers)
        elif upload:
            response = self.person.api.post(self.address, self.data)
        elif self.data is None:
            response = getattr(self.person.api, method)(self.address)
        else:
            response = getattr(self.person.api, method)(
                self.address, self.data, content_type="application/json"
            )
        response.getvalue()
        return response


class Attempts:
    def __init__(self, scene: Scene, ids: dict[str, list[int]]) -> None:
        self.scene, self.people = scene, (scene.player, scene.gm)
        self.blanks, self.fields = furnish(scene, "Nell")
        self.ids = ids
        self.forms = [
            (person, form)
            for person in self.people
            for form in forms_on(surf(person, *scene.starts(), *scene.rarities(person)))
            if form.method == "post"
        ]
        self.bodies: dict[tuple[str, str], Any] = {}

    def at(self, route: Route, person: Any) -> Iterator[Attempt]:
        """Yields ways for this person to call a route, the likeliest first."""
        if route.method == "POST" and not route.is_api:
            pattern = re.sub(r"\{\w+\}", "[^/]+", route.pattern)
            for viewer, form in self.forms:
                if viewer is person and re.fullmatch(pattern, urlsplit(form.action).path):
                    yield Attempt(person, route, form.action, form.filled())
        for address in islice(self.addresses(route), MOST_ADDRESSES):
            if route.method == "GET" and not route.is_api and "." not in route.pattern:
                with without_effect():
                    target = person.browser.get(address, headers=HTMX).get("HX-Retarget")
                yield Attempt(person, route, address, in_panel=target == "#panel-body")
                continue
            for data in self.data(route, person, address):
                yield Attempt(person, route, address, data)

    @contextmanager
    def example(self, route: Route) -> Iterator[Fields]:
        """Takes the steps of a route's example, gives its fields, and then takes the steps back."""
        example = example_for(route)
        assert example
        try:
            with without_effect(), ExitStack() as stack:
                with as_if_committed():
                    fields = example(Steps(self.scene, self.blanks, route, stack))
                yield fields
        finally:
            # The versions that the steps cached will be used again for other states.
            cache.clear()
            self.scene.gm.get(f"{self.scene.url}/characters")

    def following(self, fields: Fields, route: Route, person: Any) -> Iterator[Attempt]:
        """Yields ways for this person to call a route with an example's fields."""
        body = {name: value for name, value in fields.items() if name not in route.blanks}
        blanks = {"character_id": id_of(self.scene.kit), "waiting_id": fields.get("event_id")}
        address = address_of(self.scene, route, self.blanks | blanks | fields)
        if route.is_api:
            yield Attempt(person, route, address, None if route.method == "DELETE" else body)
        else:
            for data in self.data(route, person, address):
                yield Attempt(person, route, address, (data or {}) | body)

    def learn_from(self, attempt: Attempt) -> None:
        """Keeps the body that a page's action has just logged, to try on the same action's API route."""
        event = Event.objects.latest("pk")
        if not attempt.route.is_api and event.asked:
            self.bodies[event.kind, event.system] = event.asked

    def addresses(self, route: Route) -> Iterator[str]:
        choices = [
            [*self.ids.get(name.removesuffix("_id"), ()), self.blanks.get(name)] for name in route.blanks
        ]
        for values in product(*map(dict.fromkeys, choices)):
            yield address_of(self.scene, route, self.blanks | dict(zip(route.blanks, values, strict=True)))

    def data(self, route: Route, person: Any, address: str) -> Iterator[Any]:
        if route.method in ("GET", "DELETE"):
            yield None
        elif route.is_api:
            words = route.pattern.removesuffix("/odds").split("/")
            yield from (
                body
                for (kind, system), body in self.bodies.items()
                if kind == words[-1] and system in ("", *words)
            )
            known = self.fields | {"kind": "gp", "amount": 1, "days": 1, "rounds": 1}
            required = {name: known.get(name, 1) for name in route.required}
            yield required
            if "spell" in required:
                yield from (required | {"spell": spell} for spell in self.ids["spell"])
            yield from (required | {name: known[name]} for name in ("amount", "rounds", "name"))
        else:
            with without_effect():
                response = person.browser.get(address)
            is_page = response.status_code == 200 and "html" in response["Content-Type"]
            forms = Page(address, response.content.decode()).forms if is_page else []
            yield from (
                form.filled() for form in forms if urlsplit(form.action).path == urlsplit(address).path
            )
            yield {}
