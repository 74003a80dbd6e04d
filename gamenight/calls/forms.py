"""The panel in which the GM, who has picked what to roll, says who rolls it and against what."""

from typing import Any

from django import forms

from characters.engine.action import ActionBody
from characters.engine.faces import Named
from characters.engine.forms import WorldForm, some_of
from gamenight.calls.kinds import KINDS, Choice
from gamenight.calls.schemas import NewCall


class CallForm(WorldForm):
    """Its `body` is the called action's. Each target is a button that sends the form."""

    omit = (*ActionBody.model_fields, "untrained")

    def __init__(self, data: Any, action: str, what: str, **kwargs: Any) -> None:
        self.action, self.kind = action, KINDS[action]
        kind = self.kind
        if data is not None:
            data = data.copy()
            data[kind.what] = what
        super().__init__(data, body_type=kind.action.body, **kwargs)
        self.what = what
        able = sorted(self.world.approved(kind.system), key=lambda each: each.owner_id is None)
        self.fields["characters"] = some_of(
            "Who rolls",
            [(each.pk, Named.of(each)) for each in able],
            initial=[each.pk for each in able if each.owner_id],
            required=True,
            error_messages={"required": "Choose at least one character."},
        )
        self.fields["in_secret"] = forms.BooleanField(
            label="In secret", help_text=kind.secret_help, required=False
        )

    def targets(self) -> list[Choice]:
        return self.kind.targets(self.kind.read({self.kind.what: self.what}))

    def further_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*self.kind.further, self.kind.target) if name]

    def has_further_errors(self) -> bool:
        return any(field.errors for field in self.further_fields())

    def new_call(self) -> NewCall:
        body = self.body.model_dump(mode="json", exclude_unset=True)
        chosen, secret = self.cleaned_data["characters"], self.cleaned_data["in_secret"]
        return NewCall.read({"action": self.action, "body": body, "characters": chosen, "secret": secret})
