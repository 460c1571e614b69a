"""Running a use case, and what all use cases share.

Start with `context.py`, which is what a use case reads and stages changes with. `app.py` runs one
and commits it, and `ledger.py` keeps the ratings equal to the log. `questions.py`, `cards.py` and
`timers.py` store what has to wait.
"""
