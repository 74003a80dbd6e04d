"""The server, its network addresses, its static files and its health check."""
