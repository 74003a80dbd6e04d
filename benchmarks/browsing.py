"""Searching and browsing a catalogue of 20,000 spells."""

import json
import random
from collections.abc import Iterator
from statistics import median

from benchmarks.bulk import import_list, new_campaign
from benchmarks.client import Browser, Site

SPELLS, PARTY, ROUNDS = 20_000, 6, 11
WORDS = ["ember", "frost", "veil", "thorn", "gale", "lantern", "mirror", "ash", "tide", "oath"]
ADDRESSES = {
    "Find, one letter": "search?q=e",
    "Find, one spell": "search?q=12345",
    "The catalogue": "spells?",
    "By words": "spells?q=frost+veil",
    "By level and effect": "spells?level=2&does=damage",
    "Sorted by effect": "spells?sort=does",
    "Known by the party": "spells?known_by=party",
    "Learnable by the party": "spells?learnable_by=party",
}


def spell_list() -> bytes:
    chance = random.Random(1)
    rows = ["Name,Description,GP,Damage"]
    for number in range(SPELLS):
        name, description = (" ".join(chance.choices(WORDS, k=count)) for count in (2, 30))
        rows.append(f"{name} {number},{description},{chance.randint(1, 6)},{chance.choice(['', '1d6'])}")
    return "\n".join(rows).encode()


def browsing(site: Site) -> Iterator[list[str]]:
    yield ["Work", "Time"]
    gm = Browser(site, "gm")
    campaign = new_campaign(gm, "sorcery")
    import_list(gm, campaign, spell_list())
    [member] = json.loads(gm.api(f"{campaign}/members").body)["items"]
    for number in range(PARTY):
        hero = {"name": f"Hero {number}", "owner": member["id"], "sorcery": {"gp_total": 50}}
        character = json.loads(gm.api(f"{campaign}/characters", hero).body)["id"]
        gm.api(f"/characters/{character}/sorcery/buy-level", {"level": 3})
    for name, address in ADDRESSES.items():
        seconds = median(gm.get(f"{campaign}/{address}").seconds for _ in range(ROUNDS))
        yield [name, f"{seconds * 1000:.0f} ms"]
    ids = [
        spell["id"]
        for offset in range(0, SPELLS, 1_000)
        for spell in json.loads(gm.api(f"{campaign}/spells?limit=1000&offset={offset}").body)["items"]
    ]
    hidden = gm.api(f"{campaign}/spells/change", {"spells": ids, "secret": True})
    yield [f"Making all {len(ids):,} secret, once", f"{hidden.seconds * 1000:.0f} ms"]
