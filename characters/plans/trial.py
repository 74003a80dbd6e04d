"""Trying a plan: its steps' real actions, run one after another on sheets that are held only in memory.

None of these actions writes while it runs, so a trial needs no lock and has nothing to roll back.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from django.utils.functional import cached_property

from characters.cosmos import reading
from characters.engine.shared_stores import RequestState
from characters.engine.sheet_rows import SheetStore
from characters.engine.systems import all_systems
from characters.engine.world import World
from characters.models import Character
from characters.plans import progress, waiting
from characters.plans import steps as plan_steps
from characters.plans.sandbox import Sandbox
from characters.plans.steps import BUY_GIMMICK, BUY_LEVEL, LEARN, LEARN_COSMOS, Step
from characters.sorcery.store import SHEETS as SORCERY
from rulebook import words
from rulebook.cosmos import learning, syllabus
from rulebook.refusal import Refusal
from rulebook.sorcery import shopping
from rulebook.sorcery.sheet import Purchase, Sheet
from rulebook.table import Table

LACKS_GP = "not-enough-gp"
Done = Literal["", "done", "waiting"]


@dataclass(frozen=True)
class TriedStep:
    """A step, what it bought, and why it would be refused. One that lacks only GP has both.

    A step is `done` if the sheet has what it gets, or if that is `waiting` in another request.
    """

    number: int
    step: Step
    title: str
    bought: tuple[Purchase, ...] = ()
    refusal: Refusal | None = None
    done: Done = ""

    @property
    def gp(self) -> int:
        return sum(each.gp for each in self.bought)

    @property
    def pick(self) -> int | None:
        return next((each.pick for each in self.bought if each.pick), None)

    @property
    def price(self) -> str:
        if self.done:
            return "Done" if self.done == "done" else "On its way"
        if self.pick:
            return f"Level {self.pick} pick"
        return f"{self.gp:,} GP" if self.bought else ""

    @property
    def blocked(self) -> bool:
        """Whether more GP would not be enough to make it work."""
        return self.refusal is not None and self.refusal.code != LACKS_GP


class Trial:
    """A plan as it would go now. A step that is refused is passed over, unless it lacks only GP.

    `after` is the world as the plan would leave it, where the free GP may be below zero. The plan builds on the
    requests `ahead` of it, as if they were approved: by default, all that wait. One that the GM is `deciding` can
    have only what the sheet really has, so it buys its own level and leaves the rest of theirs to them.
    """

    def __init__(
        self,
        world: World,
        character: Character,
        steps: Sequence[Step],
        *,
        table: Table | None = None,
        struck: Container[int] = (),
        ahead: list[RequestState] | None = None,
        deciding: bool = False,
    ) -> None:
        self.world, self.character, self.deciding = world, character, deciding
        self.ahead = _waiting_for(world, character, steps) if ahead is None else ahead
        planned = {step.system for step in steps}
        self.stores: dict[str, SheetStore[Any]] = {
            name: all_systems()[name].store for name in world.systems_of(character) if name in planned
        }
        self.before = {name: world.state(store, character.key) for name, store in self.stores.items()}
        table = table or Table(serial=world.campaign.serial)
        self.after = Sandbox(world, table, character, plan_steps.spell_keys(steps))
        self.after.listed(SORCERY.kind, [step.body["name"] for step in steps if step.action == BUY_GIMMICK])
        self._studied: set[str] = set()
        self._expected: Sheet | None = None
        if self.ahead and SORCERY.kind in world.systems_of(character):
            scratch = Table(serial=table.last_serial) if deciding else table
            self._expected = expected(world, character, self.ahead, scratch)
            if not deciding:
                self.after.put(SORCERY, character.key, self._expected)
        self.steps = [self._try(number, step) for number, step in enumerate(steps, 1) if number not in struck]
        if SORCERY.kind in self.stores:
            self.after.put(SORCERY, character.key, shopping.repaid(self.after.sheet(SORCERY)))

    @property
    def gp(self) -> int:
        return sum(each.gp for each in self.steps)

    @property
    def picks(self) -> int:
        return sum(1 for each in self.steps if each.pick)

    @property
    def price(self) -> str:
        return price_of(self.gp, self.picks)

    @property
    def gp_short(self) -> int:
        return max(0, -self.after.sheet(SORCERY).gp_free) if SORCERY.kind in self.stores else 0

    @property
    def all_done(self) -> bool:
        return bool(self.steps) and all(each.done for each in self.steps)

    @property
    def refused(self) -> TriedStep | None:
        return next((each for each in self.steps if each.refusal), None)

    @property
    def blocked(self) -> TriedStep | None:
        return next((each for each in self.steps if each.blocked), None)

    @cached_property
    def needs(self) -> syllabus.Needs | None:
        """What the plan's Cosmos spells take, counting those that would be refused today."""
        if reading.SYSTEM not in self.stores:
            return None
        who, courses = reading.medium(self.world, self.character.key), []
        for step in (each.step for each in self.steps if each.step.action == LEARN_COSMOS):
            entry = self.after.by_id.get(self.after.ids.get(step.spell, 0))
            if entry and entry.spell.system == reading.SYSTEM:
                body = step.body
                how = body.get("method", "school"), body.get("instructor", 0), tuple(body.get("forget", ()))
                courses.append((entry.rules, learning.Terms(*how, note=body.get("notebook"))))
        return syllabus.needs(
            self.world.options(reading.SYSTEM), who, reading.book(self.world, who.sheet), courses
        )

    def require_all(self) -> None:
        """Raises the first step's refusal, if there is one, with the step's number."""
        if (tried := self.refused) and tried.refusal:
            message = f"Step {tried.number}, {tried.title}: {tried.refusal.message}"
            refusal = Refusal(tried.refusal.code, message)
            refusal.forceable = tried.refusal.forceable
            raise refusal

    def _try(self, number: int, step: Step) -> TriedStep:
        title = plan_steps.title(self.world, step)
        if step.system not in self.stores:
            missing = Refusal("no-sheet", f"{self.character.name} has no {step.system.title()} sheet.")
            return TriedStep(number, step, title, refusal=missing)
        if done := self._done(step):
            return TriedStep(number, step, title, done=done)
        store = self.stores[step.system]
        sheet = self.after.sheet(store)
        refusal = self._perform(step)
        if refusal and refusal.code == LACKS_GP:
            refusal = self._perform_on_credit(step) or refusal
        if refusal and self.character.owner_id != self.world.member.user_id:
            forceable, refusal = refusal.forceable, refusal.reported()
            refusal.forceable = forceable
        bought = self.after.sheet(SORCERY).purchases[len(sheet.purchases) :] if store is SORCERY else ()
        return TriedStep(number, step, title, bought, refusal)

    def _done(self, step: Step) -> Done:
        entry = self.after.by_id.get(self.after.ids.get(step.spell, 0))
        if step.spell and (entry is None or entry.spell.system != step.system):
            return ""
        sheet = self.before[step.system]
        if step.action == LEARN_COSMOS:
            if progress.medium_has(sheet, step):
                return "done"
            return "waiting" if step.spell in waiting.cosmos_spells(self.ahead) else ""
        options, spell = self.world.options(SORCERY.kind), entry.rules if entry else None
        if progress.sorcerer_has(options, sheet, step, spell):
            return "done"
        if step.action == LEARN and sheet.entry(step.spell):
            return "waiting"
        if self._expected is None or (self.deciding and step.action == BUY_LEVEL):
            return ""
        return "waiting" if progress.sorcerer_has(options, self._expected, step, spell) else ""

    def _perform(self, step: Step) -> Refusal | None:
        """Runs a step. If it is refused, puts the sheet back and returns why."""
        if step.action == LEARN_COSMOS and step.spell in self._studied:
            return Refusal("already-asked", "An earlier step already asks for this spell.")
        store, table = self.stores[step.system], self.after.table
        sheet, earlier = self.after.sheet(store), table.overruled
        table.overruled = []  # Each action starts with nothing overruled.
        try:
            self.after.perform(step)
        except Refusal as refusal:
            self.after.put(store, self.character.key, sheet)
            return refusal
        finally:
            table.overruled = earlier + table.overruled
        if step.action == LEARN_COSMOS:
            self._studied.add(step.spell)
        return None

    def _perform_on_credit(self, step: Step) -> Refusal | None:
        """Runs a step with just the GP lent that it lacks, so that later steps find none to spare."""
        key, sheet = self.character.key, self.after.sheet(SORCERY)
        self.after.put(SORCERY, key, shopping.lend(sheet, shopping.PLENTY))
        refusal = self._perform(step)
        owing = shopping.repaid(self.after.sheet(SORCERY))
        self.after.put(SORCERY, key, sheet if refusal else shopping.lend(owing, -owing.gp_free))
        return refusal


def _waiting_for(world: World, character: Character, steps: Sequence[Step]) -> list[RequestState]:
    """Returns the requests that wait. Sorcery's each reserve something, so a sheet with nothing reserved has none."""
    sheets = world.states(SORCERY, [character.key]).values()
    reserved = any(each.request for sheet in sheets for each in sheet.purchases)
    studies = any(step.action == LEARN_COSMOS for step in steps)
    return waiting.requests_of(character) if reserved or studies else []


def expected(world: World, character: Character, ahead: Sequence[RequestState], table: Table) -> Sheet:
    """Returns the Sorcery sheet once these requests are approved. It never has more free GP than there are now."""
    now, sandbox = world.state(SORCERY, character.key), Sandbox(world, table, character, ())
    sheet = shopping.granted(now, {asked.key for asked in ahead if asked.kind == waiting.SORCERY_SPELL})
    for asked in (each for each in ahead if each.kind == waiting.PLAN):
        steps = [step for step in waiting.terms_of(asked).steps if step.system == SORCERY.kind]
        sandbox.put(SORCERY, character.key, shopping.release(sheet, asked.key))
        then = Trial(sandbox, character, steps, table=table, ahead=[]).after.sheet(SORCERY)
        sheet = shopping.holding(table, then, then.gp_free - sheet.gp_free, asked.key)
    return sheet


def price_of(gp: int, picks: int) -> str:
    """Returns a price such as "14 GP and 3 free picks"."""
    free = words.count(picks, "free pick")
    if not picks:
        return f"{gp:,} GP"
    return f"{gp:,} GP and {free}" if gp else free
