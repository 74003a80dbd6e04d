"""What is still to check about a pasted form. The editor carries it in a hidden field until the spell is saved.

The field holds the text and what has been settled, and the questions come from reading that text again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Self

import pydantic
from django.http import QueryDict
from django.utils.functional import cached_property

from campaign.models import Member
from campaign.web.responses import number
from campaign.web.schemas import Amount, Body
from rulebook.refusal import Refusal
from spells.kinds import kind_of
from spells.parts import rows
from spells.parts.section import SpellForm
from spells.printing.pasted import Partings, Pasted, Question
from spells.printing.printers import printer_of

FIELD, ANSWER = "checklist", "answer"
# An answer is a question's key and then an option's number or one of these. `LEAVE` alone is for every question.
PART, LEAVE = "part", "leave"


class Progress(Body):
    text: str
    partings: dict[str, list[Amount]] = pydantic.Field(default_factory=dict)
    settled: Annotated[list[str], pydantic.Field(max_length=100)] = pydantic.Field(default_factory=list)


@dataclass(frozen=True)
class Checklist:
    member: Member
    system: str
    progress: Progress
    picked: Mapping[str, Any] = field(default_factory=dict)
    """The editor's posted fields, among which are the words that were tapped in doubtful lines."""

    @classmethod
    def posted(cls, member: Member, system: str, posted: QueryDict) -> Self | None:
        """Returns the list that an editor sent back, if it sent one that can be read."""
        try:
            checklist = cls(member, system, Progress.model_validate_json(posted.get(FIELD, "")), posted)
            return checklist._without_edited(posted)
        except (pydantic.ValidationError, Refusal):
            return None

    @cached_property
    def pasted(self) -> Pasted:
        return printer_of(self.member.campaign_id, self.system).read(
            self.progress.text, self.progress.partings
        )

    @property
    def open(self) -> list[Question]:
        return [
            self._as_picked(each) for each in self.pasted.questions if each.key not in self.progress.settled
        ]

    @property
    def value(self) -> str:
        return self.progress.model_dump_json()

    def answered(self, posted: QueryDict) -> tuple[Self, QueryDict]:
        """Returns the list and the editor's fields once the button that was pressed has acted."""
        key, _, choice = posted.get(ANSWER, "").partition(" ")
        if key == LEAVE:
            return self._leaving(self.open, posted)
        question = next((each for each in self.open if each.key == key), None)
        if question is None:
            return self, posted
        if choice == PART:
            return self._parted({question.key: [line.left for line in question.lines]}, posted)
        if choice == LEAVE:
            return self._leaving([question], posted)
        options = {str(place): option.values for place, option in enumerate(question.options)}
        return self._settling([question]), _with(posted, options.get(choice, {}))

    def _leaving(self, questions: Sequence[Question], posted: QueryDict) -> tuple[Self, QueryDict]:
        """Settles questions as they stand. Doubtful lines stay where they are, and their boxes are then read."""
        left = self._settling(questions)
        partings: Partings = {each.key: [] for each in questions if each.is_parting}
        return left._parted(partings, posted) if partings else (left, posted)

    def _parted(self, partings: Partings, posted: QueryDict) -> tuple[Self, QueryDict]:
        """Reads the text again with its lines parted, and changes only the fields that now read differently."""
        parted = self._having(partings={**self.progress.partings, **partings})
        return parted, _with(posted, _differences(self._form(None), parted._form(None)))

    def _as_picked(self, question: Question) -> Question:
        lines = []
        for place, line in enumerate(question.lines):
            count = number(self.picked.get(f"{question.key}-{place}"))
            lines.append(line if count is None else replace(line, left=min(count, len(line.words))))
        return replace(question, lines=lines)

    def _without_edited(self, posted: QueryDict) -> Self:
        edited = _differences(self._form(None), self._form(posted))
        return self._settling([each for each in self.open if set(each.about) & set(edited)])

    def _form(self, posted: QueryDict | None) -> SpellForm:
        """Returns the editor as the text filled it in."""
        kind = kind_of(self.system)
        initial = kind.form.typed(self.pasted.fields)
        return kind.form(posted, body_type=kind.text, member=self.member, initial=initial)

    def _settling(self, questions: Sequence[Question]) -> Self:
        return (
            self._having(settled=[*self.progress.settled, *(each.key for each in questions)])
            if questions
            else self
        )

    def _having(self, **changes: Any) -> Self:
        return replace(self, progress=self.progress.model_copy(update=changes))


def _differences(old: SpellForm, new: SpellForm) -> dict[str, Any]:
    """Returns the value of each field that the new form shows differently. Parts have rows of their own."""
    values = {name: new[name].value() for name in new.fields if name != rows.FIELD}
    return {name: value for name, value in values.items() if _typed(value) != _typed(old[name].value())}


def _typed(value: Any) -> str:
    return "" if value is None else str(value)


def _with(posted: QueryDict, values: Mapping[str, Any]) -> QueryDict:
    changed = posted.copy()
    for name, value in values.items():
        changed[name] = _typed(value)
    return changed
