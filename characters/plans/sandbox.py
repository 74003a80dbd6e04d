"""Where the steps of a plan or a downtime run: their real actions, on states that are held only in memory."""

from collections.abc import Sequence
from typing import Any, TypeVar

from campaign.errors import NotFound
from characters.engine.action import Outcome
from characters.engine.play import Play
from characters.engine.shared_stores import LISTINGS, Listing
from characters.engine.stores import Store
from characters.engine.world import World
from characters.models import Character
from characters.plans import steps as plan_steps
from characters.plans.steps import BaseStep
from rulebook.refusal import Refusal
from rulebook.table import Table
from spells.entries import Entry

S = TypeVar("S")


class Sandbox(Play):
    """A play that starts from another world's states and is never stored. Each request is approved at once."""

    def __init__(self, world: World, table: Table, character: Character, spells: Sequence[str]) -> None:
        super().__init__(world.member, table, character.key)
        self.borrow(world)
        self._states = dict(self._states)
        self._written: dict[tuple[Store[Any], str], Any] = {}
        self.by_gm = True
        self.by_id = {entry.id: entry for key, entry in self.spells(spells).items() if world.sees_spell(key)}
        self.ids = {entry.key: pk for pk, entry in self.by_id.items()}
        for entry in self.by_id.values():  # Approving would otherwise read each of these by itself.
            self._states[LISTINGS, entry.key] = Listing(entry.spell.submitted, entry.revision.key)

    def put(self, store: Store[S], key: str, state: S | None) -> None:
        self._states[store, key] = self._written[store, key] = state

    def spell(self, spell_id: int, system: str) -> Entry:
        entry = self.by_id[spell_id]
        if entry.spell.system != system:
            raise Refusal("wrong-system", f"{entry.name} isn’t a {self.campaign.games[system]} spell.")
        plan_steps.require_approved(entry)
        self.used.add(entry.key)
        return entry

    def body_of(self, step: BaseStep) -> Any:
        """Returns the step's body as its action takes it."""
        if not set(plan_steps.spells_in(step.body)) <= self.ids.keys():
            raise NotFound("spell")
        return step.declared.body.read(plan_steps.with_spells(step.body, self.ids.get))

    def perform(self, step: BaseStep) -> Outcome:
        self._pins.clear()  # Each action meets the sheet as the last one left it.
        return step.declared.run(self, self.body_of(step))

    def hand_to(self, play: Play) -> None:
        """Puts all that was put here in a play that is to be stored."""
        for (store, key), state in self._written.items():
            play.put(store, key, state)
