"""Playing the Bridge Hack: sheets, decks, actions and the pantheon’s page."""
