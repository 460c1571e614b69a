"""Charts, which know nothing of where they are shown."""
