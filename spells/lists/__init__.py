"""Spell lists as spreadsheets. A file becomes a grid, the grid a table with headings, and that a plan."""
