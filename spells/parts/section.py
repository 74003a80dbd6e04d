"""What every game's spell editor does with its rows of parts."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from django import forms
from django.utils.functional import cached_property

from campaign.models import Member
from campaign.web import schemas
from campaign.web.forms import BodyForm
from rulebook.parts.kinds import KINDS
from rulebook.parts.part import MOST_PARTS
from spells.parts import rows, wording
from spells.parts.forms import PartForm, PartTerms


class SpellForm(BodyForm):
    """The spell editor. It knows who is writing, for choices that belong to the campaign.

    Its template includes `spells/_parts.html`. A row's faults are also those of the field `parts`.
    """

    part_terms: ClassVar[PartTerms]
    parts = forms.Field(label=wording.LABEL, required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, member: Member, **kwargs: Any) -> None:
        self.member = member
        super().__init__(*args, **kwargs)

    def unused(self, values: Mapping[str, Any]) -> list[str]:
        """Returns the fields that the editor hides when it has these values."""
        return []

    def full_clean(self) -> None:
        """Sets aside the unused fields, which a browser posts although nobody can see them, and then validates.

        One that was hidden from the start keeps its value. One that a new choice has hidden is emptied.
        """
        posted = self.data
        if self.is_bound:
            self.data, never_shown = posted.copy(), self.unused(self.initial)  # type: ignore[attr-defined]
            for name in self.unused(posted):
                self.data.pop(name, None)  # type: ignore[attr-defined]
                if name in never_shown and self.initial.get(name) is not None:
                    self.data[name] = str(self.initial[name])  # type: ignore[index]
        super().full_clean()
        self.data = posted

    @cached_property
    def part_forms(self) -> list[PartForm]:
        if self.is_bound:
            posted = rows.listed(self.data.get(rows.FIELD, ""))
            return [PartForm(self.data, row, self.part_terms) for row in posted]
        return [
            PartForm(None, rows.name(part["kind"], number), self.part_terms, part)
            for number, part in enumerate(self.initial.get("parts", ()), 1)
        ]

    def kinds_to_add(self) -> dict[str, str]:
        """Returns the label of each kind of part, or none once the spell has all the parts that it can."""
        return {name: kind.label for name, kind in KINDS.items()} if len(self.part_forms) < MOST_PARTS else {}

    def clean_parts(self) -> list[dict[str, Any]]:
        if faults := [f"{row.kind.label}: {fault}" for row in self.part_forms for fault in row.faults()]:
            raise forms.ValidationError(faults)
        if len(self.part_forms) > MOST_PARTS:
            raise forms.ValidationError(f"A spell can have at most {MOST_PARTS} parts. Remove some.")
        return [row.part for row in self.part_forms]

    def body_data(self) -> dict[str, Any]:
        """Leaves the parts as they are, if the form was sent without its rows."""
        data = super().body_data()
        if rows.FIELD not in self.data:
            del data["parts"]
        return data

    def add_fault(self, fault: Mapping[str, Any]) -> None:
        super().add_fault(fault)
        match fault["loc"]:
            case ("parts", int(place)):
                self.part_forms[place].add_error(None, schemas.reason(fault))

    def faults_of_no_row(self) -> Sequence[Any]:
        """Returns what is wrong with the parts as a whole, such as that there are too many."""
        return [] if any(row.errors for row in self.part_forms) else self["parts"].errors

    def without_faults(self) -> Self:
        """Makes a form that is still being filled in show what was typed, and nothing wrong with it."""
        self.errors.clear()
        for row in self.part_forms:
            row.errors.clear()
        return self
