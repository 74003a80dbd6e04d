"""Schemathesis draws requests from our own OpenAPI schema, and they are sent with ids that exist."""

import json
from collections import Counter
from itertools import product
from random import Random

import pytest
import schemathesis
from django.db import connections
from hypothesis import Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from spellwright.wsgi import application
from tests.faults.crawler import Faults
from tests.faults.factories import THOROUGH
from tests.routes.discovery import api_routes

pytestmark = pytest.mark.slow

EXAMPLES = 10 if THOROUGH else 3
PARTS = 4
AS_DESCRIBED = [status_code_conformance, content_type_conformance, response_schema_conformance]
SORTS = {
    "characters": "character",
    "inside": "character",
    "carry": "character",
    "teachers": "character",
    "into": "timeline",
    "rest": "character",
    "spells": "spell",
    "forget": "spell",
    "shield": "effect",
    "requests": "request",
    "owner": "account",
}
WORDS = {"system": ["sorcery", "cosmos", "bridge"], "card": ["7C", "AS"], "slug": ["gods"]}


@pytest.fixture
def schema(scene, monkeypatch):
    """A real WSGI request ends by closing the connection, which holds this test's transaction."""
    monkeypatch.setattr(connections["default"], "close_if_unusable_or_obsolete", lambda: None)
    return schemathesis.openapi.from_wsgi("/api/v1/openapi.json", application)


def made_real(value, ids, choose, name=""):
    """Drawn ids would find nothing, and so reach no rule."""
    if isinstance(value, dict):
        return {key: made_real(each, ids, choose, key) for key, each in value.items()}
    if isinstance(value, list):
        return [made_real(each, ids, choose, name) for each in value]
    known = ids.get(SORTS.get(name, name))
    return choose(known) if known and type(value) in (int, str) else value


def try_out(operation, mode, people, ids, faults, statuses):
    blanks = [each.name for each in operation.path_parameters]
    real = {name: ids.get(name.removesuffix("_id"), ["1"]) for name in blanks}
    random = Random(f"{operation.label} {mode.value}")

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(
        operation.as_strategy(mode),
    )
    def send(case):
        case.path_parameters = {name: random.choice(each[:1] * 6 + each) for name, each in real.items()}
        case.body, case.query = (made_real(each, ids, random.choice) for each in (case.body, case.query))
        if isinstance(case.body, dict) and random.random() < 0.7:
            # Dice that nobody called for are refused before any rule is reached.
            case.body.pop("rolls", None)
        # A drawn key would bring back the answer to some other request.
        case.headers.pop("Idempotency-Key", None)
        for token in (person.api.defaults["HTTP_AUTHORIZATION"] for person in people):
            with faults.trying(operation.label, case.path_parameters, case.query, case.body):
                response = case.call(headers={"Authorization": token, "Accept-Encoding": "identity"})
                statuses.append(response.status_code)
                assert response.status_code < 500, case.body
                case.validate_response(response, checks=AS_DESCRIBED)
                if response.status_code >= 400:
                    assert set(json.loads(response.content)) - {"questions"} == {"code", "message"}
            if statuses and statuses[-1] < 300:
                break

    send()


@pytest.mark.parametrize("part", range(PARTS))
def test_no_request_gets_a_500_and_each_answer_is_as_the_schema_describes_it(scene, schema, part):
    """Between them the parts try every operation, with requests that fit the schema and ones that don't."""
    faults, statuses, ids = Faults(), [], scene.ids() | WORDS
    operations = [each.ok() for each in schema.get_all_operations()]
    assert len(operations) == len(api_routes())
    # A database can't be backed up from within this test's transaction.
    operations = [each for each in operations if not each.path.endswith("/backup")][part::PARTS]
    for operation, mode in product(operations, GenerationMode):
        if mode is GenerationMode.POSITIVE or operation.body or operation.query:
            answered = len(statuses)
            try_out(operation, mode, (scene.player, scene.gm), ids, faults, statuses)
            assert len(statuses) > answered, f"{operation.label} got no answer. {faults}"
    print(len(operations), "operations answered", sorted(Counter(statuses).items()))
    assert not faults, str(faults)
    assert {200, 403, 422} <= set(statuses)
