"""How people write Cosmos spells in a spreadsheet."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from rulebook import measures, words
from rulebook.cosmos import units, wording
from rulebook.cosmos.effect_kinds import KINDS
from rulebook.cosmos.scores import parse_skills, skill_list
from rulebook.cosmos.spell import METRES, MISHAPS
from spells.cosmos import scales
from spells.cosmos.text import CosmosText, FumbleRow, levels_of, skills_of
from spells.lists import cells, parts
from spells.lists.formats import Format, Measure, Number
from spells.lists.layout import Habits, Layout

ROUNDS = dict.fromkeys(("rounds", "round"), 1)
SOME_ROUNDS = Measure(partial(measures.duration, units=units.TIMES), "3 rounds or 1 minute", whole=True)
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
        metric = re.fullmatch(rf"(.*[0-9])\s?({'|'.join(METRES)})", text.lower())
        if metric:
            return {field: metric[1], "range_unit": metric[2]}
        metres = measures.distance(text) if re.search(r"[^\d\s.,+-]", text) else None
        return None if metres is None else {field: f"{float(metres):.6f}", "range_unit": "m"}

    return split


def _scale(name: str, example: str) -> Habits:
    """Returns the habits of a column that gives a range, a power or a duration in words."""
    return Habits(
        (name,),
        example=f"Such as {example}",
        in_lengths=name == "range",
        numbers=scales.SCALES[name],
        besides=scales.radius_of if name == "range" else None,
        stands_for=(f"{name}_base", f"{name}_step"),
    )


def _detail(text: CosmosText) -> str:
    lines = wording.in_brief(text.as_spell(), "Range", "Power", "Duration", "Skills")
    return " · ".join(f"{label}: {line}" for label, line in lines.items() if line)


LAYOUT = Layout(
    CosmosText,
    {
        "level": Habits(("lvl",), dict.fromkeys(("level", "lvl", "lv", "l"), 1)),
        "unity": Habits(("unity for",), {"FOR": 1}),
        "range_base": Habits(("base range",), phrase=_with_unit("range_base"), in_lengths=True),
        "range_step": Habits(phrase=_with_unit("range_step"), in_lengths=True),
        "range_text": _scale("range", "3 m + 3 m per FOR"),
        "power_base": Habits(("base power",)),
        "power_text": _scale("power", "1 + 1 per FOR"),
        "duration_base": Habits(("base duration",), ROUNDS, format=SOME_ROUNDS),
        "duration_step": Habits(("duration per for",), ROUNDS, format=SOME_ROUNDS),
        "duration_text": _scale("duration", "1 round + 1 per FOR"),
        "color": Habits(("colour",)),
        "skills": Habits(("skill",), format=Skills()),
        "effect": Habits(wordings={word: name for name, kind in KINDS.items() for word in kind.synonyms}),
        "dice": Habits(format=EffectDice(whole=True, units={"dice": 1, "die": 1})),
        "resisted": Habits(("resisted by for",)),
        "grams": Habits(units={"g": 1, "grams": 1, "kg": 1000}),
        "kilograms": Habits(units={"kg": 1, "kilograms": 1}),
        "clean": Habits(("clean usage", "clean result")),
        "critical": Habits(("critical usage", "critical result", "crit")),
        "fumble": Habits(("fumble result",)),
        "fumble_table": Habits(format=FumbleTable()),
        "parts": parts.habits("cosmos"),
    },
    detail=_detail,
)
