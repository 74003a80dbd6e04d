"""The pantheon, temples and words that a new campaign has, and the example spells that its GM can add."""

from typing import Any

from django.db.models import Model

from rulebook.bridge import labels, vocabulary
from rulebook.bridge.temple import TEMPLES
from rulebook.bridge.vocabulary import NOUNS, VERBS, Vocabulary
from spells.bridge.models import Deity, Temple, Word

FAR = "far"

DEITIES = {
    "AC": "God of Dawn",
    "2C": "God of Doorways",
    "3C": "God of the Hearth",
    "4C": "God of Foundations",
    "5C": "God of the Plough",
    "6C": "God of Roads",
    "7C": "God of Luck",
    "8C": "God of Bridges",
    "9C": "God of Orchards",
    "10C": "God of Walls",
    "JC": "God of the Watch",
    "QC": "God of the Harvest",
    "KC": "God of Law",
    "AD": "God of Oaths",
    "2D": "God of Fair Measure",
    "3D": "God of the Loom",
    "4D": "God of Wells",
    "5D": "God of Markets",
    "6D": "God of Bells",
    "7D": "God of Salt",
    "8D": "God of Mines",
    "9D": "God of Letters",
    "10D": "God of Harbours",
    "JD": "God of Messengers",
    "QD": "God of Mending",
    "KD": "God of the Forge",
    "AH": "Titan of the First Flame",
    "2H": "Titan of Lovers",
    "3H": "Titan of Laughter",
    "4H": "Titan of Feasts",
    "5H": "Titan of the Dance",
    "6H": "Titan of Wine",
    "7H": "Titan of Dares",
    "8H": "Titan of Song",
    "9H": "Titan of Masks",
    "10H": "Titan of the Chase",
    "JH": "Titan of Duels",
    "QH": "Titan of Desire",
    "KH": "Titan of Wrath",
    "AS": "Exo, Who Stayed",
    "2S": "God of Lanterns",
    "3S": "God of Sleep",
    "4S": "God of Boundaries",
    "5S": "Titan of Envy",
    "6S": "God of Ferries",
    "7S": "Titan of Smoke",
    "8S": "God of Hours",
    "9S": "Titan of Grief",
    "10S": "God of Winter Stores",
    "JS": "Titan of Storms",
    "QS": "God of Memory",
    "KS": "God of Graves",
}
HENDECIAD = ("AC", "QC", "KC", "AD", "QD", "KD", "AH", "QH", "KH", "QS", "KS")
KINDS = {"God": Deity.Kind.GOD, "Titan": Deity.Kind.TITAN, "Exo,": Deity.Kind.KWEMARA}

# fmt: off
EXAMPLES = (
    {"name": "Scholar’s Candle", "verb": "enhance", "noun": "mind", "needed": 1,
     "description": "A small, steady flame burns behind the eyes, and hard things come easier until the next rest.",
     "parts": [{"kind": "modify", "stat": "int", "by": 2}]},
    {"name": "Salt and Water", "verb": "enhance", "noun": "body", "needed": 2,
     "description": "A pinch of salt in a blessed cup draws out poison and eases the hurt.",
     "parts": [{"kind": "cure", "name": "Poisoned"}, {"kind": "heal", "dice": "1d4"}]},
    {"name": "Forge Fever", "verb": "diminish", "noun": "body", "needed": 2, "turns": 3,
     "description": "The heat of a smithy settles in one foe’s bones, and their grip grows weak.",
     "parts": [{"kind": "damage", "dice": 2, "repeats": True}, {"kind": "modify", "stat": "str", "by": -1}]},
    {"name": "Ferryman’s Hush", "verb": "control", "noun": "mind", "needed": 3, "turns": 2,
     "description": "One listener hears slow oars on still water, and can attend to nothing else.",
     "parts": [{"kind": "condition", "name": "Entranced", "helpless": True}]},
)
# fmt: on


WORDS = (*VERBS, *NOUNS, vocabulary.Word(FAR, labels.FAR_AWAY, Vocabulary().far))
# The rows that a campaign starts with.
LORE: dict[type[Model], list[dict[str, Any]]] = {
    Deity: [
        {
            "card": card,
            "title": title,
            "kind": KINDS[title.split()[0]],
            "major": card in HENDECIAD,
            "boon": "",
        }
        for card, title in DEITIES.items()
    ],
    Temple: [
        {"slug": slug, "name": each.name, "suit": each.suit, "boon": ""} for slug, each in TEMPLES.items()
    ],
    Word: [{"slug": word.key, "name": word.name, "suggests": word.suggests} for word in WORDS],
}
