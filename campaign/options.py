"""A campaign's options: the table's own, and those that each game declares in the rulebook."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Annotated, Any, Literal

from django.conf import settings
from pydantic import Field, create_model

from campaign.bodies import Body, Name, checked, labelled
from rulebook.options import Option, declared, option


@dataclass(frozen=True)
class TableOptions:
    manual_rolls: bool = option(
        False,
        "Players may enter their own dice and cards",
        "The log marks such rolls as entered by hand. The GM can always enter them.",
    )


def of_system(system: str) -> type:
    options: type = import_module(f"rulebook.{system}.options").Options
    return options


def offered(systems: Iterable[str]) -> dict[str, Option]:
    kinds = [TableOptions, *map(of_system, systems)]
    return {name: each for kind in kinds for name, each in declared(kind).items()}


def in_force(systems: Iterable[str], chosen: Mapping[str, Any]) -> dict[str, Any]:
    return {name: chosen.get(name, each.default) for name, each in offered(systems).items()}


def build(kind: type, chosen: Mapping[str, Any]) -> Any:
    return kind(**{name: chosen[name] for name in declared(kind) if name in chosen})


@cache
def body_type() -> type[Body]:
    fields: dict[str, Any] = {
        name: _field(each) for name, each in offered(settings.SPELLWRIGHT_SYSTEMS).items()
    }
    return create_model("Options", __base__=Body, **fields)


def _field(each: Option) -> tuple[Any, Any]:
    kind: Any = type(each.default)
    if each.choices:
        kind = Literal[tuple(each.choices)]
    elif each.span:
        kind = Annotated[int, Field(ge=each.span[0], le=each.span[1])]
    elif each.clean:
        kind = Annotated[Name, checked(each.clean)]
    extra = labelled(each.choices) if each.choices else None
    return kind, Field(each.default, title=each.label, description=each.help, json_schema_extra=extra)
