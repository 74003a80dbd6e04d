"""Sorcery sheets, and all that can be done with one."""
