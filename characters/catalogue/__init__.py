"""Browsing the catalogue, which asks who knows each spell, and acting on several spells at once."""
