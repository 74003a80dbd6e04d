"""One search over all that a member may see, and the list of keys."""
