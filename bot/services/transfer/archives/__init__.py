"""A whole server as one JSON file."""
