"""Read-only pages of a server, for a browser."""
