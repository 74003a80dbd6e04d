"""The editors of a saved spell and of the words of magic."""

from collections.abc import Mapping
from typing import Any, get_args

from django import forms

from campaign.web.forms import BodyForm, Stepper
from rulebook import limits
from rulebook.bridge.vocabulary import LEAST_NEEDED, MOST_NEEDED, NOUNS, VERBS
from spells.bridge import lore
from spells.bridge.editing import VocabularyPatch
from spells.bridge.text import Noun, Verb
from spells.parts.forms import PartTerms
from spells.parts.section import SpellForm


class RulingForm(SpellForm):
    """Offers the verbs and nouns under the campaign's names for them."""

    part_terms = PartTerms(stats=("str", "dex", "con", "int", "wis", "cha"), repeats="Each turn", scales="")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        vocabulary = lore.vocabulary(self.member.campaign_id)
        for name, words in (("verb", vocabulary.verbs), ("noun", vocabulary.nouns)):
            choices = [(word.key, word.name) for word in words]
            self.fields[name] = forms.ChoiceField(choices=choices, initial=self.fields[name].initial)


class VocabularyForm(BodyForm):
    """A name for each word, and beside each verb its suggestion."""

    body_type = VocabularyPatch

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for word in (*VERBS, *NOUNS):
            self.fields[word.key] = forms.CharField(label=word.name, max_length=limits.NAME)
            if word in VERBS:
                self.fields[f"{word.key}_suggests"] = forms.IntegerField(
                    label=f"{word.name} suggests",
                    min_value=LEAST_NEEDED,
                    max_value=MOST_NEEDED,
                    widget=Stepper,
                )

    @classmethod
    def typed(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        names = {key: word["name"] for key, word in (data["verbs"] | data["nouns"]).items()}
        suggestions = {f"{key}_suggests": word["suggests"] for key, word in data["verbs"].items()}
        return names | suggestions | {"far": data["far"]}

    def word_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "far"]

    def body_data(self) -> dict[str, Any]:
        typed = self.cleaned_data
        verbs = {key: {"name": typed[key], "suggests": typed[f"{key}_suggests"]} for key in get_args(Verb)}
        nouns = {key: {"name": typed[key]} for key in get_args(Noun)}
        return {"verbs": verbs, "nouns": nouns, "far": typed["far"]}
