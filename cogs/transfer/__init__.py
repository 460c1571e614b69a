"""The commands `/import`, `/imports` and `/export`, which are all in `files.py`."""
