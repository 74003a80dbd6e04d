"""Pages and casts against the baseline, at the usual size and at ten times that."""

import json
import random
import re
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product
from statistics import median
from typing import Any

from benchmarks.client import Answer, Browser, Site
from benchmarks.tables import Row

WARM_UP, ROUNDS = 10, 100
SIZES = ("usual", "tenfold", "crowded")
READ, WRITE = "Baseline: read", "Baseline: write"


class Work:
    def __init__(self, site: Site, size: str, gm: Browser, player: Browser) -> None:
        self.gm, self.player, self.campaign = gm, player, site.data[size]
        self.url = f"/campaigns/{self.campaign['id']}"
        self.characters = {system: f"/characters/{pk}" for system, pk in self.campaign["characters"].items()}

    def reads(self) -> dict[str, tuple[Browser, str]]:
        return {
            READ: (self.player, f"/baseline/{self.campaign['id']}"),
            "Sorcery sheet, 30 spells": (self.player, self.characters["sorcery"]),
            "Cosmos sheet, 30 spells": (self.player, self.characters["cosmos"]),
            "Bridge sheet": (self.player, self.characters["bridge"]),
            "GM’s screen, 8 characters": (self.gm, f"{self.url}/screen"),
            "Log, half-way back, one character": (
                self.player,
                f"{self.url}/log?before=5000&character={self.campaign['characters']['cosmos']}",
            ),
        }

    def all(self) -> dict[str, Callable[[], Answer]]:
        return {
            **{name: partial(browser.get, path) for name, (browser, path) in self.reads().items()},
            WRITE: lambda: self.player.submit(
                f"/baseline/{self.campaign['id']}/write", mark=secrets.token_hex(32)
            ),
            **{
                f"{system.title()} cast": partial(self.cast, system, **fields)
                for system, fields in self.cast_fields().items()
            },
        }

    def cast_fields(self) -> dict[str, dict[str, Any]]:
        spells = self.campaign["spells"]
        at_an_imp = {"aim": "stranger", "target_name": "Imp", "force": 7, "shortfall": "pay"}
        return {
            "sorcery": {"spell": spells["sorcery"], "names": "Imp"},
            "cosmos": {"spell": spells["cosmos"], **at_an_imp},
            "bridge": {"phrase": "sense magic", "needed": 1},
        }

    def cast(self, system: str, **fields: Any) -> Answer:
        """Undone afterwards, outside the timing, so that every cast starts alike."""
        with self.having_cast(system, fields) as answer:
            return answer

    @contextmanager
    def having_cast(self, system: str, fields: dict[str, Any]) -> Iterator[Answer]:
        answer = self.player.act(f"{self.characters[system]}/do/{system}/cast", **fields)
        yield answer
        [event] = re.findall(rb'id="event-(\d+)"', answer.body)
        self.gm.api(f"/events/{int(event)}/undo", {})

    def edit(self, system: str, **fields: Any) -> None:
        headers = {"Authorization": f"Bearer {self.gm.token}", "Content-Type": "application/json"}
        self.gm.send(
            "PATCH", f"/api/v1{self.characters[system]}", json.dumps({system: fields}).encode(), headers
        )

    def odds_and_cast(self, system: str) -> tuple[float, float]:
        spell = self.campaign["spells"].get(system)
        bodies: dict[str, dict[str, Any]] = {
            "sorcery": {"spell": spell, "targets": [{"name": "Imp", "willing": False, "resolve": 2}]},
            "cosmos": {"spell": spell, "target": {"name": "Imp", "force": 7}, "shortfall": "pay"},
            "bridge": {"verb": "sense", "noun": "magic", "needed": 2},
        }
        path = f"{self.characters[system]}/{system}/cast"
        odds, cast = self.player.api(f"{path}/odds", bodies[system]), self.player.api(path, bodies[system])
        self.gm.api(f"/events/{json.loads(cast.body)['event']['id']}/undo", {})
        return odds.seconds, cast.seconds


def latencies(site: Site) -> Iterator[Row]:
    """Each kind of work takes a random turn in every round, so that noise and cold caches fall on all alike."""
    gm, player = Browser(site, "gm"), Browser(site, "player")
    works = {size: Work(site, size, gm, player) for size in SIZES}
    times: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    turns = [((name, size), request) for size, work in works.items() for name, request in work.all().items()]
    chance = random.Random(1)
    for _ in range(WARM_UP + ROUNDS):
        for key, request in chance.sample(turns, len(turns)):
            times[key].append(request().seconds)
    typical = {key: median(seconds[WARM_UP:]) for key, seconds in times.items()}
    yield ["Work", "Median", "× baseline", "Queries", "At ten times the data", "With all 80 in play"]
    for name in works["usual"].all():
        usual, baseline = typical[name, "usual"], WRITE if name == WRITE or name.endswith("cast") else READ
        browser, path = works["usual"].reads().get(name, (None, ""))
        queries = browser.get(path, {"X-Count-Queries": "1"}).headers["X-Queries"] if browser else ""
        larger = [f"× {typical[name, size] / usual:.2f}" for size in SIZES[1:]]
        yield [name, f"{usual * 1000:.1f} ms", f"{usual / typical[baseline, 'usual']:.2f}", queries, *larger]


def against(site: Site, other: Site) -> Iterator[Row]:
    """Two versions take turns to cast, and to show the caster's sheet and the GM's screen just after the cast."""
    works = [Work(each, "usual", Browser(each, "gm"), Browser(each, "player")) for each in (site, other)]
    times: defaultdict[str, list[list[float]]] = defaultdict(lambda: [[], []])
    for _, system, (side, work) in product(range(WARM_UP + ROUNDS), works[0].characters, enumerate(works)):
        with work.having_cast(system, work.cast_fields()[system]) as cast:
            answers = {
                f"{system.title()} cast": cast,
                f"{system.title()} sheet": work.player.get(work.characters[system]),
                "GM’s screen": work.gm.get(f"{work.url}/screen"),
            }
        for name, answer in answers.items():
            times[name][side].append(answer.seconds)
    yield ["Just after a change", "This version", "The other", "Ratio"]
    for name, sides in sorted(times.items()):
        ours, theirs = (median(seconds[WARM_UP:]) for seconds in sides)
        yield [name, f"{ours * 1000:.1f} ms", f"{theirs * 1000:.1f} ms", f"{ours / theirs:.2f}"]


def odds(site: Site) -> Iterator[Row]:
    work = Work(site, "usual", Browser(site, "gm"), Browser(site, "player"))
    yield ["Through the API", "Odds", "Cast", "Odds ÷ cast"]
    for system in work.characters:
        pairs = [work.odds_and_cast(system) for _ in range(WARM_UP + ROUNDS)][WARM_UP:]
        asking, casting = (median(seconds) for seconds in zip(*pairs, strict=True))
        yield [
            system.title(),
            f"{asking * 1000:.1f} ms",
            f"{casting * 1000:.1f} ms",
            f"{asking / casting:.2f}",
        ]


def fight(site: Site) -> Iterator[Row]:
    """Next goes round and round a fight, in turn with casts in the usual campaign."""
    gm = Browser(site, "gm")
    work, url = Work(site, "usual", gm, Browser(site, "player")), f"/campaigns/{site.data['fight']['id']}"
    [running] = json.loads(gm.api(f"{url}/fights").body)["items"]
    requests: dict[str, Callable[[], Answer]] = {
        "Sorcery cast": work.all()["Sorcery cast"],
        "Next, 30 fighters": partial(gm.act, f"/fights/{running['id']}/next"),
        "Next through the API": partial(gm.api, f"/fights/{running['id']}/next", {}),
        "GM’s screen, 30 fighters": partial(gm.get, f"{url}/screen"),
    }
    rounds = [[request().seconds for request in requests.values()] for _ in range(WARM_UP + ROUNDS)]
    medians = [median(seconds) for seconds in zip(*rounds[WARM_UP:], strict=True)]
    yield ["In a fight", "Median", "× a cast"]
    for name, seconds in zip(requests, medians, strict=True):
        yield [name, f"{seconds * 1000:.1f} ms", f"{seconds / medians[0]:.2f}"]


def advice(site: Site) -> Iterator[Row]:
    """The best way to cast at FOR 20, which weighs 20 splits, against one cast by the same medium."""
    work = Work(site, "usual", Browser(site, "gm"), Browser(site, "player"))
    medium, spell = work.characters["cosmos"], work.campaign["spells"]["cosmos"]
    sheet = json.loads(work.gm.api(medium).body)["cosmos"]
    work.edit("cosmos", for_max=20, for_now=20)
    body = {"spell": spell, "target": {"name": "Imp", "force": 7}}
    fields = {"spell": spell, "aim": "stranger", "target_name": "Imp", "force": 7, "shortfall": "pay"}

    def through_the_api() -> tuple[float, float]:
        return work.player.api(f"{medium}/cosmos/advise", body).seconds, work.odds_and_cast("cosmos")[1]

    def in_the_panel() -> tuple[float, float]:
        best = work.player.submit(f"{medium}/cosmos/best-way", **fields)
        return best.seconds, work.cast("cosmos", **fields).seconds

    yield ["At FOR 20", "Best way", "Cast", "Best way ÷ cast"]
    for name, measure in (("Through the API", through_the_api), ("In the panel", in_the_panel)):
        pairs = [measure() for _ in range(WARM_UP + ROUNDS)][WARM_UP:]
        advising, casting = (median(seconds) for seconds in zip(*pairs, strict=True))
        yield [name, f"{advising * 1000:.1f} ms", f"{casting * 1000:.1f} ms", f"{advising / casting:.2f}"]
    work.edit("cosmos", for_max=sheet["for_max"], for_now=sheet["for_now"])


def weight(site: Site) -> Iterator[Row]:
    player = Browser(site, "player")
    page = player.get(f"/characters/{site.data['usual']['characters']['sorcery']}")
    files = [player.get(path.decode()) for path in re.findall(rb'(?:href|src)="(/static/[^"]+)"', page.body)]
    fonts = {path for file in files for path in re.findall(rb'url\("\.\./(fonts/[^"]+)"\)', file.body)}
    files += [player.get(f"/static/{path.decode()}") for path in fonts]
    again = [file for file in files if "max-age=31536000" not in file.headers["Cache-Control"]]
    yield ["A sheet with 30 spells, compressed", "Requests", "Size"]
    for name, answers in (("First load", [page, *files]), ("Later loads", [page, *again])):
        yield [name, str(len(answers)), f"{sum(len(answer.sent) for answer in answers) / 1000:.0f} kB"]
