"""A grid of text cells to matches."""
