"""The schema of a campaign's options, built from what the games declare."""

from functools import cache
from typing import Annotated, Any, Literal

from django.conf import settings
from pydantic import Field, create_model

from campaign.options import offered
from campaign.web.schemas import Body, Name, checked, labelled
from rulebook.options import Option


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
