"""What a GM can choose about Sorcery for a campaign."""

from dataclasses import dataclass

from rulebook import limits
from rulebook.dice import Dice
from rulebook.options import option
from rulebook.refusal import Refusal
from rulebook.sorcery import labels

# The exact odds against many targets are fractions with digits in proportion to these.
MOST_CONTEST_DICE = 10
MOST_CONTEST_SIDES = 100


def contest_dice(text: str) -> str:
    dice = Dice.parse(text)
    if dice.count > MOST_CONTEST_DICE or dice.sides > MOST_CONTEST_SIDES:
        raise Refusal(
            "bad-dice", f"A contest rolls up to {MOST_CONTEST_DICE} dice of up to {MOST_CONTEST_SIDES} sides."
        )
    return str(dice)


@dataclass(frozen=True)
class Options:
    sorcery_spellbook: bool = option(
        True,
        "Use the spellbook",
        "With it, a sorcerer casts only the spells in their book; without it, any spell within their level.",
    )
    sorcery_free_picks: str = option(
        "exact",
        "Free picks buy",
        "Each level gives two free spells, and you can let a pick go to a spell of a lower level.",
        choices={"exact": "a spell of that level", "or-lower": "a spell of that level or lower"},
    )
    sorcery_spells_exclusive: bool = option(
        True,
        "Spells are for sorcerers alone",
        "Turn this off to let anyone buy a spell as an ordinary gimmick, at its full GP cost.",
    )
    sorcery_starting_gp: int = option(
        30,
        labels.STARTING_GP,
        "The most GP that a player can give a new character.",
        span=(0, limits.AMOUNT),
    )
    sorcery_contest_dice: str = option(
        "2d8",
        "Contest dice",
        "What each side rolls and adds to Resolve when a target is unwilling.",
        clean=contest_dice,
    )
