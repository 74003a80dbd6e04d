"""Every route of the app, found from its URLs, with a way to fill in each one."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from django.db import transaction
from django.test import TestCase
from django.urls import get_resolver

from characters.engine.systems import all_systems
from spellwright.api import api

API = "/api/v1"


@dataclass(frozen=True)
class Route:
    method: str
    pattern: str
    required: tuple[str, ...] = ()

    @property
    def is_api(self):
        return self.pattern.startswith(API)

    @property
    def name(self):
        """Short, as in the table of statuses: "PATCH /spells/*" in the API, and "/spells/*/edit" for a page."""
        short = re.sub(r"\{\w+\}", "*", self.pattern.removeprefix(API))
        return f"{self.method} {short}" if self.is_api else short

    @property
    def blanks(self):
        return re.findall(r"\{(\w+)\}", self.pattern)


@cache
def api_routes():
    schema = api.get_openapi_schema()
    routes = []
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            content = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            name = content.get("schema", {}).get("$ref", "").split("/")[-1]
            required = schema["components"]["schemas"].get(name, {}).get("required", ())
            routes.append(Route(method.upper(), path, tuple(required)))
    return routes


@cache
def page_routes():
    """Each page by GET and by POST, with the address that all actions share spelled out for each."""
    patterns = []
    for pattern in _patterns(get_resolver().url_patterns):
        pattern = "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", pattern)
        if pattern.endswith("/do/{system}/{name}"):
            patterns += [
                pattern.replace("{system}/{name}", f"{system.name}/{action.name}")
                for system in all_systems().values()
                for action in (system.actions if "character" in pattern else system.campaign_actions)
            ]
        elif not pattern.startswith(API):
            patterns.append(pattern)
    return [Route(method, pattern) for pattern in patterns for method in ("GET", "POST")]


def _patterns(entries, prefix=""):
    for entry in entries:
        if hasattr(entry, "url_patterns"):
            yield from _patterns(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def as_if_committed():
    """Returns a context in which what is read fills the caches, as it does outside a test's transaction."""
    return TestCase.captureOnCommitCallbacks(execute=True)


@contextmanager
def without_effect():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
