"""A middleware that checks every answer of the API, in every test, against the OpenAPI schema."""

import json
import re
from functools import cache

import jsonschema_rs
from django.core.serializers.json import DjangoJSONEncoder


def closed(schema):
    """Forbids fields that aren't described. The published schema allows them, since releases add fields."""
    if isinstance(schema, list):
        return [closed(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {name: closed(each) for name, each in schema.items()}
    return {"additionalProperties": False} | copy if copy.get("type") == "object" else copy


@cache
def openapi():
    from spellwright.api import api

    return closed(json.loads(json.dumps(api.get_openapi_schema(), cls=DjangoJSONEncoder)))


@cache
def validator(schema):
    """It gets only the components that it refers to, as all of them would be slow to load."""
    known, needed, texts = openapi()["components"]["schemas"], {}, [schema]
    for text in texts:
        for name in set(re.findall(r'"#/components/schemas/([^"]+)"', text)) - set(needed):
            needed[name] = known[name]
            texts.append(json.dumps(known[name]))
    return jsonschema_rs.Draft202012Validator({**json.loads(schema), "components": {"schemas": needed}})


def check(label, responses, response):
    described = responses.get(str(response.status_code))
    assert described, f"{label} doesn't describe the status {response.status_code}."
    if "$ref" in described:
        described = openapi()["components"]["responses"][described["$ref"].split("/")[-1]]
    if response.status_code == 204:
        return
    media_type = response["Content-Type"].split(";")[0]
    assert media_type in described.get("content", {}), f"{label} doesn't describe an answer in {media_type}."
    if media_type == "application/json" and not response.streaming:
        schema = json.dumps(described["content"][media_type]["schema"])
        faults = list(validator(schema).iter_errors(json.loads(response.content)))
        assert not faults, f"{label} isn't as the schema describes it: {_causes(faults)}"


def _causes(faults):
    """Looks inside each choice between shapes, where the mismatch is."""
    found = []
    for fault in faults:
        inner = [each for branch in getattr(fault.kind, "context", []) for each in branch]
        found += _causes(inner) if inner else [f"{fault.instance_path}: {fault.message[-150:]}"]
    return found


def middleware(get_response):
    def checking(request):
        response = get_response(request)
        if request.resolver_match and request.resolver_match.namespace == "api":
            path = "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", request.resolver_match.route)
            operation = openapi()["paths"].get(path, {}).get(request.method.lower())
            if operation and response.status_code != 500 and "Content-Encoding" not in response:
                check(f"{request.method} {path}", operation["responses"], response)
        return response

    return checking
