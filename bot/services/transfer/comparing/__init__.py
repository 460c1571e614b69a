"""Telling which of the server's matches each row of a file stands for. `search` has the rules."""
