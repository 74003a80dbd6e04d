"""Dice and cards to enter by hand, named for what they bring about."""

# Sorcery: the caster wins a contest.
WIN = {"caster": [8, 8], "target": [1, 1]}

# Cosmos: casts at MAGIC-1, and three dice for a save.
HIT = {"cast": [5, 6]}
MISS = {"cast": [3, 3]}
CLEAN = {"cast": [6, 6], "confirm": [1, 2]}
CRITICAL = {"cast": [6, 6], "confirm": [6, 6], "critical": [3, 4]}
FUMBLE = {"cast": [1, 1], "confirm": [1, 1]}
FORM_FUMBLE = FUMBLE | {"fumble": [4, 4]}
LOW, HIGH = [1, 1, 1], [6, 6, 6]

# The Bridge Hack: two successes against INT 9♣, and two clubs.
HAND = ["3H", "JC", "9D", "7C"]
