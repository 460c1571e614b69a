"""Entering a result, and when it counts."""
