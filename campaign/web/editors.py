"""What every editor does, so that saving never erases what someone else saved while it was open.

An editor's form carries its base: the values that it was opened on. `static/drafts.js` keeps the base on the
device along with what is typed. Saving applies only what differs from the base, on top of what is stored by then.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import Any

from django import forms
from django.core import signing
from django.http import HttpRequest, HttpResponse

from campaign import changes, errors, log
from campaign.changes import Clash, Rebased
from campaign.models import Member
from campaign.web import responses
from campaign.web.forms import BodyForm
from campaign.web.idempotency import View, acting_once, acts_once_itself
from campaign.web.schemas import Body
from rulebook import limits, words
from rulebook.refusal import Refusal

Values = dict[str, Any]
TRIES = 5
MERGED = " What someone else changed meanwhile is kept too."
NOTHING_CHANGED = "Nothing has changed."
MORE_READERS = "They let more people read it. Check that they may read what you wrote."


class _Overtaken(Exception):
    """Someone saved between the merge and the lock."""


class Editor(ABC):
    """The view of one form that edits something, or makes it."""

    remark = ""
    """What `save` adds to the sentence that it shows."""

    def __init__(self, request: HttpRequest, member: Member) -> None:
        self.request, self.member = request, member
        self.signer = signing.Signer(salt=f"base {member.user_id} {request.path}")

    @classmethod
    def as_view(cls) -> View:
        """Returns the view of an editor that is made from the request and the parts of its address."""

        def view(request: HttpRequest, **address: Any) -> HttpResponse:
            return cls(request, **address).respond()

        return acts_once_itself(responses.get_or_post(view))

    @abstractmethod
    def stored(self) -> Values:
        """Reads the values afresh, as JSON, with nothing secret from the member. Something new has none."""

    @abstractmethod
    def form(self, data: Any, values: Values) -> BodyForm:
        """Returns the form, opened on these values."""

    @abstractmethod
    def save(self, changed: Values) -> HttpResponse:
        """Stores the fields that differ, under the campaign's lock. It may raise a Refusal."""

    @abstractmethod
    def show(self, context: dict[str, Any], status: int) -> HttpResponse:
        """Renders a template whose form includes `_editor.html`."""

    def unchanged(self) -> HttpResponse:
        """Answers a save that changes nothing, which must leave nothing in the log."""
        return self.save({})

    def typed(self, form: BodyForm) -> Values:
        values: Values = form.body.model_dump(mode="json", exclude_unset=True)
        return values

    def rebase(self, base: Values, typed: Values, stored: Values, long_texts: set[str]) -> Rebased:
        """Returns what is stored, with the changes that turned `base` into `typed`."""
        return changes.rebase(base, typed, stored, long_texts)

    def has_more_readers(self, base: Values, stored: Values) -> bool:
        """Returns whether someone can read it now who couldn't when it had the values in `base`."""
        return False

    def respond(self) -> HttpResponse:
        if self.request.method != "POST":
            stored = self.stored()
            return self.reopen(stored, stored)
        for _ in range(TRIES):
            try:
                return self._post(self.stored())
            except _Overtaken:
                continue
        raise errors.Conflict("changed", "Others keep saving this at the same moment. Save again.")

    def reopen(self, base: Values, values: Values, status: int = 200, **context: Any) -> HttpResponse:
        """Shows the form filled with `values`, which the next save compares with `base`."""
        context |= {"form": self.form(None, values), "values": values, "base": self._signed(base)}
        return self.show(context, status)

    def _post(self, stored: Values) -> HttpResponse:
        signed = self.request.POST.get("base") or self._signed(stored)
        base = self._read(signed, stored)
        form = self.form(self.request.POST, stored | base)
        if not form.is_valid():
            # A repeat may be invalid only because the first went through.
            return acting_once(self.request, partial(self.show, {"form": form, "base": signed}, 422))
        # A field that the form didn't have when it was opened, such as a new GM's, hasn't been edited.
        added = stored.keys() - base.keys() if base else ()
        typed = {name: value for name, value in self.typed(form).items() if name not in added}
        long_texts = {name for name, field in form.fields.items() if isinstance(field.widget, forms.Textarea)}
        # The merge comes before the receipt, since on SQLite writing that holds up every other write.
        rebased = self.rebase(base, typed, stored, long_texts)
        finish = partial(self._finish, form, signed, stored | base, stored, rebased)
        return finish() if "catch_up" in self.request.POST else acting_once(self.request, finish)

    def _finish(
        self, form: BodyForm, signed: str, base: Values, stored: Values, rebased: Rebased
    ) -> HttpResponse:
        changed = {
            name: value for name, value in rebased.values.items() if value != stored.get(name, changes.ABSENT)
        }
        objections = list(_objections(form, rebased))
        if any(isinstance(value, str) for value in changed.values()) and self.has_more_readers(base, stored):
            objections.append(MORE_READERS)
        if objections:
            return self.reopen(stored, rebased.values, 409, clashes=objections)
        if "catch_up" in self.request.POST:  # A draft has been reopened, and isn't to be saved yet.
            return self.reopen(stored, rebased.values, all_saved=not changed)
        try:
            with log.locked(self.member):
                if self.stored() != stored:
                    raise _Overtaken
                if stored and not changed:
                    return self.unchanged()
                self.remark = MERGED if base != stored else ""
                return self.save(changed)
        except Refusal as refusal:
            form.refuse(refusal)
            context = {"form": form, "base": signed, "forceable": refusal.forceable}
            return self.show(context, errors.status_of(refusal))

    def _signed(self, values: Values) -> str:
        return self.signer.sign_object(values, compress=True)

    def _read(self, signed: str, stored: Values) -> Values:
        """Returns a base. If it can't be trusted there is none, so every difference is a clash."""
        try:
            base = self.signer.unsign_object(signed)
        except signing.BadSignature:
            return {}
        return {name: value for name, value in base.items() if name in stored}


class PanelEditor(Editor):
    """An editor that opens in the panel."""

    title: str
    body_type: type[Body]
    system = ""
    template = "_editor_panel.html"

    def form(self, data: Any, values: Values) -> BodyForm:
        return BodyForm(data, body_type=self.body_type, initial=values)

    def unchanged(self) -> HttpResponse:
        return responses.done(self.request, NOTHING_CHANGED, self.request.get_full_path())

    def show(self, context: dict[str, Any], status: int) -> HttpResponse:
        context |= {"title": self.title, "system": self.system}
        return responses.panel(self.request, self.member, self.template, context, status)


def _objections(form: BodyForm, rebased: Rebased) -> Iterator[str]:
    yield from rebased.faults
    for clash in rebased.clashes:
        label = _label(form, clash)
        if clash.path[0] in rebased.long_texts and isinstance(clash.theirs, str):
            yield f"{label}: you both changed the same lines. Both versions are below, theirs first."
        elif clash.theirs is changes.ABSENT:
            yield f"{label}: they removed it. Yours is below."
        else:
            yield f"{label}: they changed it to “{_worded(form, clash.path[0], clash.theirs)}”. Yours is below."
    for name, value in rebased.values.items():
        if name in form.fields and isinstance(value, str) and len(value) > limits.TEXT:
            yield f"{form[name].label}: with their changes it has more than {limits.TEXT:,} characters. Shorten it."


def _label(form: BodyForm, clash: Clash) -> str:
    name, *items = clash.path
    label = str(form[name].label) if name in form.fields else name.replace("_", " ").capitalize()
    return ", ".join([label, *(item.replace("_", " ") for item in items)])


def _worded(form: BodyForm, name: str, value: Any) -> str:
    if isinstance(value, bool):
        return words.yes_or_no(value)
    if isinstance(value, dict):
        return ", ".join(f"{item} {_worded(form, '', each)}" for item, each in value.items() if each)
    if isinstance(value, list):
        return "; ".join(_worded(form, name, each) for each in value)
    choices = {str(key): label for key, label in getattr(form.fields.get(name), "choices", ())}
    return str(choices.get(str(value), "" if value is None else value))
