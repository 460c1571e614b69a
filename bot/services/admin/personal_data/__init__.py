"""A member's own data: exporting it, and forgetting them."""
