"""The commands `/match`, `/player`, `/help` and `/privacy`. Start at `match.py`."""
