"""Looking things up: boards, profiles, matches and figures. Nothing here stores anything.

Each file returns the data for one kind of card or page, and `ui` or `web` shows it. Start with
`standings.py`, which is the leaderboard, or `matches.py`, which is a match's card.
"""
