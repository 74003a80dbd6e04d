"""What the API answers about spells. Each game's fields come from its `SpellKind.text`."""

from functools import reduce
from operator import or_
from typing import Any, Literal

from django.conf import settings
from pydantic import Field

from campaign.web.answers import Answer, Error, Listing, extended
from spells import models
from spells.kinds import kind_of


class Catalogued(Answer):
    id: int
    status: Literal["draft", "submitted", "approved", "archived"]
    origin: models.Spell.Origin
    secret: bool
    archived: bool
    revision: int


def _spell_of(system: str) -> Any:
    fields = {name: field.annotation for name, field in kind_of(system).text.model_fields.items()}
    text = extended(f"{system.title()}SpellText", Answer, **fields)
    game = Literal[system]  # type: ignore[valid-type]
    return extended(f"{system.title()}Spell", (Catalogued, text), system=game, unapproved=text | None)


Spell: Any = reduce(or_, map(_spell_of, settings.SPELLWRIGHT_SYSTEMS))
SpellList = extended("SpellList", Listing, items=list[Spell])


class Added(Answer):
    added: int


class Removed(Answer):
    removed: int


class Pasted(Answer):
    spell: dict[str, Any]
    """The body that would create the spell."""
    warnings: list[str]
    understood: dict[str, str]


class PrintCheck(Answer):
    """Sent in place of the file when `check` is set."""

    undrawable: list[str]
    warning: str


class Column(Answer):
    column: str
    heading: str
    field: str | None


class ListQuestion(Answer):
    """A fault or a doubt, with all the rows that have it."""

    column: str | None
    field: str | None
    value: str | None
    rows: list[int]
    message: str
    blocks: bool


class ListRefusal(Error):
    questions: list[ListQuestion] = Field(default_factory=list)


class Imported(Answer):
    created: int
    updated: int
    unchanged: int
    skipped: int
    warnings: list[str]
    questions: list[ListQuestion]
    columns: list[Column]
