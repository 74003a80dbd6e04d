"""The shape of input. A `Body` checks it once, whether it came from the API, a form or a file."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any, Self

import pydantic
from django.conf import settings
from django.http import HttpRequest
from ninja.parser import Parser
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    TypeAdapter,
)

from campaign import text
from campaign.errors import BadInput, refusals_as
from rulebook import limits, measures
from rulebook.dice import Expression

DEEPEST = 32
# By the type of pydantic's error, its subject and what to say of it. Its own words put no commas in a long number.
_BOUNDS = {
    "greater_than": ("Input", "should be greater than {gt}"),
    "greater_than_equal": ("Input", "should be greater than or equal to {ge}"),
    "less_than": ("Input", "should be less than {lt}"),
    "less_than_equal": ("Input", "should be less than or equal to {le}"),
    "string_too_long": ("String", "should have at most {max_length} characters"),
    "too_long": ("It", "should have at most {max_length} items"),
}

_line = BeforeValidator(lambda value: text.one_line(value) if isinstance(value, str) else value)
_text = BeforeValidator(lambda value: text.clean(value).strip() if isinstance(value, str) else value)

Name = Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME), _line]
Line = Annotated[str, StringConstraints(max_length=limits.NAME), _line]
Text = Annotated[str, StringConstraints(max_length=limits.TEXT), _text]
Amount = Annotated[int, Field(ge=0, le=limits.AMOUNT)]
Modifier = Annotated[int, Field(ge=-limits.MODIFIER, le=limits.MODIFIER)]
Measure = Annotated[float, Field(ge=0, le=1e15)]
Id = Annotated[int, Field(ge=0, lt=10**18)]
DICE_BOX = Field(json_schema_extra={"format": "dice"})


def number_or_dice(number: Any, parse: Callable[[str], Expression] = Expression.parse) -> BeforeValidator:
    """Returns a validator that reads text as dice, and anything else as a number. A union would give two errors."""
    adapter = TypeAdapter(number)

    def read(value: Any) -> Any:
        if not isinstance(value, str):
            return adapter.validate_python(value, strict=True)
        with refusals_as(ValueError):
            return str(parse(text.one_line(value)))

    return BeforeValidator(read)


AmountOrDice = Annotated[Amount | Name, number_or_dice(Amount, Expression.typed), DICE_BOX]
# For a value that is sent back as it was stored. Whatever saves it calls `dice.require_plain`.
StoredAmountOrDice = Annotated[Amount | Name, number_or_dice(Amount), DICE_BOX]


def _with_unit(reader: Callable[[str], Fraction | None], example: str) -> BeforeValidator:
    """Returns a validator that turns "60 ft" into a number. A string of bare digits is still the wrong type."""

    def read(value: Any) -> Any:
        if not isinstance(value, str) or re.fullmatch(r"[0-9.]*", value):
            return value
        figure = reader(value)
        if figure is None:
            raise ValueError(f"Give a number, or one with its unit, such as {example}")
        return int(figure) if figure.denominator == 1 else float(figure)

    return BeforeValidator(read)


Metres = Annotated[
    Measure, _with_unit(measures.distance, "60 ft"), Field(json_schema_extra={"format": "distance"})
]
Turns = Annotated[Amount, _with_unit(measures.duration, "2 rounds")]


class Body(BaseModel):
    """No unknown field, no `true` for a number, no NaN. A field's `title` and `description` label its form."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, frozen=True)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        """Prefixes the class's name with its game's, as the API's schema needs a name for each game's `Cast`."""
        super().__init_subclass__(**kwargs)
        for system in settings.SPELLWRIGHT_SYSTEMS.keys() & cls.__module__.split("."):
            cls.__name__ = cls.__qualname__ = system.title() + cls.__name__.removeprefix(system.title())

    def given(self) -> dict[str, Any]:
        """Returns only the fields that the caller sent, as a patch needs."""
        sent = self.model_fields_set
        return {name: getattr(self, name) for name in type(self).model_fields if name in sent}

    @classmethod
    def read(cls, data: object) -> Self:
        try:
            return cls.model_validate(data)
        except pydantic.ValidationError as error:
            raise BadInput(reasons(error.errors())) from None


class Note(Body):
    note: Text = ""


def labelled(labels: Mapping[Any, str]) -> dict[str, Any]:
    """Returns the `json_schema_extra` that gives a form the label for each value of a `Literal` field."""
    return {"labels": {str(value): label for value, label in labels.items()}}


def checked(parse: Callable[[Any], Any]) -> AfterValidator:
    """Returns a validator that runs a rulebook parser on a field, so that its refusal lands on that field."""

    def validate(value: Any) -> Any:
        with refusals_as(ValueError):
            return parse(value)

    return AfterValidator(validate)


def reason(fault: Mapping[str, Any], subject: str = "") -> str:
    """Returns one of pydantic's errors as a sentence. `subject` is what to call a value that is out of bounds."""
    if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return "There is no such field."
    if fault["type"] in _BOUNDS:
        usual_subject, wording = _BOUNDS[fault["type"]]
        bounds = {name: with_commas(value) for name, value in fault["ctx"].items()}
        return f"{subject or usual_subject} {wording.format(**bounds)}."
    message = fault["ctx"]["error"] if fault["type"] == "value_error" else fault["msg"]
    return str(message).rstrip(".") + "."


def with_commas(bound: object) -> str:
    return f"{bound:,}".removesuffix(".0") if isinstance(bound, int | float) else str(bound)


def reasons(faults: Iterable[Mapping[str, Any]]) -> str:
    """Returns the first five of pydantic's errors as sentences, each after the path to its field."""
    sentences = []
    for fault in faults:
        path = ".".join(map(str, fault["loc"]))
        sentences.append(f"{path[:80]}: {reason(fault)}" if path else reason(fault))
    return text.clean(" ".join(sentences[:5]))


def read_json(raw: bytes) -> dict[str, Any]:
    """Parses a JSON object nested at most `DEEPEST` deep, in any encoding that JSON allows."""
    too_deep = BadInput(f"The JSON is nested more than {DEEPEST} deep.")
    try:
        data = json.loads(raw, parse_constant=_no_constant)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise BadInput(f"This isn’t valid JSON: {error}.", "bad-json") from None
    if not isinstance(data, dict):
        raise BadInput("The JSON must be an object, in { and }.", "bad-json")
    level: list[Any] = [data]
    for _ in range(DEEPEST):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inside for value in values if isinstance(value, dict | list)]
    if level:
        raise too_deep
    return data


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        sent = read_json(request.body)
        # A password is compared as it was typed, and is never stored.
        passwords = {name: value for name, value in sent.items() if name.endswith("_password")}
        cleaned: dict[str, Any] = text.clean_json(sent)
        return cleaned | passwords
