"""Numbered SQL files, applied in order. `PRAGMA user_version` holds the last one applied."""
