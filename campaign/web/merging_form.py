"""A form for writing that several people edit. It merges in what the others saved while it was open."""

import json
from collections.abc import Mapping
from typing import Any, ClassVar, NoReturn

from django import forms

from campaign import merging, text
from campaign.web.forms import BodyForm
from rulebook import limits

MARKDOWN = "You can use # headings, **bold**, *italics*, - lists, > quotes and [links](https://example.org)."
CLASH = (
    "Someone changed the same lines while you were writing, so nothing is saved yet. "
    "Both versions are here, theirs first. Tidy them up, and save again."
)
TOO_LONG = (
    f"Someone saved changes while you were writing. With theirs, the text has more than {limits.TEXT:,} "
    "characters, so nothing is saved yet. Shorten it, and save again."
)
MORE_READERS = (
    "While you were writing, someone let more people read this, so nothing is saved yet. "
    "Check that they may read what you wrote, and save again."
)


class MergingForm(BodyForm):
    """`initial` holds the values as they are stored now, and the hidden field `was` those that the writer saw."""

    long_field: str
    was = forms.CharField(widget=forms.HiddenInput, required=False)
    omit: ClassVar[tuple[str, ...]] = ("version",)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["was"].initial = json.dumps(self.initial, ensure_ascii=False)
        self.fields[self.long_field].widget.attrs |= {"rows": 14}
        self.fields[self.long_field].help_text = MARKDOWN
        self.clash = ""

    def has_more_readers(self, was: Mapping[str, Any]) -> bool:
        """Returns whether someone can read the stored text who couldn't when it had these values."""
        raise NotImplementedError

    def body_data(self) -> dict[str, Any]:
        """Returns the fields that the writer changed, with the long one merged."""
        typed, was = super().body_data(), self._was()
        typed[self.long_field] = mine = text.clean(typed[self.long_field] or "").strip()
        changed = {name: value for name, value in typed.items() if name not in was or value != was[name]}
        base, theirs = was.get(self.long_field), self.initial.get(self.long_field, "")
        if self.long_field in changed and isinstance(base, str) and base != theirs:
            if max(len(base), len(mine)) > limits.TEXT:
                raise forms.ValidationError(f"The text can have at most {limits.TEXT:,} characters.")
            merged = merging.merge(text.clean(base), mine, theirs)
            changed[self.long_field] = merged.text
            if merged.clashed or len(merged.text) > limits.TEXT:
                self._start_again(changed, CLASH if merged.clashed else TOO_LONG)
        if changed.keys() & {"title", self.long_field} and self.has_more_readers(was):
            self._start_again(changed, MORE_READERS)
        return changed

    def _was(self) -> Mapping[str, Any]:
        try:
            was = json.loads(self.cleaned_data["was"])
        except (ValueError, RecursionError):
            return {}
        return was if isinstance(was, dict) else {}

    def _start_again(self, changed: Mapping[str, Any], reason: str) -> NoReturn:
        """Refuses the form, and fills it with the writer's changes on top of what is stored now."""
        self.data = {**self.initial, **changed, "was": self.fields["was"].initial}
        self.clash = reason
        raise forms.ValidationError(reason)
