"""The Bridge Hack, in which one deck of cards is a character's dice and health."""
