"""A year of downtime for eight characters with 20 steps each: a player's chances, and resolving it."""

import json
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

from benchmarks.awkward import make
from benchmarks.client import Answer, Browser, Site
from benchmarks.tables import Row

DAYS, MEDIUMS, NOVICES, SPELLS, RUNS = 360, 6, 2, 12, 5


def downtime(site: Site) -> Iterator[Row]:
    gm = Browser(site, "gm")
    campaign = f"/campaigns/{make(gm, '/campaigns', name='Downtime', systems=['cosmos'])}"
    spells = [make(gm, f"{campaign}/spells", system="cosmos", name=f"Spell {each}") for each in range(SPELLS)]
    mediums = [_medium(gm, campaign, spells, number) for number in range(MEDIUMS)]
    # With FOR 4 a novice fails nearly every day in a school, and each day is rolled.
    novices = [_character(gm, campaign, f"Novice {each}", for_max=4, magic=None) for each in range(NOVICES)]
    page = f"/downtimes/{make(gm, f'{campaign}/downtimes', days=DAYS, characters=mediums + novices)}"
    lined_up = dict.fromkeys(mediums, _studies(spells)) | dict.fromkeys(novices, _awakening())
    for pk, steps in lined_up.items():
        gm.api(f"/characters/{pk}/downtime", {"steps": steps})

    def timed(request: Callable[[], Answer], before: Callable[[int], object]) -> list[str]:
        clock, processor = [], []
        for run in range(RUNS):
            before(run)
            used = site.processor_seconds()
            clock.append(request().seconds)
            processor.append(site.processor_seconds() - used)
        return [f"{median(each) * 1000:.0f} ms" for each in (clock, processor)]

    def afresh(run: int) -> None:
        """Changes an option that no step depends on, so that no chance is remembered."""
        options = json.dumps({"options": {"cosmos_starting_magic": next(counter)}}).encode()
        headers = {"Authorization": f"Bearer {gm.token}", "Content-Type": "application/json"}
        gm.send("PATCH", f"/api/v1{campaign}", options, headers)

    def undo(run: int) -> None:
        if run:
            gm.api(f"/events/{resolved[-1]}/undo", {})

    def resolve() -> Answer:
        answer = gm.api(f"{page}/resolve", {})
        resolved.append(json.loads(answer.body)["event"]["id"])
        return answer

    counter = iter(range(2, 100))
    resolved: list[int] = []
    yield [f"{DAYS} days, {len(lined_up)} characters, 20 steps each", "Median", "Processor"]
    yield ["A medium’s chances", *timed(lambda: gm.get(f"/characters/{mediums[0]}/downtime"), afresh)]
    yield ["A novice’s chances", *timed(lambda: gm.get(f"/characters/{novices[0]}/downtime"), afresh)]
    yield ["Everyone’s chances", *timed(lambda: gm.get(page), afresh)]
    yield ["Everyone’s chances again", *timed(lambda: gm.get(page), lambda run: None)]
    yield ["Resolving it", *timed(resolve, undo)]


def _character(gm: Browser, campaign: str, name: str, **sheet: Any) -> int:
    return make(gm, f"{campaign}/characters", name=name, visibility="open", cosmos=sheet)


def _medium(gm: Browser, campaign: str, spells: list[int], number: int) -> int:
    pk = _character(gm, campaign, f"Medium {number}", profile="777A77", for_max=7 + number, magic=1)
    for place, spell in enumerate(spells):
        method = "invention" if place % 4 == 3 else "school"
        gm.api(f"/characters/{pk}/cosmos/learn", {"spell": spell, "method": method, "instructor": 2})
    return pk


def _step(action: str, **body: Any) -> dict[str, Any]:
    return {"action": f"cosmos/{action}", "body": body, "repeat": True}


def _studies(spells: list[int]) -> list[dict[str, Any]]:
    """Returns four rounds of three spells, training and a skill."""
    steps = []
    for place in range(0, SPELLS, 3):
        steps += [_step("study", spell=spell) for spell in spells[place : place + 3]]
        steps += [_step("train", instructor=1), _step("study-skill", skill=f"Skill {place}")]
    return steps


def _awakening() -> list[dict[str, Any]]:
    once = {"repeat": False}
    return [_step("ritual") | once, _step("train") | once, _step("awaken", days=45), _step("study-skill")] * 5
