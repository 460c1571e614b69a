"""Reporting a match, and when it counts."""
