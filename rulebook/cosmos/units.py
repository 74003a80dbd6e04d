"""Cosmos's calendar, and times and distances in words."""

from fractions import Fraction

from rulebook import measures, words

SECONDS_IN_ROUND = 6
MINUTE = 60 // SECONDS_IN_ROUND
HOUR = 60 * MINUTE
DAY = 20 * HOUR
DAYS_IN_YEAR = 360
TIMES: measures.Units = {
    **measures.spelled(Fraction(1, SECONDS_IN_ROUND), "s sec second"),
    **measures.TURNS,
    **measures.spelled(MINUTE, "min minute"),
    **measures.spelled(HOUR, "h hr hour"),
    **measures.spelled(DAY, "day"),
    **measures.spelled(DAYS_IN_YEAR * DAY, "yr year"),
}


def exact(number: float) -> Fraction:
    """The number as it was meant, so that 0.1 is a tenth and three times 1 / 3 is 1."""
    return Fraction(str(number)).limit_denominator(10**9)


def plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def in_rounds(rounds: int = 0, hours: float = 0, days: float = 0) -> int:
    return round(rounds + exact(hours) * HOUR + exact(days) * DAY)


def whole_rounds(rounds: Fraction) -> int:
    """Returns the nearest number of rounds, and one for any shorter time."""
    return max(1, round(rounds)) if rounds else 0


def span(rounds: int | None) -> str:
    """`3 rounds`, `2 days 5 hours`, `permanent`."""
    if rounds is None:
        return "permanent"
    if rounds < 10 * MINUTE:
        return words.count(rounds, "round")
    parts = []
    for size, name in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "round")):
        whole, rounds = divmod(rounds, size)
        if whole:
            parts.append(words.count(whole, name))
    return " ".join(parts)


def length(metres: float) -> str:
    if 0 < metres < 1:
        return f"{words.figure(round(metres * 1000, 6))} mm"
    return f"{words.figure(metres / 1000)} km" if metres >= 10_000 else f"{words.figure(metres)} m"


def ages(days: float) -> str:
    """A distance in time, from `1,000 seconds` to `33,554,432 days (about 93,207 years)`."""
    hours = days * DAY / HOUR
    if hours < 1:
        return words.count(round(hours * 3600), "second")
    if days < 1:
        return words.count(hours, "hour")
    years = days / DAYS_IN_YEAR
    if years < 2:
        return words.count(days, "day")
    for size, name in ((10**12, "trillion"), (10**9, "billion"), (10**6, "million")):
        if years >= size:
            return f"{words.count(days, 'day')} (about {words.figure(round(years / size, 2))} {name} years)"
    return f"{words.count(days, 'day')} (about {round(years):,} years)"
