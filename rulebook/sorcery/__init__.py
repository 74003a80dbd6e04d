"""Sorcery: buy levels with Gimmick Points (GP), fill a spellbook, and pay Pool Points (PP) to cast."""
