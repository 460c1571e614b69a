"""The results of use cases as plain text, for any front end.

Nothing is escaped, and only `commands` are marked up. Start at `results.py`, which words a match.
`questions.py` words what is asked before a change, and `summaries.py` finds the words for each
preview's outcome. The other modules have one subject each.
"""
