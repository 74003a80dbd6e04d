"""The GM's NPCs, in the scene or away: finding them, moving them and making new ones."""
