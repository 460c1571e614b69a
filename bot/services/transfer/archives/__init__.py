"""A whole server as one JSON file.

Start with `archive.py`, which writes and restores one. The other files find what is wrong in an
archive before it is restored.
"""
