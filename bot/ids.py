"""The kinds of id, kept apart so that passing one for another fails mypy.

At run time each is a plain int. A number becomes one where it enters: from Discord, from what
someone typed, or from the next free id. Hot loops only pass them on.
"""

from typing import NewType

PlayerId = NewType("PlayerId", int)
DiscordId = NewType("DiscordId", int)  # a user's, not a server's, channel's or role's
MatchId = NewType("MatchId", int)  # the number on a match's card
LadderId = NewType("LadderId", int)

# The ladder whose log is the matches of all the others. Beware that it is falsy.
OVERALL = LadderId(0)
