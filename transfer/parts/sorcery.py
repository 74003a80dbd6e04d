"""What a Sorcery sheet from a file must hold to."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from campaign.web.schemas import Amount, Body
from characters.engine.play import Play
from characters.engine.shared_stores import RequestState
from rulebook import limits
from rulebook.refusal import Refusal
from rulebook.sorcery import levels, spellbook
from rulebook.sorcery.sheet import Sheet
from rulebook.sorcery.spell import TOP_LEVEL
from transfer.games import GameFiles
from transfer.part import Known
from transfer.reading import Json, at


class Payment(Body):
    pay: Literal["pick", "gp"]
    gp: Amount
    pick: Amount


def _check_learning(asked: RequestState, known: Known) -> None:
    with at("terms"):
        Payment.model_validate(asked.terms)
    if asked.status == "pending":
        spellbook.reservation(known.states[asked.system][asked.character or ""], asked.key)


class SorceryFiles(GameFiles[Sheet]):
    name = "sorcery"
    request_checks = {"spell": _check_learning}
    signed_fields = frozenset({"awards.gp"})
    # Files of format 1 also name "effects" and "hits".
    staying = {
        "effects": "running spells",
        "concentration": "concentration",
        "hits": "damage or healing that waited",
        "purchases": "secret or unapproved spells",
    }

    def faults(self, sheet: Sheet, known: Known) -> Iterator[str]:
        if sheet.pp > sheet.pp_max or sheet.hp > sheet.hp_max:
            yield "PP and HP can’t be above their maximums."
        if sheet.gp_free < 0:
            used = sheet.gp_spent + sheet.gp_reserved
            yield f"The GP don’t add up: {used} are spent or reserved, of {sheet.gp_total} earned."
        ranks = sorted(each.rank for each in sheet.bought("level"))
        if ranks != list(range(1, len(ranks) + 1)):
            yield "Sorcery Levels are bought once each, from 1 up."
        bought = Counter((each.spell, each.kind, each.rank) for each in sheet.purchases if each.spell)
        if max(bought.values(), default=0) > 1:
            yield "The same thing is bought twice."
        for each in sheet.purchases:
            if (each.kind in ("level", "gimmick", "planned")) != (each.spell is None):
                yield f"The purchase “{each.name}” should name a spell if it is one or its metamagic, and only then."
            if max(each.rank, each.pick) > TOP_LEVEL or each.pp > limits.AMOUNT:
                yield f"The rank, pick or PP of “{each.name}” is out of range."
            if each.request is not None or each.kind == "planned":
                asked = known.states["request"].get(each.request or "")
                fits = asked is not None and (asked.kind == "plan" or asked.spell == each.spell)
                if asked is None or asked.status != "pending" or not fits:
                    yield f"“{each.name}” is reserved for a request that isn’t waiting."

    def spell_names(self, data: Json) -> list[str]:
        return [each["name"] for each in data["purchases"] if each["kind"] == "gimmick"]

    def oddities(self, play: Play, sheet: Sheet) -> Iterator[Refusal]:
        paid, due = sum(each.gp for each in sheet.bought("level")), levels.total_gp(sheet.level)
        if paid < due:
            yield Refusal("underpaid", f"Sorcery {sheet.level} costs {due} GP, and {paid} were paid.")
        for entry in play.spells(sheet.spellbook).values():
            yield from levels.out_of_reach(sheet, entry.rules)


FILES = SorceryFiles()
