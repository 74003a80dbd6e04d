"""What the panels that turn up cards share."""

from characters.bridge.store import SHEETS
from characters.engine.forms import ActionForm


class DrawingForm(ActionForm):
    """A real deck's cards are always asked for, so its panels don't offer that."""

    def arrange(self) -> None:
        if self.world.state(SHEETS, self.actor.key).deck.real:
            self.drop("by_hand")
