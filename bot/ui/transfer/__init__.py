"""Importing, exporting and the archive."""
