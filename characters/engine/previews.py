"""An action's price and odds, worked out by its own code without changing anything."""

from dataclasses import dataclass

from campaign.errors import NotFound
from campaign.models import Member
from campaign.snapshots import snapshot
from characters.engine import journal, timelines
from characters.engine.action import Action, ActionBody, Quote
from characters.engine.world import World
from characters.models import Character
from rulebook.odds import Odds
from rulebook.refusal import Refusal
from rulebook.tape import Waiting


@dataclass(frozen=True)
class Preview:
    """What a panel shows before its button is pressed."""

    quote: Quote | None = None
    odds: Odds | None = None
    refusal: Refusal | None = None
    remark: str = ""


@snapshot()
def odds(member: Member, action: Action, body: ActionBody, system: str, actor: Character | None) -> Odds:
    if action.odds is None:
        raise NotFound("roll")
    play = journal.begin(member, action, _without_dice(body), system=system, actor=actor)
    try:
        return action.odds(play, body)
    except Waiting as stop:
        raise Refusal("odds-unknown", f"The odds depend on an answer: {stop.question.prompt}") from None


@snapshot()
def preview(
    member: Member,
    action: Action,
    body: ActionBody,
    system: str,
    actor: Character | None,
    loaded: World | None = None,
) -> Preview:
    """What a page has `loaded` in the same snapshot isn't read again."""
    quote = None
    try:
        own = loaded.copy() if loaded else None
        play = journal.begin(member, action, _without_dice(body), system=system, actor=actor, loaded=own)
        if system and actor and not action.while_waiting:
            journal.require_no_question(play)
        quote = action.quote(play, body) if action.quote else None
        chancy = quote is None or quote.chancy
        chances = action.odds(play, body) if action.odds and chancy else None
        return Preview(quote, chances, remark=timelines.apart(play))
    except Waiting:
        return Preview(quote, remark="The odds depend on a number that the GM will give.")
    except Refusal as refusal:
        return Preview(quote, refusal=refusal)


def _without_dice(body: ActionBody) -> ActionBody:
    return body.model_copy(update={"rolls": {}, "by_hand": False})
