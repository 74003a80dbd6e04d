"""An amount of damage or healing, which is given as a number or as dice to roll."""

from characters.engine.play import Play
from rulebook.dice import Expression


def settled(play: Play, amount: int | str, name: str) -> int:
    """Returns the amount as a number. Dice are rolled under `name`, with their working."""
    if isinstance(amount, int):
        return amount
    total, working = Expression.parse(amount).roll_amount(play.table, name)
    play.table.say(working)
    return total
