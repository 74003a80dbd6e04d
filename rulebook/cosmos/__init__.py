"""Force Science, the magic of the Traveller variant Cosmos."""
