"""What came of a cast or a gimmick, in a few words."""

from collections.abc import Mapping
from typing import Any

from characters.engine.action import Headline
from rulebook import words


def of_cast(result: Mapping[str, Any]) -> Headline:
    targets = result.get("targets", [])
    resisted = sum(not target["affected"] for target in targets)
    facts = [f"{result['pp_spent']} PP"]
    if targets and resisted == len(targets):
        return Headline("Resisted", facts[0], "fails", large_rolls=2)

    if result.get("turns"):
        facts.append(words.count(result["turns"], "turn"))
    if resisted:
        facts.insert(0, f"{resisted} of {len(targets)} resisted")
    if result.get("healing") is not None:
        facts.insert(0, f"Heals up to {result['healing']}")
    if result.get("damage") is not None:
        facts.insert(0, f"{result['damage']} damage")
    elif result.get("healing") is None:
        # Whether it works is still for the GM, or for the gimmick's own check, to say.
        is_open = result.get("blows") or result.get("ability_check")
        facts.insert(0, "It is cast" if is_open else "It works")
    if result.get("ability_check"):
        facts.append(f"Now the check: {result['ability_check']}.")
    return Headline(facts[0], " · ".join(facts[1:]), large_rolls=2)
