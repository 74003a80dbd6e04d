"""The editor of a saved spell."""

from typing import Any

from django import forms

from spells.bridge import lore
from spells.kinds import SpellForm


class RulingForm(SpellForm):
    """Offers the verbs and nouns under the campaign's names for them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        vocabulary = lore.read(self.member.campaign_id).vocabulary
        for name, words in (("verb", vocabulary.verbs), ("noun", vocabulary.nouns)):
            choices = [(word.key, word.name) for word in words]
            self.fields[name] = forms.ChoiceField(choices=choices, initial=self.fields[name].initial)
