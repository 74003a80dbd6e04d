"""Backups of the whole installation. A backup is one SQLite file, whichever database it came from."""
