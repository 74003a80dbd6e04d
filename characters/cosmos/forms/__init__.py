"""The forms of Cosmos: those that offer more than a body’s plain fields."""
