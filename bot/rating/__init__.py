"""Pure arithmetic, with no I/O and no clock."""
