"""What goes wrong in real use, tried on every form and route. THOROUGH=1 tries far more of it."""
