"""The Bridge Hack’s saved spells, and what a campaign’s GM can rewrite: deities, temples and words."""
