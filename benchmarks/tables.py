"""Printing what was measured."""

from collections.abc import Iterable
from time import perf_counter

Row = list[str]


def show(name: str, rows: Iterable[Row]) -> None:
    """Prints a Markdown table, each row as soon as it is measured, and then the time that it took."""
    start = perf_counter()
    for index, row in enumerate(rows):
        print("|", " | ".join(row), "|", flush=True)
        if index == 0:
            print("|", " | ".join(["---"] * len(row)), "|")
    seconds = perf_counter() - start
    print(f"\n`{name}` took {seconds:.0f} s.\n" if seconds >= 1 else "", flush=True)
