"""What the panels that turn up cards share."""

from characters.bridge.store import SHEETS
from characters.engine.forms import ActionForm


class DrawingForm(ActionForm):
    """A panel that turns up cards. It doesn't offer `by_hand` for a real deck, which is always by hand."""

    def arrange(self) -> None:
        if self.world.state(SHEETS, self.actor.key).deck.real:
            self.drop("by_hand")
