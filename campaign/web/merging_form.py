"""A form for writing that several people edit. It merges in what the others saved while it was open."""

import json
from collections.abc import Mapping
from typing import Any, ClassVar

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
                self._start_again(changed)
                self.clash = CLASH if merged.clashed else TOO_LONG
                raise forms.ValidationError(self.clash)
        return changed

    def _was(self) -> Mapping[str, Any]:
        try:
            was = json.loads(self.cleaned_data["was"])
        except (ValueError, RecursionError):
            return {}
        return was if isinstance(was, dict) else {}

    def _start_again(self, changed: Mapping[str, Any]) -> None:
        """Fills the form with the writer's changes on top of what is stored now."""
        self.data = {**self.initial, **changed, "was": self.fields["was"].initial}
