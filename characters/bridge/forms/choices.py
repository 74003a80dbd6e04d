"""Panels whose fields are picked from the sheet or the party."""

from django import forms

from characters.bridge.forms.base import DrawingForm
from characters.bridge.store import SHEETS
from characters.engine.faces import Named
from characters.engine.forms import ActionForm, Chips, some_of
from characters.engine.world import World
from characters.models import Character
from rulebook.bridge import cards
from rulebook.bridge.sheet import ATTRIBUTES


def open_decks(world: World) -> list[Character]:
    """Returns those who can rest together. The log would give away anyone else's numbers."""
    return [each for each in world.approved(SHEETS.kind) if each.visibility == Character.Visibility.OPEN]


class CheckForm(DrawingForm):
    attribute = forms.ChoiceField(
        choices=[(name, name.upper()) for name in ATTRIBUTES], initial="str", widget=Chips
    )


class RestForm(ActionForm):
    """Opened with `long`, it only asks whether that is meant."""

    def arrange(self) -> None:
        self.confirming = bool(self.initial.get("long"))
        self.fields["long"].widget = forms.HiddenInput()

    def needs_gm_to_undo(self) -> bool:
        """A player can't take back what the server has shuffled."""
        return not (self.world.member.is_gm or self.world.state(SHEETS, self.actor.key).deck.real)

    def heading(self) -> str:
        return "Take a long rest?" if self.confirming else ""


class PartyRestForm(ActionForm):
    def arrange(self) -> None:
        party = open_decks(self.world)
        choices = [(each.pk, Named.of(each)) for each in party]
        players = [each.pk for each in party if each.owner_id]
        self.fields["characters"] = some_of("Who rests", choices, initial=players, required=True)


class PilesForm(ActionForm):
    """Opened with `?by=cards`, it has a box for each card in place of the size of the draw pile."""

    def arrange(self) -> None:
        deck = self.world.state(SHEETS, self.actor.key).deck
        if self.initial.get("by") == "cards":
            del self.fields["draw_count"]
            self.fields["discard"] = forms.MultipleChoiceField(
                choices=[(card, card) for card in cards.DECK], initial=list(deck.discard), required=False
            )
        else:
            self.fields["draw_count"].initial = len(deck.draw)
