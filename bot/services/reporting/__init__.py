"""A report, typed or made on the form, and finding the game that it is of.

Start with `reports.py`, whose `Report.carry_out` is the whole path. `reported.py` is what a report
says, `which_game.py` decides whether it is an arranged game, and `repeats.py` whether it is already
recorded.
"""
