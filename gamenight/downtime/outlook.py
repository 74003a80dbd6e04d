"""How a character's steps would go if the downtime were resolved now, with what they have asked for approved."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from characters.approvals import requests
from characters.cosmos import reading
from characters.engine.kits import KITS
from characters.engine.shared_stores import RequestState
from characters.engine.world import World
from characters.models import Character
from characters.plans import steps as plan_steps
from characters.plans import waiting
from characters.plans.sandbox import Sandbox
from gamenight.downtime import steps as downtime_steps
from gamenight.downtime import tasks
from gamenight.downtime.steps import STUDY, Step
from rulebook.cosmos import clock, party, prospects, schedule, units
from rulebook.cosmos.options import Options
from rulebook.cosmos.prospects import Prospect
from rulebook.cosmos.schedule import Task
from rulebook.cosmos.spell import Spell
from rulebook.refusal import Refusal
from rulebook.table import Table


@dataclass(frozen=True)
class Foreseen:
    """A step and its prospect. One that is `waiting` has it only once the GM approves its spell."""

    step: Step
    title: str
    terms: Sequence[str]
    task: Task | None
    prospect: Prospect
    waiting: bool = False

    @property
    def passed_over(self) -> str:
        """Why it can't run at all, or "" if it can."""
        if self.prospect.tries or self.prospect.chance is None:
            return ""
        return self.prospect.refusal or tasks.NO_DAYS


@dataclass(frozen=True)
class Outlook:
    days_unconscious: int = 0
    steps: Sequence[Foreseen] = ()


def of(
    world: World, character: Character, steps: Sequence[Step], days: int, asked: Sequence[RequestState] = ()
) -> Outlook:
    """Returns the outlook for a downtime of `days`. `asked` are requests to count beside those that are stored."""
    if reading.SYSTEM not in world.systems_of(character):
        return Outlook()
    options, before = world.options(reading.SYSTEM), reading.medium(world, character.key).sheet
    first_day = 0 if before.dead else schedule.days_unconscious(options, before, days)
    if not steps:
        return Outlook(first_day)
    table = Table(serial=world.campaign.serial)
    sandbox = Sandbox(world, table, character, plan_steps.spell_keys(steps))
    unapproved = {
        step.spell
        for step in steps
        if step.action == STUDY and before.record(step.spell).standing == "unknown"
    }
    if unapproved:
        _approve(sandbox, [*waiting.requests_of(character), *asked], unapproved)
    _rest(sandbox, days)
    found = [task for _, task in tasks.of_steps(sandbox, steps)]
    who = reading.actor(sandbox)
    possible = tuple(each for each in found if isinstance(each, Task))
    counted = iter(
        _prospects(options, who, tuple(reading.book(sandbox, who.sheet).values()), possible, first_day, days)
    )
    foreseen = []
    for step, task in zip(steps, found, strict=True):
        words = downtime_steps.title(world, step), downtime_steps.terms(world, step)
        if isinstance(task, Task):
            foreseen.append(Foreseen(step, *words, task, next(counted), step.spell in unapproved))
        else:
            foreseen.append(Foreseen(step, *words, None, Prospect(Fraction(0), refusal=task.message)))
    return Outlook(first_day, foreseen)


def _approve(sandbox: Sandbox, waiting_requests: Sequence[RequestState], spells: set[str]) -> None:
    """Grants the requests that ask for any of these spells, as the GM's plain approval would."""
    for asked in waiting_requests:
        kind = requests.kind_for(asked)
        if spells.intersection(kind.taught(asked)):
            entry = sandbox.spells([asked.spell])[asked.spell] if asked.spell else None
            with suppress(Refusal):
                kind.grant(sandbox, asked, entry, kind.terms())


def _rest(sandbox: Sandbox, days: int) -> None:
    """Leaves the character as the days of rest will, since resolving rests them before it rolls."""
    key, rounds = sandbox.actor_key, days * units.DAY
    kit, who = sandbox.state(KITS, key), reading.medium(sandbox, key)
    counted_out = [each for each in kit.running if each.rounds is not None and each.rounds <= rounds]
    lasting = (
        each for each in kit.running if each not in counted_out and not tasks.ends_with_rest(each, [key])
    )
    sandbox.put(KITS, key, replace(kit, running=tuple(lasting)))
    options, book = sandbox.options(reading.SYSTEM), reading.book(sandbox, who.sheet)
    reading.keep(sandbox, clock.advance(sandbox.table, options, [who], book, rounds, [key])[key])


# A live page asks again after every change in the campaign, and few of those bear on the answer.
@lru_cache(maxsize=256)
def _prospects(
    options: Options,
    who: party.Character,
    spells: tuple[Spell, ...],
    possible: tuple[Task, ...],
    first_day: int,
    days: int,
) -> tuple[Prospect, ...]:
    book = {spell.key: spell for spell in spells}
    return tuple(prospects.prospects(options, who, book, possible, first_day, days))
