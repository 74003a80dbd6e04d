"""Runs any action: loads state, stores what changed, logs it and undoes it. Imports no action."""
