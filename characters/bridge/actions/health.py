"""The actions that move cards face down: damage, healing, rest, and the GM's edit of the piles."""

from dataclasses import asdict
from functools import partial

from characters.bridge.forms.choices import PilesForm, RestForm
from characters.bridge.schemas import AmountBody, PilesBody, RestBody
from characters.bridge.store import SHEETS
from characters.engine import amounts
from characters.engine.action import Outcome, action
from characters.engine.play import Play
from characters.models import Character
from characters.sheets.effects import running
from rulebook.bridge import health
from rulebook.bridge.health import HOUR_OF_REST, Moved
from rulebook.bridge.sheet import Sheet, with_discard_pile, with_draw_count

_DAMAGE_LEAD = "Discards that many cards from the top of the draw pile, face down."
_HEAL_LEAD = "Slides that many random discards under the draw pile."
_by_amount = partial(
    action,
    group="health",
    result=Moved,
    in_sight=True,
    while_waiting=True,
    template="characters/bridge/_amount.html",
)


def _moved(play: Play, deed: str, after: Sheet, result: Moved) -> Outcome:
    newly_exhausted = after.deck.exhausted and not play.sheet(SHEETS).deck.exhausted
    if newly_exhausted and play.actor.visibility == Character.Visibility.OPEN:
        deed += " and is exhausted"
    play.put(SHEETS, play.actor_key, after)
    return Outcome(f"{play.actor.name} {deed}.", asdict(result))


@_by_amount("damage", "Take damage", lead=_DAMAGE_LEAD)
def damage(play: Play, body: AmountBody) -> Outcome:
    amount = amounts.settled(play, body.amount, "damage")
    after, result = health.damage(play.table, play.options("bridge"), play.sheet(SHEETS), amount)
    return _moved(play, f"takes {amount} damage", after, result)


@_by_amount("heal", "Healing", button="Heal", lead=_HEAL_LEAD)
def heal(play: Play, body: AmountBody) -> Outcome:
    amount = amounts.settled(play, body.amount, "healing")
    after, result = health.heal(play.table, play.options("bridge"), play.sheet(SHEETS), amount)
    return _moved(play, f"is healed for {amount}", after, result)


@action(
    "rest",
    "Rest",
    group="health",
    result=Moved,
    lead=f"An hour heals {HOUR_OF_REST} cards.",
    in_sight=True,
    form=RestForm,
    template="characters/bridge/_rest.html",
)
def rest(play: Play, body: RestBody) -> Outcome:
    after, result = health.rest(play.table, play.options("bridge"), play.sheet(SHEETS), long=body.long)
    running.rested(play, [play.actor_key])
    return _moved(play, "takes a long rest" if body.long else "rests for an hour", after, result)


@action(
    "set-piles",
    "Set the piles",
    group="other",
    gm_only=True,
    direct=True,
    while_waiting=True,
    form=PilesForm,
    template="characters/bridge/_piles.html",
)
def set_piles(play: Play, body: PilesBody) -> Outcome:
    sheet = play.sheet(SHEETS)
    if body.draw_count is None:
        after = with_discard_pile(play.table, sheet, body.discard or ())
    else:
        after = with_draw_count(play.table, play.options("bridge"), sheet, body.draw_count)
    play.put(SHEETS, play.actor_key, after)
    return Outcome(f"{play.member.user.name} sets {play.actor.name}’s piles.")
