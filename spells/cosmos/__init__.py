"""Cosmos spells: the canonical form, its numbers, and the schools."""
