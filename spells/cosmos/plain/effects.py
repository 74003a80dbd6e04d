"""Suggests a spell's effect and dice from its description."""

import re

from rulebook.cosmos.spell import Kind
from spells.cosmos.scales import Fields

READ_AT_MOST = 5_000
_DICE = re.compile(r"\b([1-9][0-9]?) ?(?:d6?|dice|die)\b(?! ?(?:rounds?|turns?|minutes?|hours?|days?|m|met))")
_DENIED = re.compile(r"\b(?:no|not|never|without|cannot|can.t|doesn.t)\b(?: \w+){1,3}")
# In order: a sentence that heals damage or shields from it is not about doing damage.
_SIGNS: dict[Kind, str] = {
    "heal": r"\b(?:heal(?:s|ed|ing)?|cures?|mends?|restores? .{0,40}(?:damage|wounds?|hits))\b",
    "shield": r"\b(?:an?|the|this) (?:\w+ ){0,2}(?:shield|barrier)\b.{0,80}\b(?:strength|protects?|against)\b",
    "damage": r"\b(?:damage|wounds)\b",
    "counter": r"\b(?:dispels?|counters?|negates?|cancels?)\b.{0,60}\b(?:spells?|effects?|force|magic)\b",
    "create": r"\b(?:creates?|makes?)\b.{0,40}\b(?:elements?|atoms)\b",
    "time-shift": r"\b(?:through time|in time to|(?:in)?to the (?:past|future))\b",
    "sense": r"\b(?:senses?|detects?|reveals?)\b.{0,40}\b(?:force|magic)\b",
}
_ROLLED = ("heal", "shield", "damage")


def suggested(description: str) -> Fields:
    """Returns the first effect that a sentence gives with its dice, or else the first without, or nothing."""
    found: list[Fields] = []
    for sentence in re.split(r"[.;!?]\s", " ".join(description[:READ_AT_MOST].lower().split())):
        said = _DENIED.sub("", sentence)
        effect = next((effect for effect, sign in _SIGNS.items() if re.search(sign, said)), None)
        dice = _DICE.search(said) if effect in _ROLLED else None
        if dice:
            found.append({"effect": effect, "dice": int(dice[1])})
        elif effect:
            found.append({"effect": effect})
    # Making elements inside someone does damage too, but that isn't what the spell is for.
    if found and found[0]["effect"] not in _ROLLED:
        return found[0]
    return max(found, key=len, default={})
