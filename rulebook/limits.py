"""The bounds that every game, form, route and file shares."""

NAME = 120
TEXT = 20_000
AMOUNT = 9_999
MODIFIER = 99
DICE = 100
SIDES = 1_000

# What one player can have in a campaign. Only new things are counted against these, so older data still opens.
PLAYERS_REQUESTS = 100
PLAYERS_CHARACTERS = 50
PLAYERS_NOTES = 500
PLAYERS_DRAFTS = 500
GMS_NOTES = 2_000
TEACHERS = 50  # For each school.
FORMER_NAMES = 20  # Of a school.
