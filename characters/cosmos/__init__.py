"""Cosmos sheets, and playing a medium."""
