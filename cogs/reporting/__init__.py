"""The `/report` commands and the Report a game menu, which are all in `report.py`."""
