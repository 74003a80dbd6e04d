"""Reads a Cosmos spell's range, power and duration from words into its numeric fields."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rulebook import measures
from rulebook.cosmos import units
from rulebook.cosmos.spell import METRES, Unit

Fields = dict[str, Any]


def range_of(line: str) -> Fields | None:
    if re.fullmatch(r"(?i)(?:self|touch|caster|personal)(?: only)?\.?", line):
        return {"range_base": 0, "range_step": 0}
    scale = measures.scale(line, measures.LENGTHS, "range")
    if not scale:
        return None
    unit = unit_for(scale)
    base, step = (float(metres / METRES[unit]) for metres in scale.totals(measures.LENGTHS))
    return {"range_base": base, "range_step": step, "range_unit": unit, **radius_of(line)}


def radius_of(line: str) -> Fields:
    """A range that doesn't say “radius” leaves that as it is."""
    return {"radius": True} if "radius" in line.lower() else {}


def unit_for(scale: measures.Scale) -> Unit:
    """Returns the smallest unit that a range names. Feet, yards and miles count as metres."""
    by_size = {size: unit for unit, size in METRES.items()}
    named = (by_size.get(Fraction(measures.LENGTHS[word]), "m") for word in scale.units)
    return min(named, key=METRES.__getitem__, default="m")


def power_of(line: str) -> Fields | None:
    scale = measures.scale(line, {}, "power point points pt pts")
    if not scale or not scale.is_simple:
        return None
    base, step = scale.totals({})
    return None if base % 1 or step % 1 else {"power_base": int(base), "power_step": int(step)}


def duration_of(line: str) -> Fields | None:
    if re.fullmatch(r"(?i)(?:permanent(?:ly)?|forever)(?:,? \(?fixed\)?)?\.?", line):
        return {"permanent": True}
    if re.fullmatch(r"(?i)(?:instant(?:aneous)?|immediate)\.?", line):
        return {"permanent": False, "duration_base": 1, "duration_step": 0}
    scale = measures.scale(line, units.TIMES, "duration lasts")
    if not scale:
        return None
    base, step = map(units.whole_rounds, scale.totals(units.TIMES))
    return {"permanent": False, "duration_base": base, "duration_step": step}


SCALES: dict[str, Callable[[str], Fields | None]] = {
    "range": range_of,
    "power": power_of,
    "duration": duration_of,
}
