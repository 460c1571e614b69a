"""Reporting a game, by a command or by taps."""
