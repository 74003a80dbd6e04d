"""What the GM does to several decks at once."""

from campaign.web.answers import Answer
from characters.bridge.forms.choices import PartyRestForm, open_decks
from characters.bridge.schemas import PartyRestBody
from characters.bridge.store import SHEETS
from characters.engine.action import Outcome, action
from characters.engine.play import Play
from characters.sheets.effects import running
from rulebook.bridge import health, labels
from rulebook.bridge.health import HOUR_OF_REST
from rulebook.refusal import Refusal
from rulebook.words import listed


class Rested(Answer):
    character: int
    moved: int


class DecksRested(Answer):
    rested: list[Rested]


@action(
    "rest-decks",
    "Rest together",
    group="health",
    result=DecksRested,
    button="Rest",
    lead=f"An hour heals {HOUR_OF_REST} cards each.",
    gm_only=True,
    form=PartyRestForm,
)
def party_rest(play: Play, body: PartyRestBody) -> Outcome:
    able = open_decks(play)
    party = able if body.characters is None else play.targets(body.characters)
    if not party:
        raise Refusal("nobody", "Nobody with a deck is here to rest.")
    play.states(SHEETS, (each.key for each in party))  # Loads them all at once.
    moved = []
    for each in party:
        if each not in able:
            raise Refusal("not-open", f"{each.name} has no deck that players can read. Use their own sheet.")
        play.table.say(f"{each.name} rests.", about=[each.key])
        sheet = play.sheet(SHEETS, each.key)
        after, result = health.rest(play.table, play.options("bridge"), sheet, long=body.long)
        play.put(SHEETS, each.key, after)
        moved.append({"character": each.key, "moved": result.moved})
    running.rested(play, (each.key for each in party))
    length = labels.LONG_REST if body.long else labels.SHORT_REST
    return Outcome(f"{length} for {listed(each.name for each in party)}.", {"rested": moved})
