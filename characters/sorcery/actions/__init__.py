"""All that can be done in Sorcery, by a character or to the table."""

from characters.sorcery.actions import building, casting, playing, table

ACTIONS = (*building.ACTIONS, casting.CAST, *playing.ACTIONS)
TABLE_ACTIONS = table.ACTIONS
