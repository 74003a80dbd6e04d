"""The view for the TV: a page that needs no account, and shows what every player may see."""
