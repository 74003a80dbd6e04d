"""The GM's calls for a roll: several characters make the same one, and the results gather in a table."""
