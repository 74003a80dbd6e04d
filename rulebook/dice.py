"""Dice as people write them: `2d8`, `3D+3`, `d20 - 1`."""

import re
from dataclasses import dataclass

from rulebook import limits
from rulebook.refusal import Refusal

_NOTATION = re.compile(r"(?P<count>[0-9]{0,6}) ?d ?(?P<sides>[0-9]{0,6}|%)(?: ?(?P<bonus>[+-] ?[0-9]{1,6}))?")


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int = 6
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+d}" if self.bonus else "")

    @classmethod
    def parse(cls, text: str) -> "Dice":
        """Reads dice from text. A missing count is one die, and missing sides are six."""
        match = _NOTATION.fullmatch(" ".join(text.lower().replace("−", "-").split()))
        if not match or not (match["count"] or match["sides"]):
            raise Refusal("bad-dice", f"“{text[:40]}” isn’t a roll. Write it like 2d6, d20 or 3D+3.")
        count = int(match["count"] or 1)
        sides = 100 if match["sides"] == "%" else int(match["sides"] or 6)
        bonus = int(match["bonus"].replace(" ", "")) if match["bonus"] else 0
        if not 1 <= count <= limits.DICE:
            raise Refusal("bad-dice", f"A roll has 1 to {limits.DICE} dice.")
        if not 2 <= sides <= limits.SIDES:
            raise Refusal("bad-dice", f"A die has 2 to {limits.SIDES:,} sides.")
        if abs(bonus) > limits.MODIFIER:
            raise Refusal("bad-dice", f"A modifier is −{limits.MODIFIER} to {limits.MODIFIER}.")
        return cls(count, sides, bonus)
