"""How people write Cosmos spells in a spreadsheet."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rulebook import words
from rulebook.cosmos.scores import parse_skills, skill_list
from rulebook.cosmos.spell import METRES, MISHAPS
from spells.cosmos.text import CosmosText, FumbleRow, levels_of, skills_of
from spells.lists import cells
from spells.lists.formats import Format, Number
from spells.lists.layout import Habits, Layout

ROUNDS = dict.fromkeys(("rounds", "round"), 1)
_MISHAP = re.compile(
    r"(?P<low>[0-9])(?: ?[-–] ?(?P<high>[0-9]))?(?:[:.)] ?| |$)"
    rf"(?:(?P<kind>{'|'.join(MISHAPS)})(?: (?P<amount>[0-9]{{1,4}})d?)?(?::|$))?(?P<text>.*)",
    re.IGNORECASE,
)


class Skills(Format):
    hint = "Such as “Math-1, Physics-0”"

    def read(self, text: str, *, decimal_point: bool) -> Any:
        if text.startswith("{"):
            with suppress(ValueError, RecursionError):
                return json.loads(text)
        return levels_of(parse_skills(text))

    def write(self, value: dict[str, int]) -> str:
        return skill_list(skills_of(value))


class EffectDice(Number):
    def __post_init__(self) -> None:
        self.hint = "A number of dice, or a roll such as “2D+3”"

    def read(self, text: str, *, decimal_point: bool) -> Any:
        try:
            return super().read(text, decimal_point=decimal_point)
        except ValueError:
            if "d" not in text.lower():
                raise
            return text

    def write(self, value: Any) -> str | float:
        return value if isinstance(value, str) else super().write(value)


class FumbleTable(Format):
    hint = f"A line for each row, such as “1-2 backfire 3: It burns”, with {words.listed(MISHAPS, 'or')}"

    def read(self, text: str, *, decimal_point: bool) -> list[dict[str, Any]]:
        return [self._row(line.strip()) for line in text.split("\n") if line.strip()]

    def write(self, value: list[FumbleRow]) -> str:
        return "\n".join(map(self._line, value))

    def _line(self, row: FumbleRow) -> str:
        amount = f" {row.amount}" if row.amount else ""
        text = f": {row.text}" if row.text else ""
        return f"{row.low}-{row.high} {row.kind}{amount}{text}"

    def _row(self, line: str) -> dict[str, Any]:
        match = _MISHAP.fullmatch(line)
        if not match:
            raise ValueError(f"“{cells.shown(line)}” isn’t a row of a fumble table. {self.hint}.")
        return {
            "low": int(match["low"]),
            "high": int(match["high"] or match["low"]),
            "kind": (match["kind"] or "story").lower(),
            "amount": int(match["amount"] or 0),
            "text": match["text"],
        }


def _with_unit(field: str) -> Callable[[str], dict[str, str] | None]:
    def split(text: str) -> dict[str, str] | None:
        match = re.fullmatch(rf"(.*[0-9])\s?({'|'.join(METRES)})", text.lower())
        return {field: match[1], "range_unit": match[2]} if match else None

    return split


def _only_words(*numbers: str) -> Callable[[set[str]], str]:
    """Makes the warning for a column of words, in a file that has none of the `numbers` behind them."""
    advice = f"these words are printed on the form, but a cast goes by {words.listed(numbers)}."
    return lambda fields: "" if fields & set(numbers) else f"{advice} The file has no such column."


LAYOUT = Layout(
    CosmosText,
    {
        "level": Habits(("lvl",), dict.fromkeys(("level", "lvl", "lv", "l"), 1)),
        "unity": Habits(("unity for",), {"FOR": 1}),
        "range_base": Habits(("base range",), phrase=_with_unit("range_base")),
        "range_step": Habits(phrase=_with_unit("range_step")),
        "range_text": Habits(("range",), caution=_only_words("range_base", "range_step")),
        "power_base": Habits(("base power",)),
        "power_text": Habits(("power",), caution=_only_words("power_base", "power_step")),
        "duration_base": Habits(("base duration",), ROUNDS),
        "duration_step": Habits(("duration per for",), ROUNDS),
        "duration_text": Habits(("duration",), caution=_only_words("duration_base", "duration_step")),
        "color": Habits(("colour",)),
        "skills": Habits(("skill",), format=Skills()),
        "effect": Habits(wordings={"healing": "heal", "creation": "create"}),
        "dice": Habits(format=EffectDice(whole=True, units={"dice": 1, "die": 1})),
        "resisted": Habits(("resisted by for",)),
        "grams": Habits(units={"g": 1, "grams": 1, "kg": 1000}),
        "kilograms": Habits(units={"kg": 1, "kilograms": 1}),
        "clean": Habits(("clean usage", "clean result")),
        "critical": Habits(("critical usage", "critical result", "crit")),
        "fumble": Habits(("fumble result",)),
        "fumble_table": Habits(format=FumbleTable()),
    },
)
