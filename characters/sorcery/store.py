"""Sorcery sheets in and out of the database, and what the log says when one changes."""

from collections.abc import Sequence
from typing import Any

from characters.engine.sheet_rows import SheetStore
from characters.engine.stores import LogLine, Readout
from characters.engine.world import World
from characters.sorcery import models
from rulebook import sheet_fields
from rulebook.sorcery import labels, ledger, spellbook
from rulebook.sorcery.sheet import LABELS, Award, Concentration, Purchase, Sheet


class SorceryStore(SheetStore[Sheet]):
    kind = "sorcery"
    state = Sheet
    model = models.Sheet
    owner = "sheet_id"
    parts = {
        "awards": (models.Award, Award),
        "purchases": (models.Purchase, Purchase),
        "concentration": (models.Concentration, Concentration),
    }

    def read(self, ids: Sequence[int]) -> dict[int, dict[str, Any]]:
        rows = super().read(ids)
        for row in rows.values():
            row["concentration"] = next(iter(row["concentration"]), None)
        return rows

    def readout(self, world: World, state: Sheet) -> Readout:
        held = state.concentration
        return {
            LABELS["body"]: state.body.replace("-mecha", " mecha"),
            labels.SORCERY_LEVEL: state.level,
            labels.GP_EARNED: state.gp_total,
            labels.GP_FREE: state.gp_free,
            "PP": state.pp,
            LABELS["pp_max"]: state.pp_max,
            "HP": state.hp,
            **sheet_fields.worded(state, omit=("body", "pp", "pp_max", "hp")),
            "Reserved": [_purchase(each) for each in state.purchases if each.request],
            "Bought": [
                _purchase(each) for each in state.purchases if not each.request and each.kind != "level"
            ],
            labels.CONCENTRATING_ON: LogLine(held.name, (held.about,)) if held else "nothing",
        }

    def inventory(self, world: World, state: Sheet) -> Readout:
        """Names the spell of each metamagic, and has the levels' price, a gimmick's PP and each award."""
        spells = {
            key: entry.rules
            for key, entry in world.spells(each.spell or "" for each in state.purchases).items()
        }
        lists: dict[str, list[str]] = {"Spells": [], "Metamagic": [], "Gimmicks": []}
        for each in state.purchases:
            if each.kind not in ("level", "planned"):
                use = f", {each.pp} PP to use" if each.pp else ""
                label = {"spell": "Spells", "gimmick": "Gimmicks"}.get(each.kind, "Metamagic")
                lists[label].append(f"{ledger.title(each, spells)}: {spellbook.paid(each)}{use}")
        return {
            **self.readout(world, state),
            "GP paid for levels": sum(each.gp for each in state.bought("level")),
            "Bought": [],
            **lists,
            "Awards": [f"{each.reason}: {each.gp:,} GP" for each in state.awards if len(state.awards) > 1],
        }


def _purchase(purchase: Purchase) -> LogLine:
    text = f"{purchase.name} for {spellbook.paid(purchase)}"
    return LogLine(text, (purchase.spell,) if purchase.spell else ())


SHEETS = SorceryStore()
