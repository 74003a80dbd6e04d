"""A pack of 500 spells and 100 NPCs, each of whom has ten of those spells and a portrait."""

import json
from base64 import b64encode
from collections.abc import Iterator
from io import BytesIO
from statistics import median
from typing import Any

from PIL import Image

from benchmarks.client import Browser, Site

SPELLS, NPCS, KNOWN, RUNS = 500, 100, 10, 3


def _portrait() -> str:
    picture = BytesIO()
    Image.effect_noise((320, 320), 20).convert("RGB").save(picture, "JPEG")
    return b64encode(picture.getvalue()).decode()


def _pack(edition: int) -> bytes:
    """Half of it is Sorcery's and half Cosmos's. Each edition changes every spell, and every NPC's sheet."""
    description, portrait = f"Light gathers, turns {edition} times, and is gone. " * 5, _portrait()
    spells = [
        {
            "key": f"s{n}",
            "system": ("sorcery", "cosmos")[n % 2],
            "text": {"name": f"Spell {n}", "description": description},
        }
        for n in range(SPELLS)
    ]
    characters = []
    for n in range(NPCS):
        known = list(enumerate(range(n, n + 2 * KNOWN, 2), 1))
        purchases = [
            {"id": place, "kind": "spell", "name": f"Spell {s}", "gp": 0, "spell": f"s{s}"}
            for place, s in known
        ]
        records = [{"spell": f"s{s}", "standing": "known"} for _, s in known]
        sheets: dict[str, Any] = {"sorcery": {"hp_max": 20 + edition, "purchases": purchases}}
        if n % 2:
            sheets = {"cosmos": {"magic": 3, "for_max": 7 + edition, "records": records}}
        characters.append({"key": f"c{n}", "name": f"Foe {n}", "portrait": portrait, "sheets": sheets})
    pack = {"spellwright": "pack", "format": 1, "name": "Foes", "spells": spells, "characters": characters}
    return json.dumps(pack).encode()


def packs(site: Site) -> Iterator[list[str]]:
    yield ["Work", "Time", "The server’s processor time"]
    gm, first, second = Browser(site, "gm"), _pack(1), _pack(2)
    runs: dict[str, list[tuple[float, float]]] = {}

    def measure(name: str, path: str, body: Any) -> Any:
        start = site.processor_seconds()
        answer = gm.api(path, body)
        runs.setdefault(name, []).append((answer.seconds, site.processor_seconds() - start))
        return json.loads(answer.body)

    for _ in range(RUNS):
        campaign = f"/campaigns/{json.loads(gm.api('/campaigns', {'name': 'Empty'}).body)['id']}"
        made = measure("Import it", f"{campaign}/packs/import", first)
        measure("Import it again, which changes nothing", f"{campaign}/packs/import", first)
        changed = measure("Import a copy in which everything has changed", f"{campaign}/packs/import", second)
        if not made["created"] == changed["updated"] == SPELLS + NPCS:
            raise RuntimeError("The pack wasn’t imported whole.")
        measure("Make a pack of everything", f"{campaign}/pack", {"everything": True})
        measure("Undo the second copy", f"/events/{changed['event']['id']}/undo", {})
        measure("Undo the import", f"/events/{made['event']['id']}/undo", {})
    for name, figures in runs.items():
        yield [name, *(f"{median(each):.2f} s" for each in zip(*figures, strict=True))]
