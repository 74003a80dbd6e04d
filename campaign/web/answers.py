"""How a route says what it answers, for the OpenAPI schema.

The descriptions filter and check nothing while the server runs, so an event from an older release is sent as it
was stored. The tests check every answer that they get against them.
"""

from typing import Any, Generic, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model

Item = TypeVar("Item")
MARK = "x-answer"


class Answer(BaseModel):
    model_config = ConfigDict(defer_build=True, use_attribute_docstrings=True)


class Listing(Answer, Generic[Item]):
    items: list[Item]
    count: int
    """How many there are on all pages together."""

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{getattr(params[0], '__name__', 'Item')}List"


class Error(Answer):
    code: str
    """A name for the cause, such as `not-enough-gp`."""
    message: str
    """A sentence for the user."""


def answering(shape: Any, *, refusal: type[Error] | None = None) -> dict[str, Any]:
    """Returns the `openapi_extra` of a route that answers with this type, and with `refusal` as its 422."""
    return {MARK: {"answer": shape} | ({"refusal": refusal} if refusal else {})}


def sending(media_type: str) -> dict[str, Any]:
    """Returns the `openapi_extra` of a route that answers with a file."""
    content = {media_type: {"schema": {"type": "string", "contentMediaType": media_type}}}
    return {"responses": {200: {"description": "The file", "content": content}}}


def extended(name: str, base: Any, /, **fields: Any) -> Any:
    """Returns a subclass with more required fields, for a shape that depends on the installed games."""
    definitions: dict[str, Any] = {field: (shape, ...) for field, shape in fields.items()}
    # Such a class has no source, and pydantic's search for its docstrings would slow every start.
    return create_model(
        name, __base__=base, __cls_kwargs__={"use_attribute_docstrings": False}, **definitions
    )


def like(name: str, dataclass: type, /, **changes: Any) -> Any:
    """Returns an answer with a dataclass's fields, and with `changes` added or put in their place."""
    return extended(name, Answer, **get_type_hints(dataclass) | changes)
