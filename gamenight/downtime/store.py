"""A downtime, and each character's steps for it, as undoable state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from characters.engine.row_store import RowStore
from characters.engine.stores import LogLine
from characters.engine.world import World
from characters.plans.kept import StepStore
from gamenight.downtime import models
from gamenight.downtime.steps import Step

Status = Literal["open", "resolved", "cancelled"]


@dataclass(frozen=True)
class Try:
    """`start` is how many of the downtime's days had passed. `working` has the rolls, as the log words them."""

    start: int
    days: int
    works: bool
    summary: str
    working: tuple[str, ...] = ()


@dataclass(frozen=True)
class TakenStep:
    """What came of a step. One with no `tries` was `passed_over`. `spells` are all those that its words name."""

    step: Step
    tries: tuple[Try, ...] = ()
    passed_over: str = ""
    spells: tuple[str, ...] = ()

    @property
    def works(self) -> bool:
        return bool(self.tries) and self.tries[-1].works


@dataclass(frozen=True)
class Account:
    """How one character spent a downtime, which only their player and the GM read."""

    character: str
    days_unconscious: int = 0
    steps: tuple[TakenStep, ...] = ()
    recovery: tuple[str, ...] = ()
    """What the rest changed, such as "END 0 → 7"."""


@dataclass(frozen=True)
class DowntimeState:
    days: int
    characters: tuple[str, ...]
    began: int
    status: Status = "open"
    accounts: tuple[Account, ...] = ()
    version: int = 0


class Downtimes(RowStore[DowntimeState]):
    """It also writes `Campaign.downtime`, so that a page needs no query to learn that none is open."""

    kind = "downtime"
    state = DowntimeState
    model = models.Downtime
    gm_undoes = True

    def write(
        self, world: World, key: str, before: DowntimeState | None, after: DowntimeState | None
    ) -> None:
        super().write(world, key, before, after)
        campaign, is_open = world.campaign, after is not None and after.status == "open"
        if is_open or campaign.downtime == key:
            campaign.downtime = key if is_open else ""
            campaign.save(update_fields=["downtime"])

    def subjects(self, key: str, state: DowntimeState) -> tuple[str, ...]:
        """Files all downtimes together, so that one can't be reopened by an undo while a later one stands."""
        return key, self.kind

    def preview(self, world: World, now: DowntimeState | None, then: DowntimeState | None) -> list[LogLine]:
        return [LogLine("The downtime is open as it was before" if then else "The downtime is removed")]


@dataclass(frozen=True)
class LineUp:
    steps: tuple[Step, ...]


class LineUps(StepStore[LineUp]):
    kind = "line-up"
    state = LineUp

    def fetch(self, world: World, keys: Sequence[str]) -> Mapping[str, LineUp]:
        ids = {key: each.pk for key, each in world.characters.among(keys).items()}
        rows = dict(models.LineUp.objects.filter(pk__in=ids.values()).values_list("pk", "steps"))
        return {key: self.json.validate_python({"steps": rows.get(pk, ())}) for key, pk in ids.items()}

    def write(self, world: World, key: str, before: LineUp | None, after: LineUp | None) -> None:
        pk = world.characters[key].pk
        if after and after.steps:
            models.LineUp.objects.update_or_create(pk=pk, defaults=self.json.dump_python(after, mode="json"))
        else:
            models.LineUp.objects.filter(pk=pk).delete()

    def preview(self, world: World, now: LineUp | None, then: LineUp | None) -> list[LogLine]:
        return [LogLine("The steps for the downtime go back to what they were")]


DOWNTIMES, LINE_UPS = Downtimes(), LineUps()
