"""Telling which of the server's matches each row of a file stands for.

Start with `search.py`, which has the rules in order. `past.py` holds the file beside what is
stored, and `facts.py` puts a row and a match in one form.
"""
