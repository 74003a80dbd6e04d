"""Next and the clock, where each of 30 fighters bears five spells that repeat and modify."""

import json
from collections.abc import Iterator
from functools import partial
from statistics import median
from typing import Any

from benchmarks.awkward import make
from benchmarks.client import Browser, Site
from benchmarks.pages import WARM_UP, Work
from benchmarks.tables import Row

FIGHTERS, FIGHT_ROUNDS, YEARS, LONG = 30, 4, 5, 9_999
SHEETS: dict[str, dict[str, Any]] = {
    "sorcery": {"hp_max": 200},
    "cosmos": {"profile": "UUU777"},
    "bridge": {"attributes": {"int": "9C"}},
}
LASTING: dict[str, dict[str, Any]] = {
    "sorcery": {"duration": "turns", "turns": LONG},
    "cosmos": {"duration_base": LONG},
    "bridge": {"turns": LONG},
}
# Healing keeps up with the damage, so that nobody falls. With both, the order of the rounds matters.
REPEATS = [("damage", "1d2"), ("heal", "1d4"), ("damage", "1d2"), ("heal", "1d4"), ("heal", "1d2")]
STATS = ["resolve", "dex", "int", "armor", "attack"]
MIXED = ["sorcery", "sorcery", "cosmos", "cosmos", "bridge"]


def spellbound(site: Site) -> Iterator[Row]:
    gm = Browser(site, "gm")
    cast = Work(site, "usual", gm, Browser(site, "player")).all()["Sorcery cast"]
    _, fight = arrange(gm, [{"system": game, **LASTING[game]} for game in MIXED])
    next_turn = partial(gm.act, f"{fight}/next")
    pairs = [(cast().seconds, next_turn().seconds) for _ in range(WARM_UP + FIGHTERS * FIGHT_ROUNDS)]
    casts, turns = zip(*pairs, strict=True)
    figures = {
        "Sorcery cast": median(casts[WARM_UP:]),
        "Next": median(turns[WARM_UP:]),
        "Next, as a round begins": median(turns[FIGHTERS - 1 :: FIGHTERS]),
        "A year, with permanent Cosmos spells": year(gm, {"permanent": True}),
        f"A year, with Cosmos spells of {LONG:,} rounds": year(gm, LASTING["cosmos"]),
    }
    yield [f"{FIGHTERS} fighters with five spells each", "Median", "× a cast"]
    for name, seconds in figures.items():
        yield [name, f"{seconds * 1000:.1f} ms", f"{seconds / figures['Sorcery cast']:.2f}"]


def year(gm: Browser, lasting: dict[str, Any]) -> float:
    """Each move is undone outside the timing, so that the next finds the same spells."""
    campaign, _ = arrange(gm, [{"system": "cosmos", **lasting}] * len(REPEATS))
    times = []
    for _ in range(YEARS):
        answer = gm.api(f"{campaign}/advance", {"days": 365})
        gm.api(f"/events/{json.loads(answer.body)['event']['id']}/undo", {})
        times.append(answer.seconds)
    return median(times)


def arrange(gm: Browser, kinds: list[dict[str, Any]]) -> tuple[str, str]:
    """Returns the addresses of a new campaign and of its running fight, which has fighters of every game."""
    campaign = f"/campaigns/{make(gm, '/campaigns', name='Spellbound', systems=list(SHEETS))}"
    spells = []
    for fields, (kind, dice), stat in zip(kinds, REPEATS, STATS, strict=True):
        parts = [{"kind": kind, "dice": dice, "repeats": True}, {"kind": "modify", "stat": stat, "by": 1}]
        spells.append(make(gm, f"{campaign}/spells", name=f"Aura of {stat}", parts=parts, **fields))
    fighters = []
    for number, (game, sheet) in enumerate(list(SHEETS.items()) * (FIGHTERS // len(SHEETS))):
        body = {"name": f"Fighter {number}", "visibility": "open", game: sheet}
        fighters.append({"character": make(gm, f"{campaign}/characters", **body)})
        for spell in spells:
            gm.api(f"/characters/{fighters[-1]['character']}/put-spell", {"spell": spell})
    fight = f"/fights/{make(gm, f'{campaign}/fights', fighters=fighters)}"
    gm.api(f"{fight}/start", {})
    return campaign, fight
