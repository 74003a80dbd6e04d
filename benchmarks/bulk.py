"""Importing, exporting and printing, at the usual size and at ten times that."""

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from benchmarks.client import Answer, Browser, Site

BOUNDARY = "benchmark"
Job = Callable[[Browser, str], Answer]


def export_campaign(gm: Browser, campaign: str) -> Answer:
    return gm.api(f"{campaign}/export")


def import_campaign(gm: Browser, campaign: str) -> Answer:
    return gm.api("/campaigns/import", export_campaign(gm, campaign).body)


def export_spells(gm: Browser, campaign: str) -> Answer:
    return gm.api(f"{campaign}/spells/export.csv?system=sorcery")


def import_spells(gm: Browser, campaign: str) -> Answer:
    body: dict[str, Any] = {"name": "Empty", "systems": ["sorcery"], "house_spells": False}
    empty = json.loads(gm.api("/campaigns", body).body)["id"]
    head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="spells.csv"\r\n\r\n'
    form = head.encode() + export_spells(gm, campaign).body + f"\r\n--{BOUNDARY}--\r\n".encode()
    return gm.api(
        f"/campaigns/{empty}/spells/import?system=sorcery", form, f"multipart/form-data; boundary={BOUNDARY}"
    )


def print_spells(gm: Browser, campaign: str) -> Answer:
    return gm.api(f"{campaign}/spells.pdf?system=cosmos")


JOBS: dict[str, Job] = {
    "Export a campaign": export_campaign,
    "Import a campaign": import_campaign,
    "Export the Sorcery spells": export_spells,
    "Import the Sorcery spells": import_spells,
    "Print every Cosmos form": print_spells,
}


def files(fresh_server: Callable[[], AbstractContextManager[Site]]) -> Iterator[list[str]]:
    """Each job has a server of its own, so that the peak of memory is its own."""
    yield ["Work", "Usual", "Ten times the size", "Ratio", "Peak memory of a worker"]
    for name, job in JOBS.items():
        with fresh_server() as site:
            gm = Browser(site, "gm")
            usual, tenfold = (f"/campaigns/{site.data[size]['id']}" for size in ("usual", "tenfold"))
            gm.api(f"/spells/{site.data['usual']['spells']['cosmos']}/form.pdf")
            small, large = job(gm, usual).seconds, job(gm, tenfold).seconds
            peak = max(site.megabytes("VmHWM")[1:])
        yield [name, f"{small:.2f} s", f"{large:.2f} s", f"{large / small:.1f}", f"{peak:.0f} MB"]
