"""Clients that were generated from the released schema know operations and schemas by these names."""

import json
from pathlib import Path

RELEASED = json.loads((Path(__file__).parents[1] / "fixtures/api-1.json").read_text())


def test_released_operations_and_schemas_keep_their_names(client):
    schema = client.get("/api/v1/openapi.json").json()
    operations = {
        f"{method.upper()} {path}": operation["operationId"]
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    }
    assert {route: operations.get(route) for route in RELEASED["operations"]} == RELEASED["operations"]
    assert set(RELEASED["schemas"]) - set(schema["components"]["schemas"]) == set()
