"""The panels in which the GM edits a deity, a temple, and the verbs and nouns."""

from typing import Any

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaign.membership import access
from campaign.web import responses
from campaign.web.editors import PanelEditor, Values
from rulebook.bridge import cards
from spells.bridge import editing, lore
from spells.bridge.forms import VocabularyForm


class LoreEditor(PanelEditor):
    system = "bridge"

    def __init__(self, request: HttpRequest, campaign_id: int, slug: str = "") -> None:
        super().__init__(request, access.gm(request, campaign_id))
        access.require_system(self.member, self.system)
        self.slug = slug

    def saved(self) -> HttpResponse:
        back = reverse("pantheon", args=[self.member.campaign_id])
        return responses.done(self.request, f"Saved.{self.remark}", back)


class DeityEditor(LoreEditor):
    body_type = editing.DeityPatch

    def __init__(self, request: HttpRequest, campaign_id: int, card: str) -> None:
        super().__init__(request, campaign_id, card)

    def stored(self) -> Values:
        row = editing.deity(self.member, self.slug)
        self.title = f"The {cards.spoken(row.card)}"
        return model_to_dict(row, list(self.body_type.model_fields))

    def save(self, changed: Values) -> HttpResponse:
        editing.edit_deity(self.member, self.slug, editing.DeityPatch.read(changed))
        return self.saved()


class TempleEditor(LoreEditor):
    title, body_type = "Edit a temple", editing.TemplePatch

    def stored(self) -> Values:
        return model_to_dict(editing.temple(self.member, self.slug), list(self.body_type.model_fields))

    def save(self, changed: Values) -> HttpResponse:
        editing.edit_temple(self.member, self.slug, editing.TemplePatch.read(changed))
        return self.saved()


class VocabularyEditor(LoreEditor):
    title, template = "Verbs and nouns", "spells/bridge/_vocabulary.html"

    def stored(self) -> Values:
        words = lore.vocabulary(self.member.campaign_id)
        return {
            "verbs": {word.key: {"name": word.name, "suggests": word.suggests} for word in words.verbs},
            "nouns": {word.key: {"name": word.name} for word in words.nouns},
            "far": words.far,
        }

    def form(self, data: Any, values: Values) -> VocabularyForm:
        return VocabularyForm(data, initial=VocabularyForm.typed(values))

    def save(self, changed: Values) -> HttpResponse:
        editing.edit_vocabulary(self.member, editing.VocabularyPatch.read(changed))
        return self.saved()
