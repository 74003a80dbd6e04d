"""Packs: spells, NPCs, schools, notes and options that go from one campaign to another."""
