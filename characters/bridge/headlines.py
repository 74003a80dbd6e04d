"""What came of a check or a cast, in a few words, and what each of its cards counted for."""

from collections.abc import Mapping
from typing import Any

from characters.engine.action import Card, Headline
from rulebook.bridge.casting import successes


def of_check(result: Mapping[str, Any]) -> Headline:
    cards = [_card(result, code, hit=result["works"]) for code in result["cards"]]
    if result["critical"]:
        return Headline("Critical", tone="critical", cards=cards)
    if result["works"]:
        return Headline("Success", cards=cards)
    return Headline("Failure", tone="fails", cards=cards)


def of_cast(result: Mapping[str, Any]) -> Headline:
    cards = []
    for code in result["cards"]:
        hit = code in result["hits"]
        marks = [("Success", "good") if hit else ("Miss", "plain")]
        if code in result["matches"]:
            marks.append(("Suit match", "match"))
        cards.append(_card(result, code, *marks, hit=hit))
    score = f"{successes(result['successes'])}, {result['needed']} needed"
    if result["works"]:
        return Headline("It works", score, cards=cards)
    return Headline("It fails", score, "fails", cards=cards)


def _card(result: Mapping[str, Any], code: str, *marks: tuple[str, str], hit: bool) -> Card:
    boons = [
        (f"{boon['kind'].capitalize()} boon", "warn") for boon in result["boons"] if boon["card"] == code
    ]
    return Card(code, hit, [*marks, *boons])
