"""The days between adventures: the GM opens them, players line up steps, and one event resolves it all."""
