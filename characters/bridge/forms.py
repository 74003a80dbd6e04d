"""The forms of a Bridge Hack sheet and its actions."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms

from characters.bridge.store import SHEETS
from characters.forms import ActionForm, Chips, ManyChips, WorldForm
from characters.models import Character
from characters.world import World
from rulebook.bridge import cards
from rulebook.bridge.casting import may_name_needed
from rulebook.bridge.sheet import ATTRIBUTES
from rulebook.bridge.vocabulary import NEEDED, Phrase
from rulebook.refusal import Refusal
from spells import entries
from spells.bridge import lore
from spells.entries import Entry


def card_or_none(text: object) -> str | None:
    try:
        return cards.parse(str(text))
    except Refusal:
        return None


def open_decks(world: World) -> list[Character]:
    """Those who can rest together: a line of working about anyone else would give their numbers away."""
    return [
        each
        for each in world.party(SHEETS.kind)
        if each.visibility == Character.Visibility.OPEN and not each.arriving
    ]


class CardField(forms.CharField):
    """A card that is typed, or picked from the browser's list."""

    widget = forms.TextInput({"list": "deck-of-cards", "autocomplete": "off", "autocapitalize": "characters"})

    def to_python(self, value: Any) -> str | None:
        text = super().to_python(value)
        try:
            return text and cards.parse(text)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class SheetForm(WorldForm):
    """For a new sheet, on which attributes left blank are dealt."""

    layout = "characters/bridge/_fields.html"
    deals = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        campaign_id = self.world.campaign.pk
        for name in ATTRIBUTES:
            self.fields[name] = CardField(label=name.upper(), required=not self.deals)
        temples = lore.read(campaign_id).temples
        self.fields["temple"] = forms.ChoiceField(
            choices=[
                (slug, f"{each.name} {cards.SUITS[each.suit].symbol}") for slug, each in temples.items()
            ],
            initial=self.fields["temple"].initial,
            widget=Chips,
            help_text="Its suit brings you minor boons.",
        )
        patrons = [
            (each.card, f"{cards.shown(each.card)} {each.title}") for each in lore.deities(campaign_id)
        ]
        self.fields["patron"] = forms.TypedChoiceField(
            choices=[("", "None yet"), *patrons],
            empty_value=None,
            required=False,
            help_text="Their card brings you a major boon.",
        )
        if not self.world.member.may_enter_rolls and not self.initial.get("real_deck"):
            del self.fields["real_deck"]

    @classmethod
    def typed(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        return {**data, **{name: cards.shown(card) for name, card in data["attributes"].items()}}

    def body_data(self) -> dict[str, Any]:
        attributes = {name: card for name in ATTRIBUTES if (card := self.cleaned_data[name])}
        return {**super().body_data(), "attributes": attributes}

    def hand(self) -> list[tuple[forms.BoundField, str | None]]:
        """Each attribute's field, with its card if what is in it reads as one."""
        return [(self[name], card_or_none(self[name].value())) for name in ATTRIBUTES]

    def suggestions(self) -> list[tuple[str, str]]:
        return [(cards.shown(card), cards.spoken(card)) for card in cards.DECK]


class EditForm(SheetForm):
    deals = False


class DrawingForm(ActionForm):
    """A real deck's cards are always asked for, so its panels don't offer that."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assert self.character
        if self.world.state(SHEETS, self.character.key).deck.real:
            self.fields.pop("by_hand", None)


class CheckForm(DrawingForm):
    attribute = forms.ChoiceField(
        choices=[(name, name.upper()) for name in ATTRIBUTES], initial="str", widget=Chips
    )


class CastForm(DrawingForm):
    """A saved spell's panel has no grid: the spell says it all."""

    omit = ("verb", "noun")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        member = self.world.member
        self.fields["description"].widget.attrs["rows"] = 2
        self.rules_aloud = may_name_needed(self.world.options(SHEETS.kind), gm=member.is_gm)
        del self.fields["needed"]
        if self.saved:
            del self.fields["far"]
            return
        self.vocabulary = lore.read(member.campaign_id).vocabulary
        choices = [(value, str(phrase)) for row in self.grid() for value, phrase in row]
        self.fields["phrase"] = forms.ChoiceField(choices=choices, initial="sense magic")
        if self.rules_aloud:
            unsaid = "As suggested" if member.is_gm else "Ask the GM"
            self.fields["needed"] = forms.TypedChoiceField(
                label="Successes needed",
                choices=[("", unsaid), *((number, str(number)) for number in NEEDED)],
                coerce=int,
                empty_value=None,
                initial="",
                required=False,
                widget=Chips,
            )

    @cached_property
    def saved(self) -> Entry | None:
        text = str(self.value("spell") or "")
        is_id = text.isascii() and text.isdigit() and len(text) <= 18
        return entries.find(self.world.member, int(text)) if is_id else None

    def grid(self) -> list[list[tuple[str, Phrase]]]:
        """A row for each noun and a column for each verb."""
        words = self.vocabulary
        return [
            [(f"{verb.key} {noun.key}", words.phrase(verb.key, noun.key)) for verb in words.verbs]
            for noun in words.nouns
        ]

    def body_data(self) -> dict[str, Any]:
        data = super().body_data()
        if not self.saved:
            data["verb"], data["noun"] = self.cleaned_data["phrase"].split()
            if self.world.member.is_gm and data["needed"] is None:
                data["needed"] = self.vocabulary.phrase(data["verb"], data["noun"], data["far"]).suggested
        return data

    def heading(self) -> str:
        return self.saved.name if self.saved else ""


class PartyRestForm(ActionForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        party = open_decks(self.world)
        self.fields["characters"] = forms.TypedMultipleChoiceField(
            label="Who rests",
            choices=[(each.pk, each.name) for each in party],
            initial=[each.pk for each in party if each.owner_id],
            coerce=int,
            widget=ManyChips,
        )


class PilesForm(ActionForm):
    """Opened with `?by=cards`, it has a box for each card in place of the size of the draw pile."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        assert self.character
        deck = self.world.state(SHEETS, self.character.key).deck
        if self.initial.get("by") == "cards":
            del self.fields["draw_count"]
            self.fields["discard"] = forms.MultipleChoiceField(
                choices=[(card, card) for card in cards.DECK], initial=list(deck.discard), required=False
            )
        else:
            self.fields["draw_count"].initial = len(deck.draw)
