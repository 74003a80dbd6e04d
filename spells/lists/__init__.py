"""Spell lists as spreadsheets. A file becomes a grid, the grid rows under headings, and that a plan."""
