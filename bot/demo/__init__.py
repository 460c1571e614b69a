"""The bot on a simulated Discord server.

Start at `show.py`, which runs `elobot demo`. It plays the script in `evening.py` on the simulated
server in `server.py`, which the tests use too. With `--browser`, `page.py` lets the visitor play
on, and `board.py` serves the web pages.
"""
