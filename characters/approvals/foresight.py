"""What approving a request would change on its character, found by granting it in a play that is never stored."""

from dataclasses import dataclass
from typing import Any

from characters.approvals import requests
from characters.engine.play import Play, require_in_play
from characters.engine.shared_stores import REQUESTS, RequestState
from characters.engine.world import World
from rulebook.refusal import Refusal
from rulebook.table import Table
from spells.entries import Entry


@dataclass(frozen=True)
class Foreseen:
    lines: list[str]
    refusal: Refusal | None = None


def of_approval(world: World, asked: RequestState, entry: Entry | None, body: Any) -> Foreseen | None:
    """Returns the changes as the log would word them, counted from the sheet with nothing reserved for the request.

    `entry` is the spell as it would be approved. An arrival has `grants` instead, and a proposal changes no sheet.
    """
    if not asked.character or asked.kind in (requests.ARRIVAL, requests.PROPOSAL):
        return None
    kind = requests.kind_for(asked)
    without, approved = (
        Play(world.member, Table(serial=world.campaign.serial), asked.character) for _ in range(2)
    )
    approved.remember([entry] if entry else [])
    try:
        if approved.actor.archived:
            require_in_play(approved.actor)
        kind.release(without, asked)
        kind.grant(approved, asked, entry, requests.terms_in(kind, body))
    except Refusal as refusal:
        return Foreseen([], refusal.reported())
    changes = (each for each in approved.changes() if each.store is not REQUESTS)
    described = (
        each.store.describe(approved, without.states(each.store, [each.key]).get(each.key), each.after)
        for each in changes
    )
    return Foreseen([line.text for lines in described for line in lines])
