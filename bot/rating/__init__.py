"""The arithmetic of ratings, with no I/O and no clock.

Start with `model.py` for the values, and then `log.py`, which applies a ladder's log to them.
`systems.py` chooses between `elo.py` and `glicko2.py`. `forecast` predicts games, `insights.py`
and `evaluation.py` measure predictions, and `fide.py` and `climb.py` are calculators.
"""
