"""Everything that is done in Cosmos, by a character or to the whole table."""

from characters.cosmos.actions import career, casting, direct, learning, living, table

ACTIONS = (casting.CAST, *learning.ACTIONS, *living.ACTIONS, *career.ACTIONS, *direct.ACTIONS)
TABLE_ACTIONS = table.ACTIONS
