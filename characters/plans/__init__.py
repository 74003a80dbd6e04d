"""Plans: several purchases and requests to learn, tried together, kept on a sheet and sent as one request."""
