"""The forms of Sorcery: those that offer more than a body’s plain fields."""
