"""What a form says beside a field that is wrong, in place of Django's and pydantic's own words."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django import forms

from campaign.errors import status_of
from campaign.web import schemas
from campaign.web.schemas import with_commas
from rulebook.refusal import Refusal

EMPTY = "Fill this in."
UNCHOSEN = "Choose one."
NOT_OFFERED = "That isn’t one of the choices. Choose again."
ODD_TEXT = "This has a character that can’t be kept."


class PlainForm(forms.Form):
    """The base of every form. A field keeps any message that it was given."""

    refusal: Refusal | None = None

    @property
    def status(self) -> int:
        """The status of a page that shows it. One that was sent is shown again only to be corrected."""
        if self.refusal:
            return status_of(self.refusal)
        return 422 if self.is_bound else 200

    @contextmanager
    def showing_refusal(self, field: str | None = None) -> Iterator[None]:
        """Makes a Refusal inside the block one of the form's errors, and goes on after the block."""
        try:
            yield
        except Refusal as refusal:
            self.refusal = refusal
            self.add_error(field, refusal.message)

    def full_clean(self) -> None:
        if self.is_bound:
            for field in self.fields.values():
                _reword(field)
        super().full_clean()


def of_fault(fault: Mapping[str, Any]) -> str:
    """Returns one of pydantic's errors as a sentence to show beside its field."""
    bounds = fault.get("ctx", {})
    match fault["type"]:
        case "greater_than_equal":
            return _at_least(bounds["ge"])
        case "less_than_equal":
            return _at_most(bounds["le"])
        case "greater_than":
            return f"This must be more than {with_commas(bounds['gt'])}."
        case "less_than":
            return f"This must be less than {with_commas(bounds['lt'])}."
        case "string_too_long":
            return _too_long(bounds["max_length"])
        case "too_long":
            return f"There can be at most {with_commas(bounds['max_length'])}."
        case "missing" | "string_too_short" | "too_short":
            return EMPTY
        case "literal_error":
            return NOT_OFFERED
    return schemas.reason(fault)


def _reword(field: forms.Field) -> None:
    ours = {
        "required": UNCHOSEN if isinstance(field, forms.ChoiceField) else EMPTY,
        "invalid_choice": NOT_OFFERED,
        "null_characters_not_allowed": ODD_TEXT,
    }
    for code, word in (("min_value", _at_least), ("max_value", _at_most), ("max_length", _too_long)):
        if (bound := getattr(field, code, None)) is not None:
            ours[code] = word(bound)
    for code, message in ours.items():
        given = field.error_messages.get(code)
        if not isinstance(given, str):  # Django's own are lazy translations.
            field.error_messages[code] = message


def _at_least(bound: float) -> str:
    return f"This must be at least {with_commas(bound)}." if bound else "This can’t be negative."


def _at_most(bound: float) -> str:
    return f"This can be at most {with_commas(bound)}."


def _too_long(bound: float) -> str:
    return f"This can be at most {with_commas(bound)} characters long."
