"""How a campaign's file and its pages grow, with every event made by a real action."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

from benchmarks.client import Answer, Browser, Site
from benchmarks.pages import ROUNDS, WARM_UP

# Ten times this is still within the events that keep their snapshots.
SCENES = 19
FIGHTS, COPIES = 200, 5
ABSENT, EVENTS = 500, 20
HERO = {
    "sorcery": {"gp_total": 200, "pp_max": 9_999},
    "cosmos": {"profile": "777L98", "for_max": 12, "magic": 5},
    "bridge": {},
}


class Played:
    """A party of eight, whose ledgers and whose list of waiting hits grow with every scene."""

    def __init__(self, gm: Browser) -> None:
        self.gm = gm
        self.url = f"/campaigns/{self.call('/campaigns', {'name': 'Played', 'systems': list(HERO)})['id']}"
        self.party = [
            self.call(f"{self.url}/characters", {"name": f"Hero {n}", **HERO})["id"] for n in range(8)
        ]
        zap = {"system": "sorcery", "name": "Zap", "gp": 1, "reach": "others", "damage": "2d6"}
        self.zap = self.call(f"{self.url}/spells", zap)["id"]
        self.shield = self.call(f"{self.url}/spells?q=force+shield+1")["items"][0]["id"]
        self.act(0, "sorcery/buy-level", level=3)
        self.act(0, "sorcery/learn", spell=self.zap)
        self.act(1, "cosmos/learn", spell=self.shield, method="known")

    def call(self, path: str, body: dict[str, Any] | None = None) -> Any:
        return json.loads(self.gm.api(path, body).body)

    def act(self, hero: int, action: str, **fields: Any) -> None:
        self.call(f"/characters/{self.party[hero]}/{action}", fields)

    def scene(self) -> None:
        self.act(0, "sorcery/cast", spell=self.zap, targets=[{"character": self.party[3]}])
        self.act(1, "cosmos/cast", spell=self.shield, rolls={"cast": [5, 5]}, overrule="Again")
        self.act(2, "bridge/check", attribute="int")
        self.act(2, "bridge/rest", long=True)
        self.call(f"{self.url}/award-gp", {"amount": 2, "characters": self.party})


def played(site: Site) -> Iterator[list[str]]:
    yield ["Scenes played", "Events", "File", "For each event", "Export", "Import"]
    gm = Browser(site, "gm")
    campaign, done = Played(gm), 0
    for scenes in (SCENES, 10 * SCENES):
        for _ in range(scenes - done):
            campaign.scene()
        done = scenes
        export = gm.api(f"{campaign.url}/export")
        imported = gm.api("/campaigns/import", export.body)
        size, events = len(export.body), len(json.loads(export.body)["events"])
        sizes = [f"{size / 1e6:.2f} MB", f"{size / events:,.0f} bytes"]
        yield [str(scenes), f"{events:,}", *sizes, f"{export.seconds:.2f} s", f"{imported.seconds:.2f} s"]


class Fought(Played):
    """The same party in a running fight, after some ended ones. Every other fight's foes were never revealed."""

    def __init__(self, gm: Browser, player: Browser, ended: int) -> None:
        super().__init__(gm)
        self.player = player
        player.api(f"/invites/{self.call(f'{self.url}/invites', {})['token']}/accept", {})
        self.foes = [
            self.call(f"{self.url}/characters", {"name": name, "visibility": visibility, **HERO})["id"]
            for name, visibility in (("Cultist", "name-only"), ("Shade", "hidden"))
        ]
        for number in range(ended):
            self.call(f"{self.start_fight(self.foes[number % 2])}/end", {})
        self.fight = self.start_fight(self.foes[0])

    def start_fight(self, foe: int) -> str:
        fighters = [{"character": self.party[0]}, {"character": foe, "copies": COPIES}]
        fight = f"/fights/{self.call(f'{self.url}/fights', {'fighters': fighters})['id']}"
        self.call(f"{fight}/start", {})
        return fight

    def requests(self) -> dict[str, Callable[[], Answer]]:
        return {
            "Next": partial(self.gm.act, f"{self.fight}/next"),
            "A sheet, for a player": partial(self.player.get, f"/characters/{self.party[0]}"),
            "The log, for a player": partial(self.player.get, f"{self.url}/log"),
            "GM’s screen": partial(self.gm.get, f"{self.url}/screen"),
            "The party, for the GM": partial(self.gm.get, self.url),
        }


def fought(site: Site) -> Iterator[list[str]]:
    """The two campaigns take turns, so that noise falls on both alike."""
    gm, player = Browser(site, "gm"), Browser(site, "player")
    first, later = (Fought(gm, player, ended).requests() for ended in (0, FIGHTS))
    yield ["Work", "First fight", f"After {FIGHTS} fights", "Ratio", "Size, first; after"]
    for name in first:
        pairs = [(first[name](), later[name]()) for _ in range(WARM_UP + ROUNDS)][WARM_UP:]
        was, now = (median(each.seconds for each in answers) for answers in zip(*pairs, strict=True))
        sizes = "; ".join(f"{len(each.body) / 1000:.0f} kB" for each in pairs[-1])
        yield [name, f"{was * 1000:.1f} ms", f"{now * 1000:.1f} ms", f"{now / was:.2f}", sizes]


class Stocked(Played):
    """The same party, with some NPCs who are away."""

    def __init__(self, gm: Browser, absent: int) -> None:
        super().__init__(gm)
        for number in range(absent):
            npc = {"name": f"NPC {number}", "present": False, "visibility": "hidden", "tags": ["Docks"]}
            self.call(f"{self.url}/characters", npc | {"sorcery": {}, "cosmos": {}})
        for _ in range(EVENTS):  # The screen's log is then the same in both.
            self.call(f"{self.url}/roll", {"dice": "1d6"})

    def cast(self, hero: int, system: str, **fields: Any) -> Answer:
        answer = self.gm.api(f"/characters/{self.party[hero]}/{system}/cast", fields)
        self.call(f"/events/{json.loads(answer.body)['event']['id']}/undo", {})
        return answer

    def requests(self) -> dict[str, Callable[[], Answer]]:
        shield = {"spell": self.shield, "rolls": {"cast": [5, 5]}, "overrule": "Unready"}
        return {
            "GM’s screen": partial(self.gm.get, f"{self.url}/screen"),
            "Sorcery cast": partial(
                self.cast, 0, "sorcery", spell=self.zap, targets=[{"character": self.party[3]}]
            ),
            "Cosmos cast": partial(self.cast, 1, "cosmos", **shield),
            "The bestiary": partial(self.gm.get, f"{self.url}/bestiary"),
        }


def stocked(site: Site) -> Iterator[list[str]]:
    """The two campaigns take turns, so that noise falls on both alike."""
    gm = Browser(site, "gm")
    bare, full = (Stocked(gm, absent).requests() for absent in (0, ABSENT))
    yield ["Work", "No NPC", f"{ABSENT} absent NPCs", "Ratio"]
    for name in bare:
        pairs = [(bare[name](), full[name]()) for _ in range(WARM_UP + ROUNDS)][WARM_UP:]
        was, now = (median(each.seconds for each in answers) for answers in zip(*pairs, strict=True))
        yield [name, f"{was * 1000:.1f} ms", f"{now * 1000:.1f} ms", f"{now / was:.2f}"]
