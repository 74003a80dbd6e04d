"""Small pieces of English and arithmetic notation, so that every game words its working alike."""

from collections.abc import Iterable
from fractions import Fraction


def count(number: float, singular: str, plural: str = "") -> str:
    """`1 card`, `1,200 cards`."""
    plural = plural or f"{singular}s"
    return f"{figure(number)} {singular if number == 1 else plural}"


def figure(number: float) -> str:
    """`1,200`, `2.5`, `−3`: no trailing zeros, and a real minus sign."""
    text = f"{int(number):,}" if number == int(number) else f"{number:,.4f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def signed(number: int) -> str:
    """`+1`, `−2`, `+0`."""
    return f"{number:+d}".replace("-", "−")


def added(values: Iterable[int]) -> str:
    """`5 + 6`."""
    return " + ".join(map(str, values))


def faces(low: int, high: int) -> str:
    """`6`, `3–5`."""
    return str(low) if low == high else f"{low}–{high}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    """`Mika, Rin and Sol`."""
    words = list(items)
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def percent(chance: Fraction) -> str:
    """`42%`, or `<1%` and `>99%` where rounding would claim a certainty."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    return ">99%" if Fraction(99, 100) < chance < 1 else f"{float(chance):.0%}"


def decimal(value: Fraction) -> str:
    return f"{float(value):.1f}".replace("-", "−")


def yes_or_no(value: bool) -> str:
    return "yes" if value else "no"
