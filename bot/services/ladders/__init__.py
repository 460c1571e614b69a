"""Ladders, with their rules, settings, tiers and seasons."""
