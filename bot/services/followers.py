"""The features that follow changes to matches and players, wherever those are made.

Each runs in this order after a use case that writes, and what it stages is committed with that.
One change may hold every match of a server, so a follower makes no query for each.
"""

from bot.services.core.changes import Follower
from bot.services.ladders import previews
from bot.services.play import challenges, fixtures, night_games, rematches
from bot.services.play.tournaments import advancing, consequences
from bot.services.recording import posted

FOLLOWERS: tuple[Follower, ...] = (
    posted.follow,
    fixtures.follow_ladders,
    fixtures.follow,
    night_games.follow,
    advancing.follow,
    challenges.follow,
    rematches.follow,
)
previews.CONSEQUENCES.append(consequences.of)
