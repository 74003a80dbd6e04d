import pytest
from django.test import Client

from characters.engine.systems import all_systems


@pytest.mark.slow
def test_the_schema_gives_each_action_its_own_fields():
    schema = Client().get("/api/v1/openapi.json").json()
    for system in all_systems().values():
        for action in system.actions:
            operation = schema["paths"][f"/api/v1/characters/{{character_id}}/{system.name}/{action.name}"][
                "post"
            ]
            name = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
            assert set(schema["components"]["schemas"][name]["properties"]) == set(action.body.model_fields)
