"""The bounds that every game, form, route and file shares."""

NAME = 120
TEXT = 20_000
AMOUNT = 9_999
MODIFIER = 99
DICE = 100
SIDES = 1_000
