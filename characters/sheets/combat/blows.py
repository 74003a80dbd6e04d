"""The GM applies, changes or drops the damage that waits, in each target's own game."""

from characters.engine.action import Outcome, action
from characters.engine.play import Play
from characters.sheets.combat import forms, schemas
from characters.sheets.effects import settling
from rulebook.refusal import Refusal


@action(
    "apply-blows", "Apply damage", group="health", button="Apply", gm_only=True, form=forms.ApplyBlowsForm
)
def apply(play: Play, body: schemas.ApplyBlows) -> Outcome:
    chosen = settling.find(
        play, body.blows, Refusal("no-such-blow", "That damage was already applied or dropped.")
    )
    return settling.settle_by_hand(play, chosen, body.amount, body.system)
