"""Time lines: the GM's hand in them, and their page."""
