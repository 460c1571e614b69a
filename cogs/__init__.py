"""Slash commands by subject. Every module here is loaded at start."""
