"""A first character: ready-made ones, the guided steps, and what the GM sees of who arrives."""
