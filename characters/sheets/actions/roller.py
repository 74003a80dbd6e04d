"""The dice roller, for rolls that belong to no game."""

from typing import Annotated

from pydantic import Field

from campaign.web.answers import Answer
from campaign.web.schemas import Line, Name, checked
from characters.engine.action import ActionBody, Outcome, action
from characters.engine.forms import ActionForm
from characters.engine.play import Play
from rulebook import limits, words
from rulebook.dice import Expression


class Roll(ActionBody):
    dice: Annotated[Name, checked(lambda text: str(Expression.typed(text)))] = Field(
        "2d6", description="Such as d20, 2d6+1d4, 4d6kh3, 3d6×10, 4dF or d66."
    )
    label: Line = Field("", title="What for")
    against: Annotated[int, Field(ge=-limits.MODIFIER, le=limits.AMOUNT)] | None = Field(
        None, title="Target number", description="The roll works if its total is at least this."
    )


class RollerForm(ActionForm):
    omit = ("against",)


class Rolled(Answer):
    total: int
    works: bool = False
    """Only for a roll that has a target number."""


@action(
    "roll",
    "Roll dice",
    group="rolls",
    result=Rolled,
    button="Roll",
    rolls=True,
    form=RollerForm,
    template="characters/sheets/_roller.html",
)
def roll(play: Play, body: Roll) -> Outcome:
    dice = Expression.parse(body.dice)
    purpose = f" for {body.label}" if body.label else ""
    who = play.actor.name if play.actor_key else play.member.user.name
    attempt = f"{who} rolls {dice}{purpose}"
    play.intent = f"{attempt}."
    rolled = dice.roll(play.table, "roll", body.label)
    total = rolled.total
    if dice.has_fudge_dice:
        play.table.say("On a Fudge die, 1 is −, 2 is a blank and 3 is +.")
    play.table.say(rolled.working)
    summary = f"{attempt}: {words.figure(total)}"
    if body.against is None:
        return Outcome(f"{summary}.", {"total": total})
    works = total >= body.against
    verdict = f"against {words.figure(body.against)}, {'made' if works else 'failed'}"
    return Outcome(f"{summary} {verdict}.", {"total": total, "works": works})
