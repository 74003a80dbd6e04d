"""The canonical form as 80-column text, which is how the game is passed around."""
