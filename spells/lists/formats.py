"""How each type of field is kept in a cell. `format_of` picks one from the field's annotation."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter
from pydantic.fields import FieldInfo

from rulebook import measures, words
from spells.lists import cells


class Format(ABC):
    """One type of cell. `read` takes back what `write` gives, or raises a ValueError or a Refusal."""

    hint = ""
    options: tuple[str, ...] = ()
    """What the screen calls its values, if it has only a few."""

    @abstractmethod
    def read(self, text: str, *, decimal_point: bool) -> Any: ...

    def write(self, value: Any) -> str | float:
        return "" if value is None else str(value)

    def label(self, value: Any) -> str | float:
        """Returns a value as the screen words it."""
        return self.write(value)


class Words(Format):
    hint = "Text"

    def read(self, text: str, *, decimal_point: bool) -> str:
        return text


class Flag(Format):
    hint = "yes or no"
    options = ("Yes", "No")

    def read(self, text: str, *, decimal_point: bool) -> bool:
        return cells.flag(text)

    def write(self, value: bool) -> str:
        return words.yes_or_no(value)


@dataclass
class Number(Format):
    whole: bool
    units: cells.Units = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.hint = "A whole number" if self.whole else "A number"

    def read(self, text: str, *, decimal_point: bool) -> float:
        return self.exact(cells.number(text, self.units, whole=self.whole, decimal_point=decimal_point))

    def exact(self, number: Decimal | Fraction | float) -> float:
        if not -(10**18) < number < 10**18:
            raise ValueError("This number is too large.")
        if self.whole and number != int(number):
            raise ValueError(f"{float(number)} isn’t a whole number.")
        return int(number) if self.whole else float(number) + 0.0

    def write(self, value: float | None) -> str | float:
        if value is None:
            return ""
        return int(value) if value == int(value) else value


class Measure(Number):
    """A number of some unit, in a cell that may give it in another, such as `60 ft` for metres."""

    def __init__(self, reader: Callable[..., Fraction | None], example: str, *, whole: bool = False) -> None:
        super().__init__(whole)
        self.reader, self.hint = reader, f"Such as {example}"
        self.example = example

    def read(self, text: str, *, decimal_point: bool) -> float:
        if not re.search(r"[^\W\deE]|[½¼/]|[0-9]['’′]$", text):
            return super().read(text, decimal_point=decimal_point)
        amount = self.reader(text, figure=partial(cells.figure, decimal_point=decimal_point))
        if amount is None:
            raise ValueError(f"“{cells.shown(text)}” isn’t clear. Write it like {self.example}.")
        return self.exact(amount)


DISTANCE = Measure(measures.distance, "10 m or 30 ft")


class Choice(Format):
    def __init__(
        self, values: tuple[str, ...], wordings: Mapping[str, str], labels: Mapping[str, str] = {}
    ) -> None:
        self.values, self.options = values, tuple(labels.get(value, value.capitalize()) for value in values)
        self.hint = words.listed(self.options, "or")
        named = {
            **dict(zip(self.options, values, strict=True)),
            **wordings,
            **{value: value for value in values},
        }
        self.meanings = {cells.key(wording): value for wording, value in named.items()}

    def read(self, text: str, *, decimal_point: bool) -> str:
        try:
            return self.meanings[cells.key(text)]
        except KeyError:
            raise ValueError(f"“{cells.shown(text)}” isn’t one of {self.hint}.") from None

    def label(self, value: str) -> str:
        return self.options[self.values.index(value)]


class Pairs(Format):
    """A group of numbers and switches, as `range_times: 2; unresisted: yes`. Usual values are left out."""

    def __init__(self, model: type[BaseModel]) -> None:
        self.fields = model.model_fields
        self.formats = {name: format_of(info) for name, info in self.fields.items()}
        self.names = {cells.key(name): name for name in self.fields}
        self.hint = f"Pairs such as “name: 2; name: yes”, from {words.listed(self.fields)}"

    def read(self, text: str, *, decimal_point: bool) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for pair in filter(str.strip, re.split("[;\n]", text)):
            label, _, value = pair.replace("=", ":").partition(":")
            name = self.names.get(cells.key(label))
            if not name or name in values:
                raise ValueError(f"“{cells.shown(label)}” is unknown here, or given twice. {self.hint}.")
            values[name] = self.formats[name].read(value.strip(), decimal_point=decimal_point)
        return values

    def write(self, value: BaseModel) -> str:
        changed = [(name, each) for name, each in value if each != self.fields[name].default]
        return "; ".join(f"{name}: {self.formats[name].write(each)}" for name, each in changed)


class Json(Format):
    """JSON, for a field whose system gives it no notation."""

    hint = "JSON"

    def __init__(self, annotation: Any) -> None:
        self.adapter = TypeAdapter(annotation)

    def read(self, text: str, *, decimal_point: bool) -> Any:
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise ValueError(f"“{cells.shown(text)}” isn’t valid JSON.") from None

    def write(self, value: Any) -> str:
        return self.adapter.dump_json(value).decode()


def format_of(info: FieldInfo, units: cells.Units | None = None, wordings: Mapping[str, str] = {}) -> Format:
    kind = _bare(info.annotation)
    if kind is str:
        return Words()
    if kind is bool:
        return Flag()
    if kind in (int, float):
        return Number(kind is int, units or {})
    if get_origin(kind) is Literal and all(isinstance(value, str) for value in get_args(kind)):
        extra: Any = info.json_schema_extra or {}
        return Choice(get_args(kind), wordings, extra.get("labels", {}))
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        pairs = Pairs(kind)
        if all(isinstance(each, Flag | Number | Choice) for each in pairs.formats.values()):
            return pairs
    return Json(info.annotation)


def _bare(annotation: Any) -> Any:
    """The type itself, without its constraints and without None."""
    inside = [each for each in get_args(annotation) if each is not NoneType]
    origin = get_origin(annotation)
    if origin is Annotated or (origin in (Union, UnionType) and len(inside) == 1):
        return _bare(inside[0])
    return annotation
