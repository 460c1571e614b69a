"""The commands that arrange games before they are played.

They are `/challenge`, `/night` and `/tournament`, with a file for each. Start at `challenge.py`.
"""
