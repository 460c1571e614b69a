"""The ways of reporting a game.

Start at `reports.py`, which answers every report. `report_form.py` is the form, with its words in
`form_cards.py`, and `duel_form.py` is the short form on a member's menu.
"""
