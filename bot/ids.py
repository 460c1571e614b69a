"""The kinds of id, kept apart so that passing one for another fails mypy.

At run time each is a plain int. A number becomes one where it enters: from Discord, from what
someone typed, or from the next free id. Hot loops only pass them on.
"""

from typing import NewType

PlayerId = NewType("PlayerId", int)
DiscordId = NewType("DiscordId", int)  # This is only ever a user's id.
MatchId = NewType("MatchId", int)  # This is the number on a match's card.
LadderId = NewType("LadderId", int)

# All games is the ladder whose log is the matches of all the others. Its id is falsy.
OVERALL = LadderId(0)
