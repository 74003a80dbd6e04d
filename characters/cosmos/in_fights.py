"""Applies Cosmos's timing to the mediums of a running fight."""

from characters.cosmos import reading
from characters.cosmos.store import SHEETS
from characters.engine import fighting
from characters.engine.play import Play
from characters.engine.shared_stores import CLOCK
from rulebook.cosmos import timing


def require_free_round(play: Play) -> int | None:
    """Refuses if the actor has spent this round. Returns the round in which the action began, if in a fight."""

    def first_time() -> list[int]:
        if not fighting.is_fighting(play, play.actor):
            return []
        play.table.enforce(timing.objections(reading.actor(play), play.campaign.rounds))
        return [play.campaign.rounds]

    return next(iter(play.pin("fight-round", list[int], first_time)), None)


def spend(play: Play, began: int | None, rounds: int = 1) -> None:
    """Spends the actor's rounds from the one that `require_free_round` returned."""
    if began is not None:
        play.named.add(CLOCK.kind)  # The clock can't go back while this stands.
        reading.keep(play, timing.spend(play.sheet(SHEETS), began, rounds))


def wounds_wait(play: Play, began: int | None) -> bool:
    """Returns whether a cast's wounds wait. One that is answered after its round or its fight lands at once."""
    in_time = began == play.campaign.rounds and fighting.is_fighting(play, play.actor)
    return in_time and play.options(reading.SYSTEM).cosmos_timing == "end-of-round"
