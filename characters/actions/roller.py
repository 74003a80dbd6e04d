"""The dice roller, for rolls that belong to no game."""

from typing import Annotated

from pydantic import Field

from campaign.web.schemas import Line, Name, checked
from characters.engine.action import Action, ActionBody, Outcome
from characters.engine.play import Play
from characters.engine.systems import register_action
from rulebook import words
from rulebook.dice import Dice


class Roll(ActionBody):
    dice: Annotated[Name, checked(lambda text: str(Dice.parse(text)))] = Field(
        "2d6", description="Such as 2d6, d20 or 3d8+2."
    )
    label: Line = Field("", title="What for")


def _roll(play: Play, body: Roll) -> Outcome:
    dice = Dice.parse(body.dice)
    values = play.table.roll("roll", dice.count, dice.sides)
    total = sum(values) + dice.bonus
    bonus = f", {words.signed(dice.bonus)}" if dice.bonus else ""
    play.table.say(f"{words.added(values)}{bonus} = {words.figure(total)}")
    purpose = f" for {body.label}" if body.label else ""
    return Outcome(f"{play.member.user.name} rolls {dice}{purpose}: {words.figure(total)}.", {"total": total})


ROLL = register_action(
    Action("roll", "Roll dice", Roll, _roll, button="Roll", rolls=True, template="characters/_roller.html")
)
