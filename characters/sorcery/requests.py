"""What a Sorcery player asks the GM for: a spell, or GP."""

from collections.abc import Sequence
from typing import Any

from characters.engine.play import Play
from characters.engine.shared_stores import RequestState
from characters.engine.systems import AmountKind, LearningKind
from characters.engine.world import World
from characters.sorcery.store import SHEETS
from rulebook.refusal import Refusal
from rulebook.sorcery import labels, ledger, spellbook
from spells.entries import Entry


class SpellRequest(LearningKind):
    def facts(self, world: World, asked: RequestState) -> Sequence[tuple[str, str]]:
        price = spellbook.Price(asked.terms["gp"], asked.terms["pick"])
        level = world.state(SHEETS, asked.character or "").level
        return [(labels.SORCERY_LEVEL, str(level)), ("Paid with", str(price))]

    def teach(self, play: Play, asked: RequestState, entry: Entry, terms: Any) -> None:
        options, sheet = play.options("sorcery"), play.sheet(SHEETS)
        taught = spellbook.approve(play.table, options, sheet, entry.rules, asked.key)
        play.put(SHEETS, play.actor_key, taught)

    def release(self, play: Play, asked: RequestState) -> None:
        play.put(SHEETS, play.actor_key, spellbook.release(play.sheet(SHEETS), asked.key))


class GPRequest(AmountKind):
    def title(self, play: Play, amount: int) -> str:
        if amount == 0:
            raise Refusal("nothing-asked", "Ask for at least 1 GP.")
        return f"{amount:,} GP"

    def facts(self, world: World, asked: RequestState) -> Sequence[tuple[str, str]]:
        sheet = world.state(SHEETS, asked.character or "")
        return [("Has", f"{sheet.gp_free} GP free of {sheet.gp_total} earned")]

    def grant(self, play: Play, asked: RequestState, entry: Entry | None, terms: Any) -> None:
        sheet = ledger.award(play.table, play.sheet(SHEETS), asked.amount or 0, asked.reason or "Asked for")
        play.put(SHEETS, play.actor_key, sheet)


REQUESTS = {"spell": SpellRequest(), "gp": GPRequest()}
