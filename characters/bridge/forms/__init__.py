"""The forms of the Bridge Hack: those that offer more than a body’s plain fields."""
